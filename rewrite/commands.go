package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Simple is one simple command of a shell line.
type Simple struct {
	// Assigns are the leading assignments, as NAME=value.
	Assigns []string
	// Words are the program and its arguments, without quotes. An expansion is
	// shown as $name or $_. There are none in a lone assignment or redirect, nor
	// for the head of a for or a case, [[ ]] and (( )), which may all assign.
	Words []string
	// Dynamic is set if the shell computes some part of the command.
	Dynamic bool
	// WritesFile is set if a redirect of the command, or of a group around it,
	// opens a file other than /dev/null for writing.
	WritesFile bool
}

// Peeled returns the words of the command that finally runs: Words without
// wrappers (env, time, timeout, nice, nohup, command, exec) and without a prefix
// such as `rtk`, `rtk bypass` or `rtk --as X`.
func (s Simple) Peeled() []string {
	words := s.Words
	for {
		words = unwrap(words)
		if len(words) == 0 || programName(words[0]) != "rtk" {
			return words
		}
		inner := afterRTKFlags(words)
		switch {
		case len(inner) == 0 || words[len(words)-len(inner)-1] == "--":
		case in(rtkRunners, inner[0]):
			inner = runBy(inner[0], inner[1:]) // rtk run -c SCRIPT leaves the script
		case in(rtkCommands, inner[0]):
			return words
		}
		if len(inner) == 0 {
			return words
		}
		words = inner
	}
}

const (
	// rtkRunners are rtk's subcommands that run their arguments.
	rtkRunners = "bypass proxy run err test summary"
	// rtkCommands are its others.
	rtkCommands = "rewrite pipe recall hook init metrics doctor gain discover budget config tidy help completion " +
		"manpage session hook-audit telemetry cc-economics learn llm-proxy " +
		"read json log smart deps trust untrust verify"
)

// afterRTKFlags returns what follows rtk and its own flags in argv.
func afterRTKFlags(argv []string) []string { return skipFlags(argv[1:], "--as --level") }

// Commands returns every simple command in line, wherever it stands: also in
// substitutions, function bodies and the scripts of sh -c and eval, and behind
// sudo, xargs and find -exec. A command comes before those inside it.
func Commands(line string) ([]Simple, error) {
	file, err := parse(line)
	if err != nil {
		return nil, err
	}
	return commandsIn(file)
}

func commandsIn(file *syntax.File) ([]Simple, error) {
	var c collector
	c.walk(file, Simple{}, 0)
	if c.err != nil {
		return nil, c.err
	}
	return c.commands, nil
}

type collector struct {
	commands []Simple
	err      error
}

// walk collects the commands under root. They inherit the flags of outer.
func (c *collector) walk(root syntax.Node, outer Simple, depth int) {
	syntax.Walk(root, func(node syntax.Node) bool {
		stmt, ok := node.(*syntax.Stmt)
		if !ok {
			return true
		}
		s := outer
		s.WritesFile = s.WritesFile || redirectionOf(stmt).writesFile
		for _, r := range stmt.Redirs {
			_, dynamic := literal(r.Word)
			if r.Hdoc != nil && !dynamic {
				_, dynamic = literal(r.Hdoc)
			}
			s.Dynamic = s.Dynamic || dynamic
		}
		c.command(stmt.Cmd, s, depth)
		if stmt.Cmd != nil {
			c.walk(stmt.Cmd, s, depth)
		}
		for _, r := range stmt.Redirs {
			c.walk(r, outer, depth)
		}
		return false
	})
}

func (c *collector) command(cmd syntax.Command, s Simple, depth int) {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		words, dynamic := literals(cmd.Args)
		computedName := len(words) > 0 && multiplies(cmd.Args[0])
		s.Words, s.Dynamic = words, s.Dynamic || dynamic || computedName
		for _, assign := range cmd.Assigns {
			text, dynamic := assignment(assign)
			s.Assigns, s.Dynamic = append(s.Assigns, text), s.Dynamic || dynamic
		}
	case *syntax.DeclClause:
		s.Words = []string{cmd.Variant.Value}
		for _, assign := range cmd.Args {
			text, dynamic := assignment(assign)
			s.Words, s.Dynamic = append(s.Words, text), s.Dynamic || dynamic
		}
	case *syntax.ForClause:
		s.Dynamic = true
		if loop, ok := cmd.Loop.(*syntax.WordIter); ok {
			s.Assigns = []string{loop.Name.Value + "=$_"}
		}
	case *syntax.ArithmCmd, *syntax.LetClause, *syntax.TestClause, *syntax.CaseClause:
		s.Dynamic = true
	case nil: // only redirects
	default:
		return
	}
	c.add(s, depth)
}

// add records s and the commands that it runs in turn.
func (c *collector) add(s Simple, depth int) {
	if depth > maxScriptDepth {
		c.err = fmt.Errorf("the line has commands that run commands more than %d deep", maxScriptDepth)
	}
	if c.err != nil {
		return
	}
	c.commands = append(c.commands, s)
	argv := s.Peeled()
	if len(argv) == 0 {
		return
	}
	inner := Simple{Dynamic: s.Dynamic, WritesFile: s.WritesFile}
	text, isScript := script(argv)
	if len(argv) == 1 && len(s.Words) > 1 && strings.ContainsAny(argv[0], " \t\n;&|<>`(") {
		text, isScript = argv[0], true // rtk bypass 'git push'
	}
	if isScript {
		file, err := parse(text)
		if err != nil {
			c.err = fmt.Errorf("in the script of %s: %w", base(s.Words[0]), err)
			return
		}
		c.walk(file, inner, depth+1)
	}
	for _, inner.Words = range append(carried(argv), standsFor(s.Words)...) {
		c.add(inner, depth+1)
	}
}

func assignment(a *syntax.Assign) (text string, dynamic bool) {
	if a.Value != nil {
		text, dynamic = literal(a.Value)
	}
	switch {
	case a.Name == nil:
	case a.Naked:
		text = a.Name.Value
	case a.Append:
		text = a.Name.Value + "=$" + a.Name.Value + text
	default:
		text = a.Name.Value + "=" + text
	}
	return text, dynamic || a.Append || a.Index != nil || a.Array != nil
}

// settings returns the NAME=value words with which s changes an environment.
func (s Simple) settings() []string {
	words := s.Words[:len(s.Words)-len(unwrap(s.Words))]
	if len(s.Words) > 0 && in("export declare typeset local readonly", s.Words[0]) {
		words = s.Words
	}
	return slices.DeleteFunc(slices.Concat(s.Assigns, words), func(word string) bool { return !isAssignment(word) })
}

// DisablesRTK reports whether s sets RTK_DISABLED=1.
func (s Simple) DisablesRTK() bool { return slices.Contains(s.settings(), "RTK_DISABLED=1") }

// RunsRTK reports whether s runs a program called rtk.
func (s Simple) RunsRTK() bool {
	argv := unwrap(s.Words)
	return len(argv) > 0 && programName(argv[0]) == "rtk"
}
