// Package host is what rtk knows of each coding agent: how to install a hook
// there, how to answer it, what would silence it, and where the agent keeps its
// own record. An agent is one type that implements [Host], and one line in [All].
package host

import (
	"fmt"
	"strings"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/history"
)

// A Host is a coding agent.
type Host interface {
	Name() string  // as in --agent
	Title() string // as its makers write it

	// Detected reports whether the agent seems to be on this machine.
	Detected() bool
	// Install and Uninstall work out what would change, and change nothing.
	Install(Setup) (Plan, error)
	Uninstall(Setup) (Plan, error)

	// Answer records a hook call and returns its reply, or nil for none.
	Answer(Hook) []byte
	// Caller reports whether this process runs in the agent's shell.
	Caller() (Caller, bool)

	// Inspect reads the settings that apply in dir.
	Inspect(dir string) Inspection
	History() history.Log
	// Replay says what rtk would have been given of a recorded call.
	Replay(history.Call) Replay
}

// All returns the hosts. Claude Code is last, since its variables stay set in
// the shell of any agent that it starts.
func All() []Host {
	return []Host{hermes{}, opencode{}, pi{}, codex{}, gemini{}, copilot{}, claude{}}
}

// Default returns the host to set up when none is detected.
func Default() Host { return claude{} }

// Named returns the host with that name.
func Named(name string) (Host, error) {
	var names []string
	for _, h := range All() {
		if h.Name() == name {
			return h, nil
		}
		names = append(names, h.Name())
	}
	return nil, fmt.Errorf("unknown agent %q: use one of %s", name, strings.Join(names, ", "))
}

// A Caller is the agent in whose shell rtk runs. The zero value is an unknown one.
type Caller struct {
	Agent, Session string
	Limit          int // the most characters of one output that it shows
	PipeLimit      int // the size to which the pipe form cuts, if the agent has one
	// Shows, if set, returns how many characters it shows of an output of that size.
	Shows func(size int64, failed bool) int
}

// Calling returns the agent in whose shell rtk runs.
func Calling() Caller {
	for _, h := range All() {
		if c, ok := h.Caller(); ok {
			return c
		}
	}
	return Caller{}
}

// An Inspection is what an agent's settings say of rtk.
type Inspection struct {
	Hooks  []Installed
	Faults []hookcheck.Fault
	// ViaRewrite is set if a hook or plugin calls `rtk rewrite`, whose offers name no agent.
	ViaRewrite bool
}

// Installed is a hook that calls rtk.
type Installed struct {
	File     string
	Project  string // where it applies; empty for everywhere
	Binary   string // empty unless rtk init wrote it
	Upstream bool   // rtk-ai/rtk wrote it
	// Probe, if set, runs the hook on a sample call, with env added to its environment.
	Probe func(env []string) error
}
