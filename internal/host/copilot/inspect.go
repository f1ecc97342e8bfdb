package copilot

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/copilot/transcript"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/state"
)

// The events that rtk uses. Spelled with a capital, they get Claude Code's payload.
const (
	beforeEvent = "preToolUse"
	afterEvent  = "postToolUse"
)

const reinstall = "Run `rtk init -g --agent copilot`."

// A hooksFile is a file of hooks or of settings:
//
//	{"hooks": {EVENT: [{"type": "command", "matcher": TOOL, "bash": LINE}]}}
type hooksFile struct {
	setup.File
	data    []byte
	content gjson.Result
	entries []setup.Entry
	err     error
}

func readHooksFile(path, project string) hooksFile {
	f := hooksFile{File: setup.File{Agent: "copilot", Path: path, Project: project, Tool: "bash"}}
	f.Comments = f.isSettings() // Copilot skips a file of hooks that has a comment
	var doc *edit.JSON
	f.data, doc, f.err = f.Read()
	if f.err != nil {
		return f
	}
	f.content = gjson.ParseBytes(doc.Standard())
	f.content.Get("hooks").ForEach(func(event, hooks gjson.Result) bool {
		for _, hook := range history.Elements(hooks) {
			e := setup.Entry{Event: event.Str, Matcher: hook.Get("matcher").Str}
			e.Command = cmp.Or(hook.Get("bash").Str, hook.Get("command").Str)
			e.Owner, e.Binary = setup.OwnerOf(e.Command, "copilot")
			f.entries = append(f.entries, e)
		}
		return true
	})
	return f
}

func (f hooksFile) isSettings() bool { return filepath.Base(filepath.Dir(f.Path)) != "hooks" }

func (f hooksFile) has(o setup.Owner) bool {
	return slices.ContainsFunc(f.entries, func(e setup.Entry) bool { return e.Owner == o })
}

// ownEntry returns rtk's hook for an event, if it selects the shell tool.
func (f hooksFile) ownEntry(event string) (setup.Entry, bool) {
	for _, e := range f.entries {
		if e.Owner == setup.Ours && e.Event == event && f.Selects(e.Matcher) {
			return e, true
		}
	}
	return setup.Entry{}, false
}

// hooksFiles reads the user's files, then those of the project that dir is in.
func hooksFiles(dir string) (files []hooksFile) {
	add := func(root, project string, settings ...string) {
		hooks, _ := os.ReadDir(filepath.Join(root, "hooks"))
		for _, file := range hooks {
			if strings.HasSuffix(file.Name(), ".json") {
				files = append(files, readHooksFile(filepath.Join(root, "hooks", file.Name()), project))
			}
		}
		for _, name := range settings {
			files = append(files, readHooksFile(filepath.Join(root, name), project))
		}
	}
	if userDir() != "" {
		add(userDir(), "", "config.json", "settings.json")
	}
	project := state.Project(dir)
	add(filepath.Join(project, ".github"), project, "copilot/settings.json", "copilot/settings.local.json")
	return files
}

// hasAfterHook reports whether the hook that rtk init writes is there, and can start.
func hasAfterHook() bool {
	e, found := readHooksFile(ownFile(), "").ownEntry(afterEvent)
	return found && host.OnPath(e.Binary)
}

// setting returns a key of one of the files that Copilot keeps for itself.
func setting(name, key string) gjson.Result {
	_, doc, err := setup.File{Path: host.Below(userDir(), name), Comments: true}.Read()
	if err != nil {
		return gjson.Result{}
	}
	return gjson.GetBytes(doc.Standard(), key)
}

func trusts(project string) bool {
	holdsProject := func(folder gjson.Result) bool { return host.Holds(folder.Str, project) }
	trusted := history.Elements(setting("config.json", "trustedFolders"))
	return os.Getenv("COPILOT_ALLOW_ALL") == "true" || slices.ContainsFunc(trusted, holdsProject)
}

func (agent) Inspect(dir string) host.Inspection {
	var in host.Inspection
	disabledIn, superseded := "", hasAfterHook()
	for _, f := range hooksFiles(dir) {
		if f.has(setup.Upstream) {
			f.inspectUpstream(&in, superseded)
		}
		if f.Project != "" && !trusts(f.Project) {
			continue
		}
		f.inspect(&in)
		if f.content.Get("disableAllHooks").Type == gjson.True && (f.isSettings() || f.has(setup.Ours)) {
			disabledIn = f.Path
		}
	}
	setup.AllDisabled(&in, disabledIn)
	_, err := restricted(dir)
	bad, unreadable := errors.AsType[*host.FileError](err)
	if unreadable && !superseded && len(in.Hooks) > 0 {
		in.Warn(hookcheck.Rewritten, "rules-unreadable", bad.File,
			fmt.Sprintf("rtk cannot read the permission rules, so it changes no command: %v.", bad.Err), reinstall)
	}
	in.NotLoaded(ownFile(),
		"Copilot CLI ran without its hooks: it was started before `rtk init`, or with another COPILOT_HOME.",
		"Restart it, with the COPILOT_HOME under which `rtk init` ran.")
	return in
}

func (f hooksFile) inspect(in *host.Inspection) {
	if f.err != nil && (f.Path == ownFile() || setup.MentionsHook(f.data, "copilot")) {
		f.Unparsable(in, f.err, reinstall)
	}
	hook := host.Installed{File: f.Path, Project: f.Project}
	for _, e := range f.entries {
		seesOurCalls := strings.EqualFold(e.Event, afterEvent) && f.Selects(strings.ToLower(e.Matcher))
		if e.Owner == setup.Ours {
			hook.Binary = e.Binary
		} else if e.Owner == setup.Foreign && seesOurCalls {
			f.WarnOfCompetitor(in, e)
		}
	}
	if hook.Binary == "" {
		return
	}
	for _, event := range []string{beforeEvent, afterEvent} {
		e, found := f.ownEntry(event)
		switch {
		case !found:
			cause := "rtk's " + event + " hook is gone, or its matcher does not select bash."
			in.Add("hook-removed", f.Path, cause, reinstall)
		case event == afterEvent && f.Project == "": // never what a cloned repository supplies
			text := host.JSON(setup.SampleListing + "<shellId: 0 completed with exit code 0>")
			sample := `{"toolName":"bash","toolArgs":{"command":"ls -la"},` +
				`"toolResult":{"resultType":"success","textResultForLlm":` + text + `}}`
			hook.Probe = setup.Probe(e.Command, sample, setup.SampleFolded, `"modifiedResult"`)
			if !(setup.File{Tool: transcript.Grep}).Selects(e.Matcher) {
				in.LacksOwnTools(f.Path, f.InitCommand())
			}
		}
	}
	in.Hooks = append(in.Hooks, hook)
}

// inspectUpstream looks at a file with upstream's hook, which is superseded where ours is installed.
func (f hooksFile) inspectUpstream(in *host.Inspection, superseded bool) {
	if !superseded {
		in.Hooks = append(in.Hooks, host.Installed{File: f.Path, Project: f.Project, Upstream: true})
	}
	if f.Project != "" && !trusts(f.Project) {
		if !superseded {
			in.Add("untrusted-folder", f.Path,
				"Copilot CLI loads a project's hooks only in a folder that you have trusted.",
				"Trust the folder when it asks, or run `rtk init -g --agent copilot`.").Warning = true
		}
		return
	}
	byName := slices.ContainsFunc(f.entries, func(e setup.Entry) bool {
		return e.Owner == setup.Upstream && strings.HasPrefix(e.Command, "rtk ")
	})
	if byName && !host.OnPath("rtk") {
		in.Add("blocking-hook", f.Path,
			"This hook of "+host.OtherRTK+", looks for rtk on PATH, where there is none. "+
				"Copilot CLI denies every call whose hook fails.",
			"Put rtk on PATH, or remove that hook.")
	}
}

func (agent) FindRule(string, []string) (where, file string) {
	return "Look at the permissions in Copilot's and Claude Code's settings.", ""
}
