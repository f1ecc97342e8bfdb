package main

import (
	"os"

	"github.com/alecthomas/kong"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/manual"
)

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCmd) Run(ctx *kong.Context) error {
	script := map[string]func(*kong.Node, manual.Values) string{"bash": manual.Bash, "zsh": manual.Zsh, "fish": manual.Fish}[c.Shell]
	_, err := os.Stdout.WriteString(script(ctx.Model.Node, flagValues))
	return err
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

func (manpageCmd) Run(ctx *kong.Context) error {
	_, err := os.Stdout.WriteString(manual.Man(ctx.Model.Node, version))
	return err
}

type helpCmd struct {
	Command []string `arg:"" optional:"" help:"One of rtk's own commands."`
}

func (c helpCmd) Run() error { return runOwn(runFlags{}, append([]string{"--help"}, c.Command...)) }
