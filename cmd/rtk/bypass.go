package main

import (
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
		return usagef("no command after --")
	}
	execute(rewrite.Lookup(argv), argv)
	return nil
}
