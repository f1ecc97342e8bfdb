// Package host is the contract between rtk and a coding agent: how to install a
// hook there, how to answer it, what would silence it, and where the agent keeps
// its own record. Each agent is a package below this one that implements [Host].
package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/system"
)

// A Host is a coding agent.
type Host interface {
	Name() string  // as in --agent
	Title() string // as its makers write it

	// Detected reports whether the agent seems to be on this machine.
	Detected() bool
	// Unserved returns an error that says why rtk cannot hook into the agent on this system, or nil.
	Unserved() error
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

// About implements the methods of [Host] that only say which agent it is.
type About struct {
	ID, FullName string        // its Name, which is also its program's, and its Title
	Dir          func() string // its folder in the user's home
	// OnWindows says that rtk serves the agent on Windows too. If it does not, WhyNotOnWindows may say why.
	OnWindows       bool
	WhyNotOnWindows string
}

// WrapsLines is the WhyNotOnWindows of an agent that takes the wrap route.
const WrapsLines = "its hook would have to put rtk into lines of PowerShell, which could change what they do"

// OtherRTK is how a message first names upstream, of which its reader may never have heard.
const OtherRTK = "rtk-ai/rtk, another program named rtk"

// ErrNotOnWindows is wrapped by the error of [Host.Unserved].
var ErrNotOnWindows = errors.New("rtk does not support it on Windows")

// Unserved implements [Host].
func (a About) Unserved() error {
	if a.OnWindows || system.Current() != system.Windows {
		return nil
	}
	const untried = "how it runs commands there has not been checked, so rtk could misread their output"
	return fmt.Errorf("%w: %s", ErrNotOnWindows, cmp.Or(a.WhyNotOnWindows, untried))
}

// Name implements [Host].
func (a About) Name() string { return a.ID }

// Title implements [Host].
func (a About) Title() string { return a.FullName }

// Detected reports whether the agent has left its folder, or is on PATH.
func (a About) Detected() bool { return Exists(a.Dir()) || OnPath(a.ID) }

// A Hook is one call of `rtk hook AGENT`.
type Hook struct {
	Payload   gjson.Result
	Binary    string
	Installed bool // rtk init wrote the hook
}

// A Caller is the agent in whose shell rtk runs. The zero value is an unknown one.
type Caller struct {
	shrink.Reader
	PipeCut int // the size to which the pipe form cuts, if the agent has one
}

// A Replay is a recorded call as the agent's route would have handed it to rtk.
type Replay struct {
	// Job has no Commands if the route leaves the call alone.
	Job shrink.Job
	// Output is what the command printed. It is nil if the agent kept only a
	// part of that, and is to be closed if it is an io.Closer.
	Output io.Reader
	// Overhead is the text that rtk would have added to the call's conversation, once.
	Overhead string
	// Notice is the text that the agent would have added to this result, had rtk wrapped the call.
	Notice string
}

// An Inspection is what an agent's settings say of rtk.
type Inspection struct {
	Hooks  []Installed
	Faults []hookcheck.Fault
	// ViaRewrite is set if a hook or plugin calls `rtk rewrite`, whose offers name no agent.
	ViaRewrite bool
	// UsersCallers are the files in which a hook of the user's own making starts rtk.
	UsersCallers []string
}

// Add adds a fault that keeps the hook from being called, and returns it for amending.
func (in *Inspection) Add(code, file, cause, remedy string) *hookcheck.Fault {
	fault := hookcheck.Fault{Code: code, Stage: hookcheck.HookCalls, File: file, Cause: cause, Remedy: remedy}
	in.Faults = append(in.Faults, fault)
	return &in.Faults[len(in.Faults)-1]
}

// Warn adds a warning about a later stage than the hook's call.
func (in *Inspection) Warn(stage hookcheck.Stage, code, file, cause, remedy string) {
	fault := in.Add(code, file, cause, remedy)
	fault.Stage, fault.Warning = stage, true
}

// LacksOwnTools adds the note about an install that serves only the shell. initCommand installs again.
func (in *Inspection) LacksOwnTools(file, initCommand string) {
	const stage = "own_tools" // no stage of a shell call, so the note is never blamed for a leak
	in.Warn(stage, "shell-only", file,
		"rtk shortens the agent's shell commands, but not yet its tools that search and list files.",
		"Run `"+initCommand+"` to add them.")
}

// NotLoaded adds the causes that leave no evidence, for which the agent may have run without its hooks.
func (in *Inspection) NotLoaded(file, cause, remedy string) {
	in.Add("hooks-not-loaded", file, cause, remedy).LastResort = true
}

// Installed is a hook that calls rtk.
type Installed struct {
	File     string
	Project  string // where it applies; empty for everywhere
	Binary   string // empty unless rtk init wrote it
	Upstream bool   // rtk-ai/rtk wrote it
	Probe    Probe  // nil if it is not to be tried
}

// A Probe runs a hook on a sample call, with env added to its environment.
type Probe func(env []string) error

// A RuleKeeper is a [Host] whose permission rules can keep rtk from changing a command.
type RuleKeeper interface {
	// FindRule says in a sentence which rule holds back one of the commands in dir,
	// or else where to look for it. file is empty unless one file is to blame.
	FindRule(dir string, commands []string) (where, file string)
}
