package host

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/state"
)

// The events that rtk uses. Spelled with a capital, they get Claude Code's payload.
const (
	copilotBeforeEvent = "preToolUse"
	copilotAfterEvent  = "postToolUse"
)

// A copilotFile is a file of hooks or of settings:
//
//	{"hooks": {EVENT: [{"type": "command", "matcher": TOOL, "bash": LINE}]}}
type copilotFile struct {
	path, project string
	data          []byte
	content       gjson.Result
	entries       []hookEntry
	err           error
}

func readCopilotFile(path, project string) copilotFile {
	f := copilotFile{path: path, project: project}
	// Copilot skips a file of hooks that has a comment.
	data, doc, err := hookFile{path: path, comments: f.isSettings()}.read()
	if f.data, f.err = data, err; err != nil {
		return f
	}
	f.content = gjson.ParseBytes(doc.Standard())
	f.content.Get("hooks").ForEach(func(event, hooks gjson.Result) bool {
		for _, hook := range history.Elements(hooks) {
			e := hookEntry{event: event.Str, matcher: hook.Get("matcher").Str, command: cmp.Or(hook.Get("bash").Str, hook.Get("command").Str)}
			e.owner, e.binary = ownerOf(e.command, "copilot")
			f.entries = append(f.entries, e)
		}
		return true
	})
	return f
}

func (f copilotFile) isSettings() bool { return filepath.Base(filepath.Dir(f.path)) != "hooks" }

func (f copilotFile) has(o owner) bool {
	return slices.ContainsFunc(f.entries, func(e hookEntry) bool { return e.owner == o })
}

// ownEntry returns rtk's hook for an event, if it selects the shell tool.
func (f copilotFile) ownEntry(event string) (hookEntry, bool) {
	for _, e := range f.entries {
		if e.owner == ours && e.event == event && (hookFile{tool: "bash"}).selects(e.matcher) {
			return e, true
		}
	}
	return hookEntry{}, false
}

// copilotFiles reads the user's files, then those of the project that dir is in.
func copilotFiles(dir string) (files []copilotFile) {
	add := func(root, project string, settings ...string) {
		hooks, _ := os.ReadDir(filepath.Join(root, "hooks"))
		for _, file := range hooks {
			if strings.HasSuffix(file.Name(), ".json") {
				files = append(files, readCopilotFile(filepath.Join(root, "hooks", file.Name()), project))
			}
		}
		for _, name := range settings {
			files = append(files, readCopilotFile(filepath.Join(root, name), project))
		}
	}
	if copilotDir() != "" {
		add(copilotDir(), "", "config.json", "settings.json")
	}
	project := state.Project(dir)
	add(filepath.Join(project, ".github"), project, "copilot/settings.json", "copilot/settings.local.json")
	return files
}

// copilotHasAfterHook reports whether the hook that rtk init writes is there, and can start.
func copilotHasAfterHook() bool {
	e, found := readCopilotFile(copilotOwnFile(), "").ownEntry(copilotAfterEvent)
	_, err := exec.LookPath(e.binary)
	return found && err == nil
}

// copilotSetting returns a key of one of the files that Copilot keeps for itself.
func copilotSetting(name, key string) gjson.Result {
	data, err := edit.Read(filepath.Join(copilotDir(), name))
	if err != nil || copilotDir() == "" {
		return gjson.Result{}
	}
	doc, err := edit.ParseJSON(data, true)
	if err != nil {
		return gjson.Result{}
	}
	return gjson.GetBytes(doc.Standard(), key)
}

func copilotTrusts(project string) bool {
	return os.Getenv("COPILOT_ALLOW_ALL") == "true" || slices.ContainsFunc(history.Elements(copilotSetting("config.json", "trustedFolders")), func(folder gjson.Result) bool {
		inside, err := filepath.Rel(folder.Str, project)
		return err == nil && filepath.IsLocal(inside)
	})
}

func (copilot) Inspect(dir string) Inspection {
	var in Inspection
	disabledIn, superseded := "", copilotHasAfterHook()
	for _, f := range copilotFiles(dir) {
		if f.has(upstream) {
			f.inspectUpstream(&in, superseded)
		}
		if f.project != "" && !copilotTrusts(f.project) {
			continue
		}
		f.inspect(&in)
		if value := f.content.Get("disableAllHooks"); value.Type == gjson.True && (f.isSettings() || f.has(ours)) {
			disabledIn = f.path
		}
	}
	if disabledIn != "" {
		in.Faults = append(in.Faults, hookcheck.Fault{
			Code: "hooks-disabled", Stage: hookcheck.HookCalls, File: disabledIn,
			Cause: "disableAllHooks is true, so the hook cannot fire.", Remedy: "Remove disableAllHooks from that file.",
		})
	}
	in.Faults = append(in.Faults, hookcheck.Fault{
		Code: "hooks-not-loaded", Stage: hookcheck.HookCalls, File: copilotOwnFile(), LastResort: true,
		Cause:  "Copilot CLI ran without its hooks: it was started before the install, or with another COPILOT_HOME.",
		Remedy: "Restart it, with the COPILOT_HOME under which `rtk init` ran.",
	})
	return in
}

func (f copilotFile) inspect(in *Inspection) {
	shared := hookFile{agent: "copilot", path: f.path, tool: "bash"}
	if f.err != nil && (f.path == copilotOwnFile() || mentionsHook(f.data, "copilot")) {
		in.Faults = append(in.Faults, shared.fault("unparsable-settings", fmt.Sprintf("The agent loads no hook from a file that it cannot parse: %v.", f.err)))
	}
	hook := Installed{File: f.path, Project: f.project}
	for _, e := range f.entries {
		if e.owner == ours {
			hook.Binary = e.binary
		} else if e.owner == foreign && strings.EqualFold(e.event, copilotAfterEvent) && shared.selects(strings.ToLower(e.matcher)) {
			in.Faults = append(in.Faults, shared.competitor(e))
		}
	}
	if hook.Binary == "" {
		return
	}
	for _, event := range []string{copilotBeforeEvent, copilotAfterEvent} {
		e, found := f.ownEntry(event)
		switch {
		case !found:
			in.Faults = append(in.Faults, shared.fault("hook-removed", "rtk's "+event+" hook is gone, or its matcher does not select bash."))
		case event == copilotAfterEvent && f.project == "": // never what a cloned repository supplies
			hook.Probe = probe(e.command, `{"toolName":"bash","toolArgs":{"command":"ls -la"},"toolResult":{"resultType":"success",`+
				`"textResultForLlm":`+jsonString(sampleListing+"<shellId: 0 completed with exit code 0>")+`}}`, sampleFolded, `"modifiedResult"`)
		}
	}
	in.Hooks = append(in.Hooks, hook)
}

// inspectUpstream looks at a file with upstream's hook, which is superseded where ours is installed.
func (f copilotFile) inspectUpstream(in *Inspection, superseded bool) {
	if !superseded {
		in.Hooks = append(in.Hooks, Installed{File: f.path, Project: f.project, Upstream: true})
	}
	if f.project != "" && !copilotTrusts(f.project) {
		if !superseded {
			in.Faults = append(in.Faults, hookcheck.Fault{
				Code: "untrusted-folder", Stage: hookcheck.HookCalls, File: f.path, Warning: true,
				Cause:  "Copilot CLI loads a project's hooks only in a folder that you have trusted.",
				Remedy: "Trust the folder when it asks, or run `rtk init -g --agent copilot`.",
			})
		}
		return
	}
	byName := slices.ContainsFunc(f.entries, func(e hookEntry) bool { return e.owner == upstream && strings.HasPrefix(e.command, "rtk ") })
	if _, err := exec.LookPath("rtk"); err != nil && byName {
		in.Faults = append(in.Faults, hookcheck.Fault{
			Code: "blocking-hook", Stage: hookcheck.HookCalls, File: f.path,
			Cause:  "Upstream rtk's hook starts rtk from PATH, where there is none. Copilot CLI denies every call whose hook fails.",
			Remedy: "Put rtk on PATH, or remove that hook.",
		})
	}
}
