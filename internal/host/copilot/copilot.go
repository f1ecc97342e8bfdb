// Package copilot serves GitHub's Copilot CLI. It takes the after route, for
// successes and failures alike.
package copilot

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/copilot/transcript"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/shrink"
)

// Host is the agent.
var Host host.Host = agent{host.About{
	ID: "copilot", FullName: "Copilot CLI", Dir: userDir,
	WhyNotOnWindows: "it runs hooks in PowerShell, and takes one that fails for a refusal",
}}

type agent struct{ host.About }

func userDir() string { return host.ConfigDir("COPILOT_HOME", ".copilot") }

// What Copilot shows of a command's output.
const (
	usualLimit  = 20_480 // bytes
	previewSize = 500    // characters of an output over the limit
	cutTo       = 9_000  // the most that rtk keeps in place of that preview
)

// outputLimit returns the most bytes that Copilot shows whole.
func outputLimit() int {
	set, err := strconv.Atoi(os.Getenv("COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES"))
	if err != nil || set <= 0 {
		return usualLimit
	}
	return max(set, previewSize)
}

// withMargin is for output that Copilot has yet to measure. It counts
// bytes, and one too many costs all but the preview.
func withMargin(limit int) int { return limit - limit/10 }

func window(limit int) shrink.Window {
	return shrink.Window{Limit: limit, ShownWithoutRTK: func(size int64, _ bool) int {
		if size > int64(limit) {
			return previewSize
		}
		return limit
	}}
}

func (agent) Caller() (host.Caller, bool) {
	session := os.Getenv("COPILOT_AGENT_SESSION_ID")
	reader := shrink.Reader{Agent: "copilot", Session: session, Window: window(outputLimit())}
	reader.Limit = withMargin(reader.Limit)
	return host.Caller{Reader: reader}, session != ""
}

// ownFile is rtk's file among the user's hooks, or empty without a home.
func ownFile() string { return host.Below(userDir(), "hooks", "rtk.json") }

// ownHooks is that file's content. The after hook is the one that counts calls.
func ownHooks(binary string) []byte {
	entry := func(matcher string, counts bool) string {
		command := host.JSON(setup.Command(binary, "copilot", counts))
		return `[{"type": "command", "matcher": "` + matcher + `", "bash": ` + command + `}]`
	}
	return fmt.Appendf(nil, "{\n  \"version\": 1,\n  \"hooks\": {\n    %q: %s,\n    %q: %s\n  }\n}\n",
		beforeEvent, entry("bash", false), afterEvent, entry("bash|"+strings.Join(transcript.OwnTools, "|"), true))
}

// beginPlan starts a plan, and returns rtk's file as it is now.
func beginPlan(s host.Setup) (host.Plan, hooksFile, error) {
	path := ownFile()
	switch {
	case !s.Global:
		return host.Plan{}, hooksFile{}, host.ErrNoLocal
	case path == "":
		return host.Plan{}, hooksFile{}, host.ErrNoHome
	}
	p := host.Plan{Receipt: host.ReceiptFor("copilot", path)}
	own := readHooksFile(path, "")
	if own.has(setup.Foreign) {
		return p, own, fmt.Errorf("%s holds a hook that is not rtk's: move that to another file in the same folder",
			path)
	}
	if own.data == nil {
		return p, own, own.err
	}
	return p, own, nil
}

func (agent) Install(s host.Setup) (host.Plan, error) {
	p, own, err := beginPlan(s)
	if err != nil {
		return host.Plan{}, err
	}
	p.Change(edit.Change{Path: own.Path, Before: own.data, After: ownHooks(s.Binary), Backup: own.err != nil})
	p.Notef("The hooks there pass rtk the output of the shell and of the search tools.")
	p.Restart = true
	for _, f := range hooksFiles(s.Dir) {
		switch {
		case !f.has(setup.Upstream):
		case f.Project != "" || f.has(setup.Foreign) || f.isSettings():
			p.Notef("%s has a hook of %s. It was kept, since that file is shared, "+
				"and now does nothing in Copilot CLI.", f.Path, host.OtherRTK)
		default:
			if f.Path != own.Path {
				p.Change(edit.Change{Path: f.Path, Before: f.data})
			}
			p.Receipt.NoteFile(f.Path, f.data)
			p.Notef("Replaced the hook of %s, in %s; --uninstall restores it.", host.OtherRTK, f.Path)
		}
	}
	return p, nil
}

func (agent) Uninstall(s host.Setup) (host.Plan, error) {
	p, own, err := beginPlan(s)
	if err != nil {
		return host.Plan{}, err
	}
	p.Undo = true
	if !own.has(setup.Ours) && !p.Receipt.Stored() {
		return p, nil
	}
	if len(p.Restore(own.data)) > 0 {
		p.Notef("Restored the hook of %s.", host.OtherRTK)
	}
	return p, nil
}

func (agent) History() history.Log {
	dir := filepath.Join(userDir(), "session-state")
	return history.Log{
		Where: dir, Files: history.Find(dir, string(filepath.Separator)+"events.jsonl"),
		Calls: transcript.Calls, Conversations: transcript.Conversations,
		Advice: history.Advice{Memory: func(string) string {
			return "Shorten the project's AGENTS.md or .github/copilot-instructions.md."
		}},
	}
}
