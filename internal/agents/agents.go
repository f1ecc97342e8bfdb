// Package agents lists the coding agents that rtk serves, and those that it only knows of.
package agents

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/claude"
	"github.com/rtk/rtk/internal/host/cline"
	"github.com/rtk/rtk/internal/host/codex"
	"github.com/rtk/rtk/internal/host/copilot"
	"github.com/rtk/rtk/internal/host/gemini"
	"github.com/rtk/rtk/internal/host/hermes"
	"github.com/rtk/rtk/internal/host/hermes/transcript"
	"github.com/rtk/rtk/internal/host/kilo"
	"github.com/rtk/rtk/internal/host/openclaw"
	"github.com/rtk/rtk/internal/host/opencode"
	"github.com/rtk/rtk/internal/host/pi"
	"github.com/rtk/rtk/internal/state"
)

// All returns the hosts. Claude Code and OpenClaw are last, since their variables stay set in
// the shell of any agent that they start. Kilo precedes OpenCode, whose variable it sets too.
func All() []host.Host {
	return []host.Host{
		hermes.Host, kilo.Host, opencode.Host, pi.Host, cline.Host, codex.Host, gemini.Host, copilot.Host, claude.Host,
		openclaw.Host,
	}
}

// Default returns the host to set up when none is detected.
func Default() host.Host { return claude.Host }

// Named returns the host with that name.
func Named(name string) (host.Host, error) {
	if name == "kilocode" { // as upstream calls it
		return kilo.Host, nil
	}
	for _, h := range All() {
		if h.Name() == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("unknown agent %q: use one of %s", name, strings.Join(Names(), ", "))
}

// Names returns what --agent takes, in alphabetical order.
func Names() (names []string) {
	for _, h := range All() {
		names = append(names, h.Name())
	}
	slices.Sort(names)
	return names
}

// Calling returns the agent in whose shell rtk runs.
func Calling() host.Caller {
	for _, h := range All() {
		if c, ok := h.Caller(); ok {
			return c
		}
	}
	return host.Caller{}
}

// Prune removes what hooks have stored beside the journal, once it is too old to be of use.
func Prune() {
	transcript.PruneSchemas()
	state.SweepMarks(straysDir, strayAge)
}
