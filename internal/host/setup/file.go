package setup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

// A File is a settings file in the layout that several agents share:
//
//	{"hooks": {EVENT: [{"matcher": TOOL, "hooks": [{"type": "command", "command": LINE}]}]}}
type File struct {
	Agent    string
	Path     string
	Project  string   // empty for the user's file
	Comments bool     // the agent accepts them
	Tool     string   // the name of its shell tool
	Events   []string // those that rtk needs; the first counts a missing binary
	// OtherTools, if set, is the matcher of one more hook, on the last event, for the agent's own tools.
	OtherTools string
	// DirectOtherTools has the agent start that hook without a shell. Nothing then hides a crash's
	// exit status, so the last event must be one that cannot block a call.
	DirectOtherTools bool
	// Command, if set, stands in for the function [Command].
	Command func(binary string) string
}

func (f File) command(binary, event string) string {
	if f.Command != nil {
		return f.Command(binary)
	}
	return Command(binary, f.Agent, event == f.Events[0])
}

// An Entry is one command in a File.
type Entry struct {
	Event        string
	Group, Index int
	Matcher      string
	Command      string
	Direct       bool // it is ours, and Command is the binary itself, with its arguments in "args"
	Raw          gjson.Result
	Owner        Owner
	Binary       string // if it is ours
}

func (e Entry) keys() []any { return []any{"hooks", e.Event, e.Group, "hooks", e.Index} }

// Read returns the file's bytes, which are nil if it is absent, and its content.
func (f File) Read() ([]byte, *edit.JSON, error) {
	if f.Path == "" {
		return nil, nil, host.ErrNoHome
	}
	data, err := edit.Read(f.Path)
	if err != nil {
		return nil, nil, err
	}
	doc, err := edit.ParseJSON(data, f.Comments)
	if err != nil {
		return data, nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return data, doc, nil
}

// Entries lists the commands of the events that rtk uses.
func (f File) Entries(doc *edit.JSON) (entries []Entry) {
	hooks := gjson.GetBytes(doc.Standard(), "hooks")
	for _, event := range f.Events {
		for g, group := range history.Elements(hooks.Get(event)) {
			for i, hook := range history.Elements(group.Get("hooks")) {
				e := Entry{Event: event, Group: g, Index: i, Raw: hook}
				e.Matcher, e.Command = group.Get("matcher").Str, hook.Get("command").Str
				e.Owner, e.Binary = OwnerOf(e.Command, f.Agent)
				if hook.Get("args|@ugly").Raw == host.JSON(hookArgs(f.Agent)) {
					e.Owner, e.Binary, e.Direct = Ours, e.Command, true
				}
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// Selects reports whether a matcher selects the shell tool.
func (f File) Selects(matcher string) bool {
	if matcher == "" || matcher == "*" || matcher == f.Tool {
		return true
	}
	// Plain names must match whole. Anything else is a pattern, and is not anchored.
	if names := strings.ReplaceAll(matcher, "|", ""); regexp.QuoteMeta(names) == names {
		return slices.Contains(strings.Split(matcher, "|"), f.Tool)
	}
	matched, _ := regexp.MatchString(matcher, f.Tool)
	return matched
}

// isForOtherTools reports our hook for [File.OtherTools].
func (f File) isForOtherTools(e Entry) bool {
	return f.OtherTools != "" && e.Owner == Ours && e.Matcher == f.OtherTools && e.Event == f.lastEvent()
}

// lacksOtherTools reports whether the agent's own tools reach none of our hooks, though they could.
func (f File) lacksOtherTools(entries []Entry) bool {
	return f.OtherTools != "" && !slices.ContainsFunc(entries, func(e Entry) bool {
		selectsAll := e.Matcher == "" || e.Matcher == "*"
		return f.isForOtherTools(e) || selectsAll && e.Owner == Ours && e.Event == f.lastEvent()
	})
}

func (f File) lastEvent() string { return f.Events[len(f.Events)-1] }

// InitCommand is the command that installs into this file.
func (f File) InitCommand() string {
	if f.Project == "" {
		return "rtk init -g --agent " + f.Agent
	}
	return "rtk init --agent " + f.Agent
}

// Inspect adds the file's hooks and faults to in, and returns its content and
// Entries, or nil if it cannot be parsed. sample returns a Probe for our entry,
// or nil.
func (f File) Inspect(in *host.Inspection, sample func(Entry) host.Probe) (*edit.JSON, []Entry) {
	data, doc, err := f.Read()
	if err != nil {
		if f.Path != "" {
			harmless := !host.ReceiptFor(f.Agent, f.Path).Stored() && !MentionsHook(data, f.Agent)
			f.Unparsable(in, err, "Correct that line.").Warning = harmless
		}
		return nil, nil
	}
	entries := f.Entries(doc)
	hook := host.Installed{File: f.Path, Project: f.Project}
	var covered []string
	for _, e := range entries {
		if f.isForOtherTools(e) {
			continue
		}
		switch selected := f.Selects(e.Matcher); {
		case !selected && e.Owner != Foreign:
			const cause = "The %s hook's matcher is %q, which does not select the tool %q."
			in.Add("wrong-matcher", f.Path, fmt.Sprintf(cause, e.Event, e.Matcher, f.Tool), f.Reinstall())
		case selected && e.Owner == Foreign:
			f.WarnOfCompetitor(in, e)
		}
		if e.Owner == Ours {
			covered, hook.Binary = append(covered, e.Event), e.Binary
			if p := sample(e); p != nil && f.safeToRun(e) {
				hook.Probe = p
			}
		}
		if e.Owner == Foreign && CallOfRTK(e.Command) != "" {
			in.UsersCallers = append(in.UsersCallers, f.Path)
		}
		hook.Upstream = hook.Upstream || e.Owner == Upstream
	}
	for _, event := range f.Events {
		if len(covered) > 0 && !slices.Contains(covered, event) {
			in.Add("hook-removed", f.Path, "rtk's "+event+" hook is gone.", f.Reinstall())
		}
	}
	if len(covered) > 0 && f.lacksOtherTools(entries) {
		in.LacksOwnTools(f.Path, f.InitCommand())
	}
	if hook.Binary != "" || hook.Upstream {
		in.Hooks = append(in.Hooks, hook)
	}
	return doc, entries
}

// MentionsHook reports whether a file that cannot be parsed seems to hold a hook of rtk's.
func MentionsHook(data []byte, agent string) bool {
	matched, _ := regexp.Match(`rtk\S* hook `+agent, data)
	return matched
}

// safeToRun keeps rtk doctor from running what a cloned repository supplies.
func (f File) safeToRun(e Entry) bool {
	asInstalled := e.Direct || e.Command == f.command(e.Binary, e.Event)
	return f.Project == "" || asInstalled && host.SameFile(e.Binary, host.Binary())
}

// Reinstall is the remedy for a fault that installing again mends.
func (f File) Reinstall() string { return "Run `" + f.InitCommand() + "`." }

// Unparsable adds the fault of a file that cannot be parsed.
func (f File) Unparsable(in *host.Inspection, err error, remedy string) *hookcheck.Fault {
	cause := fmt.Sprintf("The agent loads no hook from a file that it cannot parse: %v.", err)
	return in.Add("unparsable-settings", f.Path, cause, remedy)
}

// AllDisabled adds the fault of a file that sets disableAllHooks, unless file is empty.
func AllDisabled(in *host.Inspection, file string) {
	if file != "" {
		in.Add("hooks-disabled", file,
			"disableAllHooks is true, so the agent runs no hooks.", "Remove disableAllHooks from that file.")
	}
}

// WarnOfCompetitor adds the warning about another program's hook.
func (f File) WarnOfCompetitor(in *host.Inspection, e Entry) {
	in.Warn(hookcheck.Delivered, "competing-hook", f.Path,
		competition(e), "If it rewrites commands or output, remove it or narrow its matcher.")
}

func competition(e Entry) string {
	return fmt.Sprintf("A competing %s hook sees the same calls: %.60q. ", e.Event, e.Command) +
		"If it changes a call too, the agent keeps only one change."
}
