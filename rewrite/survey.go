package rewrite

import (
	"math"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A survey holds what a line does to the shell that runs it.
type survey struct {
	text         string
	defined      map[string]bool // its functions and aliases
	obstacle     string          // why none of its commands can be wrapped
	divertedFrom uint            // the offset from which exec may have redirected output
}

func surveyOf(text string, file *syntax.File, binary string) (*survey, error) {
	all, err := commandsIn(file)
	if err != nil {
		return nil, err
	}
	s := &survey{text: text, defined: functionsOf(file), divertedFrom: divertedFrom(file)}
	for _, c := range all {
		if argv := unwrap(c.Words); len(argv) > 0 && argv[0] == "alias" {
			for _, arg := range argv[1:] {
				name, _, _ := strings.Cut(arg, "=")
				s.defined[name] = false
			}
		}
		if s.obstacle == "" {
			s.obstacle = obstacle(c, binary)
		}
	}
	if _, defined := s.defined[binary]; defined {
		s.obstacle = "the line defines " + binary
	}
	return s, nil
}

// rtkVariables would make rtk itself print, or keep its files elsewhere.
const rtkVariables = "HOME XDG_DATA_HOME RTK_DATA_DIR GODEBUG LD_PRELOAD"

// obstacle says how c may keep rtk from working as it should, if it may.
func obstacle(c Simple, binary string) string {
	if c.disablesRTK() {
		return "the line sets RTK_DISABLED=1"
	}
	for _, setting := range c.settings() {
		name, value, _ := strings.Cut(setting, "=")
		hidesRTK := name == "PATH" && !strings.Contains(binary, "/") && !among(value, ":", "$PATH")
		if in(rtkVariables, name) || hidesRTK {
			return "the line sets " + name
		}
	}
	switch argv := unwrap(c.Words); {
	case len(argv) == 0:
	case argv[0] == "unset" && slices.ContainsFunc(argv, isVital):
		return "the line unsets a variable that rtk needs"
	case argv[0] == "ulimit" && hasFlag(argv, "-v -d -u -f"), argv[0] == "hash" && hasFlag(argv, "-p"):
		return "the line changes how programs start"
	case argv[0] == "eval" && len(argv) > 1 && argv[1] != "$_":
		return "the line uses eval" // which may define or redirect anything
	}
	return ""
}

func isVital(variable string) bool { return variable == "PATH" || in(rtkVariables, variable) }

// divertedFrom returns the offset from which commands under root may run after
// an exec that redirects the shell's output.
func divertedFrom(root syntax.Node) uint {
	from := uint(math.MaxUint)
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ForClause, *syntax.WhileClause:
			if node != root {
				if divertedFrom(node) != math.MaxUint { // a loop comes back to its start
					from = min(from, node.Pos().Offset())
				}
				return false
			}
		case *syntax.Stmt:
			if redirectionOf(node).diverts() && slices.Equal(unwrap(argvOf(node)), []string{"exec"}) {
				from = min(from, node.Pos().Offset())
			}
		}
		return true
	})
	return from
}

// source returns a word as it is written.
func (s *survey) source(word *syntax.Word) string {
	return s.text[word.Pos().Offset():word.End().Offset()]
}

// unsafe says why rtk cannot stand before the last of words, which are a
// command's wrappers and its program.
func (s *survey) unsafe(words []*syntax.Word, argv []string) string {
	if slices.ContainsFunc(words, multiplies) || isFlag(argv[len(argv)-1]) {
		return "the shell computes its name"
	}
	for i, word := range argv {
		if _, defined := s.defined[word]; defined {
			return "the line defines " + word
		}
		rest := argv[i+1:]
		switch base(word) {
		case "builtin":
			return "it is a builtin"
		case "command", "exec":
			if len(rest) > 0 && isFlag(rest[0]) {
				return word + " has options"
			}
		case "env":
			if hasFlag(rest, "-i --ignore-environment") || slices.Contains(rest, "-") ||
				slices.ContainsFunc(flagValues(rest, "-u", "--unset"), isVital) {
				return "env clears a variable that rtk needs"
			}
		}
	}
	return ""
}
