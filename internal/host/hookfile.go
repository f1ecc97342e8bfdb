package host

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
)

// A hookFile is a settings file in the layout that several agents share:
//
//	{"hooks": {EVENT: [{"matcher": TOOL, "hooks": [{"type": "command", "command": LINE}]}]}}
type hookFile struct {
	agent    string
	path     string
	project  string   // empty for the user's file
	comments bool     // the agent accepts them
	tool     string   // the name of its shell tool
	events   []string // those that rtk needs; the first counts a missing binary
}

// A hookEntry is one command in a hookFile.
type hookEntry struct {
	event        string
	group, index int
	matcher      string
	command      string
	raw          gjson.Result
	owner        owner
	binary       string // if it is ours
}

func (e hookEntry) path() []any { return []any{"hooks", e.event, e.group, "hooks", e.index} }

// read returns the file's bytes, which are nil if it is absent, and its content.
func (f hookFile) read() ([]byte, *edit.JSON, error) {
	if f.path == "" {
		return nil, nil, errors.New("HOME is not set")
	}
	data, err := edit.Read(f.path)
	if err != nil {
		return nil, nil, err
	}
	doc, err := edit.ParseJSON(data, f.comments)
	if err != nil {
		return data, nil, fmt.Errorf("%s: %w", f.path, err)
	}
	return data, doc, nil
}

// entries lists the commands of the events that rtk uses.
func (f hookFile) entries(doc *edit.JSON) (entries []hookEntry) {
	hooks := gjson.GetBytes(doc.Standard(), "hooks")
	for _, event := range f.events {
		for g, group := range history.Elements(hooks.Get(event)) {
			for i, hook := range history.Elements(group.Get("hooks")) {
				e := hookEntry{event: event, group: g, index: i, matcher: group.Get("matcher").Str, command: hook.Get("command").Str, raw: hook}
				e.owner, e.binary = ownerOf(e.command, f.agent)
				entries = append(entries, e)
			}
		}
	}
	return entries
}

// selects reports whether a matcher selects the shell tool.
func (f hookFile) selects(matcher string) bool {
	if matcher == "" || matcher == "*" || matcher == f.tool {
		return true
	}
	// Plain names must match whole. Anything else is a pattern, and is not anchored.
	if names := strings.ReplaceAll(matcher, "|", ""); regexp.QuoteMeta(names) == names {
		return slices.Contains(strings.Split(matcher, "|"), f.tool)
	}
	matched, _ := regexp.MatchString(matcher, f.tool)
	return matched
}

// initCommand is the command that installs into this file.
func (f hookFile) initCommand() string {
	if f.project == "" {
		return "rtk init -g --agent " + f.agent
	}
	return "rtk init --agent " + f.agent
}

// inspect adds the file's hooks and faults to in, and returns its content and
// entries, or nil if it cannot be parsed. sample returns a Probe for our entry,
// or nil.
func (f hookFile) inspect(in *Inspection, sample func(hookEntry) func([]string) error) (*edit.JSON, []hookEntry) {
	data, doc, err := f.read()
	if err != nil {
		_, installed := receiptFor(f.agent, f.path)
		if f.path != "" {
			in.Faults = append(in.Faults, hookcheck.Fault{
				Code: "unparsable-settings", Stage: hookcheck.HookCalls, File: f.path,
				Cause:   fmt.Sprintf("The agent loads no hook from a file that it cannot parse: %v.", err),
				Remedy:  "Correct that line.",
				Warning: !installed && !mentionsHook(data, f.agent),
			})
		}
		return nil, nil
	}
	entries := f.entries(doc)
	hook := Installed{File: f.path, Project: f.project}
	var covered []string
	for _, e := range entries {
		switch {
		case !f.selects(e.matcher) && e.owner != foreign:
			in.Faults = append(in.Faults, f.fault("wrong-matcher",
				fmt.Sprintf("The %s hook's matcher is %q, which does not select the tool %q.", e.event, e.matcher, f.tool)))
		case !f.selects(e.matcher):
		case e.owner == foreign:
			in.Faults = append(in.Faults, f.competitor(e))
		}
		if e.owner == ours {
			covered, hook.Binary = append(covered, e.event), e.binary
			if p := sample(e); p != nil && f.safeToRun(e) {
				hook.Probe = p
			}
		}
		hook.Upstream = hook.Upstream || e.owner == upstream
	}
	for _, event := range f.events {
		if len(covered) > 0 && !slices.Contains(covered, event) {
			in.Faults = append(in.Faults, f.fault("hook-removed", "rtk's "+event+" hook is gone."))
		}
	}
	if hook.Binary != "" || hook.Upstream {
		in.Hooks = append(in.Hooks, hook)
	}
	return doc, entries
}

func mentionsHook(data []byte, agent string) bool {
	matched, _ := regexp.Match(`rtk\S* hook `+agent, data)
	return matched
}

// safeToRun keeps rtk doctor from running what a cloned repository supplies.
func (f hookFile) safeToRun(e hookEntry) bool {
	return f.project == "" || e.command == hookCommand(e.binary, f.agent, e.event == f.events[0]) && sameFile(e.binary, Binary())
}

// fault returns a fault that installing again mends.
func (f hookFile) fault(code, cause string) hookcheck.Fault {
	return hookcheck.Fault{Code: code, Stage: hookcheck.HookCalls, File: f.path, Cause: cause, Remedy: "Run `" + f.initCommand() + "`."}
}

func (f hookFile) competitor(e hookEntry) hookcheck.Fault {
	return hookcheck.Fault{
		Code: "competing-hook", Stage: hookcheck.Delivered, File: f.path, Warning: true,
		Cause:  fmt.Sprintf("A competing %s hook sees the same calls: %.60q. If it changes a call too, the agent keeps only one change.", e.event, e.command),
		Remedy: "If it rewrites commands or output, remove it or narrow its matcher.",
	}
}
