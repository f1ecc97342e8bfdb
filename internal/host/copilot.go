package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/internal/edit"
)

// copilot is GitHub's Copilot CLI. It takes the after route, for successes and
// failures alike.
type copilot struct{}

func (copilot) Name() string  { return "copilot" }
func (copilot) Title() string { return "Copilot CLI" }

func copilotDir() string { return configDir("COPILOT_HOME", ".copilot") }

func (copilot) Detected() bool { return present(copilotDir(), "copilot") }

// What Copilot shows of a command's output.
const (
	copilotLimit   = 20_480 // bytes
	copilotPreview = 500    // characters of an output over the limit
	copilotCut     = 9_000  // what rtk keeps in place of that preview
)

func copilotShows(size int64, _ bool) int {
	if size > copilotLimit {
		return copilotPreview
	}
	return copilotLimit
}

func (copilot) Caller() (Caller, bool) {
	session := os.Getenv("COPILOT_AGENT_SESSION_ID")
	// Copilot counts bytes, and one too many costs all but the preview.
	return Caller{Agent: "copilot", Session: session, Limit: copilotLimit - copilotLimit/10, Shows: copilotShows}, session != ""
}

// copilotOwnFile is rtk's file among the user's hooks, or empty without a home.
func copilotOwnFile() string {
	if copilotDir() == "" {
		return ""
	}
	return filepath.Join(copilotDir(), "hooks", "rtk.json")
}

// copilotOwnHooks is that file's content. The after hook is the one that counts calls.
func copilotOwnHooks(binary string) []byte {
	entry := func(counts bool) string {
		return `[{"type": "command", "matcher": "bash", "bash": ` + jsonString(hookCommand(binary, "copilot", counts)) + `}]`
	}
	return fmt.Appendf(nil, "{\n  \"version\": 1,\n  \"hooks\": {\n    %q: %s,\n    %q: %s\n  }\n}\n",
		copilotBeforeEvent, entry(false), copilotAfterEvent, entry(true))
}

// copilotPlan starts a plan, and returns rtk's file as it is now.
func copilotPlan(s Setup) (Plan, copilotFile, error) {
	path := copilotOwnFile()
	switch {
	case !s.Global:
		return Plan{}, copilotFile{}, ErrNoLocal
	case path == "":
		return Plan{}, copilotFile{}, errors.New("HOME is not set")
	}
	var p Plan
	p.receipt, _ = receiptFor("copilot", path)
	own := readCopilotFile(path, "")
	if own.has(foreign) {
		return p, own, fmt.Errorf("%s holds a hook that is not rtk's: move that to another file in the same folder", path)
	}
	if own.data == nil {
		return p, own, own.err
	}
	return p, own, nil
}

func (copilot) Install(s Setup) (Plan, error) {
	p, own, err := copilotPlan(s)
	if err != nil {
		return Plan{}, err
	}
	p.change(edit.Change{Path: own.path, Before: own.data, After: copilotOwnHooks(s.Binary), Backup: own.err != nil})
	p.Notes, p.Next = []string{"Two hooks for bash."}, []string{"Restart Copilot CLI."}
	for _, f := range copilotFiles(s.Dir) {
		switch {
		case !f.has(upstream):
		case f.project != "" || f.has(foreign) || f.isSettings():
			p.Notes = append(p.Notes, "Upstream rtk's hook in "+f.path+" was kept, since that file is shared. It now does nothing in Copilot CLI.")
		default:
			if f.path != own.path {
				p.change(edit.Change{Path: f.path, Before: f.data})
			}
			p.receipt.Replaced = slices.DeleteFunc(p.receipt.Replaced, func(r replaced) bool { return r.Where == f.path })
			p.receipt.Replaced = append(p.receipt.Replaced, replaced{Where: f.path, Text: string(f.data)})
			p.Notes = append(p.Notes, "Replaced upstream rtk's hook in "+f.path+"; --uninstall restores it.")
		}
	}
	return p, nil
}

func (copilot) Uninstall(s Setup) (Plan, error) {
	p, own, err := copilotPlan(s)
	if err != nil {
		return Plan{}, err
	}
	p.undo = true
	if !own.has(ours) && p.receipt.Time.IsZero() {
		return p, nil
	}
	removal := edit.Change{Path: own.path, Before: own.data}
	for _, r := range p.receipt.Replaced {
		if r.Where == own.path {
			removal.After = []byte(r.Text)
		} else if _, err := os.Lstat(r.Where); err != nil { // it is there if upstream was installed again
			p.change(edit.Change{Path: r.Where, After: []byte(r.Text)})
		}
		p.Notes = []string{"Restored upstream rtk's hook."}
	}
	p.change(removal)
	return p, nil
}
