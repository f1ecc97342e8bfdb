package main

import (
	"github.com/alecthomas/kong"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/manual"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCmd) Run(ctx *kong.Context) error {
	type writer = func(*kong.Node, manual.Values) string
	script := map[string]writer{"bash": manual.Bash, "zsh": manual.Zsh, "fish": manual.Fish}[c.Shell]
	return printText(script(ctx.Model.Node, flagValues))
}

func flagValues(flag string) (values []string) {
	switch flag {
	case "agent":
		for _, h := range agents.All() {
			values = append(values, h.Name())
		}
	case "level":
		values = []string{"lossless", "default", "tight"}
	}
	return values
}

// manpageCmd is not called man, which is a program that rtk may be put before.
type manpageCmd struct{}

func (manpageCmd) Run(ctx *kong.Context) error { return printText(manual.Man(ctx.Model.Node, version)) }

type helpCmd struct {
	Command []string `arg:"" optional:"" help:"One of rtk's own commands."`
}

func (c helpCmd) Run() error { return runOwn(runFlags{}, append([]string{"--help"}, c.Command...)) }
