package main

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/verbs"
	"github.com/rtk/rtk/rewrite"
)

type bypassCmd struct {
	Command []string `arg:"" help:"The command and its arguments."`
}

func (c bypassCmd) Run() error {
	argv := c.Command
	if argv[0] == "--" {
		argv = argv[1:]
	}
	if len(argv) == 0 {
		return errNoCommand
	}
	if len(argv) == 1 && verbs.IsLine(argv[0]) {
		words, ok := plainWords(argv[0])
		if !ok {
			return usagef("that line needs a shell: run it with `rtk run -c 'LINE'`")
		}
		argv = words
	}
	argv = verbs.Located(argv) // a hook turns a piped `rtk tsc` into this
	execute(rewrite.Lookup(argv), argv, decide.Bypassed)
	return nil
}

// plainWords splits a line by the shell's rules of quoting, if it is one command
// with nothing to expand or redirect.
func plainWords(line string) ([]string, bool) {
	for _, err := range syntax.NewParser().WordsSeq(strings.NewReader(line)) {
		if err != nil {
			return nil, false
		}
	}
	commands, err := rewrite.Commands(line)
	if err != nil || len(commands) == 0 || strings.Contains(line, "\n") {
		return nil, false
	}
	c := commands[0]
	return c.Words, len(c.Words) > 0 && len(c.Assigns) == 0 && !c.Dynamic
}
