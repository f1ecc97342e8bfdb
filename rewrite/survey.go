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
	unknownFrom  uint            // the offset from which the shell may have run code that the line does not show
}

func surveyOf(text string, file *syntax.File, binary string) (*survey, error) {
	all, err := commandsIn(file)
	if err != nil {
		return nil, err
	}
	s := &survey{text: text, defined: functionsOf(file)}
	s.divertedFrom, s.unknownFrom = reachOf(file, redirectsShell), reachOf(file, runsUnseenCode)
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
const rtkVariables = "HOME XDG_DATA_HOME RTK_DATA_DIR LD_PRELOAD"

// obstacle says how c may keep rtk from working as it should, if it may.
func obstacle(c Simple, binary string) string {
	if c.DisablesRTK() {
		return "the line sets RTK_DISABLED=1"
	}
	for _, setting := range c.settings() {
		name, value, _ := strings.Cut(setting, "=")
		hidesRTK := name == "PATH" && !strings.Contains(binary, "/") && !among(value, ":", "$PATH")
		if in(rtkVariables, name) || hidesRTK || DisturbsRTK(name, value) {
			return "the line sets " + name
		}
	}
	switch argv := unwrap(c.Words); {
	case len(argv) == 0:
	case argv[0] == "unset" && slices.ContainsFunc(argv, isVital):
		return "the line unsets a variable that rtk needs"
	case argv[0] == "ulimit" && hasFlag(argv, "-v -d -u -f"), pinsProgram(argv):
		return "the line changes how programs start"
	case argv[0] == "eval" && len(argv) > 1 && argv[1] != "$_":
		return "the line uses eval" // which may define or redirect anything
	}
	return ""
}

// pinsProgram reports whether argv ties a name to something other than the program on PATH.
func pinsProgram(argv []string) bool {
	if argv[0] == "hash" {
		return hasFlag(argv, "-p") || slices.ContainsFunc(argv, isAssignment)
	}
	return in("autoload enable", argv[0])
}

func isVital(variable string) bool { return variable == "PATH" || in(rtkVariables, variable) }

func redirectsShell(stmt *syntax.Stmt) bool {
	return redirectionOf(stmt).diverts() && slices.Equal(unwrap(argvOf(stmt)), []string{"exec"})
}

// runsUnseenCode reports a source or eval, which may define or redirect anything.
// A virtualenv's activate is known to do no more than add to PATH.
func runsUnseenCode(stmt *syntax.Stmt) bool {
	argv := unwrap(argvOf(stmt))
	if len(argv) < 2 || !in("source . eval", argv[0]) {
		return false
	}
	path := "/" + argv[1]
	activates := strings.HasSuffix(path, "/bin/activate") || strings.HasSuffix(path, "/Scripts/activate")
	return argv[0] == "eval" || !activates
}

// reachOf returns the offset from which commands under root may run after a statement that passes test.
func reachOf(root syntax.Node, test func(*syntax.Stmt) bool) uint {
	from := uint(math.MaxUint)
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ForClause, *syntax.WhileClause:
			if node != root {
				if reachOf(node, test) != math.MaxUint { // a loop comes back to its start
					from = min(from, node.Pos().Offset())
				}
				return false
			}
		case *syntax.Stmt:
			if test(node) {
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
		case "command":
			return "command asks for plain output"
		case "exec":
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
