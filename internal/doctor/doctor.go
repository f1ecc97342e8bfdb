// Package doctor holds rtk's journal against an agent's own history and
// settings, to say whether rtk fires there and, if not, why.
package doctor

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
)

// A Report is the state of rtk in one agent. Scripts read its JSON form, so keys
// may be added but not changed.
type Report struct {
	Agent     string            `json:"agent"`
	Title     string            `json:"title"`
	Installed bool              `json:"installed"`
	Files     []string          `json:"files"`
	Since     time.Time         `json:"since,omitzero"`
	History   string            `json:"history"`
	Skipped   int               `json:"skipped"` // records of the history that could not be read
	Verdict   hookcheck.Verdict `json:"verdict"`
	Detail    string            `json:"detail"`
	Funnel    Funnel            `json:"funnel"`
	Sample    string            `json:"sample,omitempty"` // "ok" or "failed", if the hook was tried
	Faults    []hookcheck.Fault `json:"faults"`           // the first is at the first stage that leaks
	Warnings  []hookcheck.Fault `json:"warnings"`

	remedy string
}

// A Funnel counts the calls at each stage, since the install.
type Funnel struct {
	ShellCalls  int64 `json:"shell_calls"`
	HookCalls   int64 `json:"hook_calls"`
	Rewritten   int64 `json:"rewritten"`
	Delivered   int64 `json:"delivered"`
	LeftAlone   int64 `json:"left_alone"` // rewritten commands that ran, but were not compressed
	TokensSaved int64 `json:"tokens_saved"`
	// These count the calls of the agent's own tools, which are in no stage above but the last.
	ToolCalls   int64 `json:"tool_calls"`
	ToolsFolded int64 `json:"tools_folded"`
}

// NotInstalled is the code of the fault that rtk init has not been run for an agent.
const NotInstalled = "not-installed"

const typeItself = "The agent can still put rtk before a command itself, as in `rtk git status`."

// NotSetUp reports whether all there is to say is that rtk init has not been run for the agent.
func (r Report) NotSetUp() bool {
	return len(r.Faults) == 1 && r.Faults[0].Code == NotInstalled && r.Funnel.HookCalls == 0
}

// A patient is an agent with what its settings say.
type patient struct {
	host.Host
	host.Inspection
	scopes []host.Scope
	dir    string
}

func admit(h host.Host, dir string) patient {
	in := h.Inspect(dir)
	for i := range in.Hooks {
		if h.Unserved() != nil { // it would give no reply
			in.Hooks[i].Probe = nil
		}
	}
	return patient{h, in, host.Scopes(h, in.Hooks), dir}
}

// setUp reports whether someone has installed rtk in the agent, working or not.
func (p patient) setUp() bool {
	mayHideHook := func(f hookcheck.Fault) bool { return f.Code == "unparsable-settings" && !f.Warning }
	return len(p.scopes) > 0 || slices.ContainsFunc(p.Faults, mayHideHook)
}

// isAgent reports whether events under that name are this agent's. `rtk rewrite` records none.
func (p patient) isAgent(name string) bool { return name == p.Name() || p.ViaRewrite && name == "" }

// SetUp returns the agents in which someone has installed rtk.
func SetUp(dir string) []host.Host {
	return slices.DeleteFunc(agents.All(), func(h host.Host) bool { return !admit(h, dir).setUp() })
}

// Examine reads all of an agent's history since the install, and tries its hook.
func Examine(h host.Host, dir string) Report {
	p := admit(h, dir)
	sample := ""
	if fault, tried := p.try(); fault != nil {
		sample, p.Faults = "failed", append(p.Faults, *fault)
	} else if tried {
		sample = "ok"
	}
	journal := meter.Read(meter.Filter{Agent: h.Name(), Unnamed: p.ViaRewrite, Since: p.since()})
	r := p.report(journal, false)
	r.Sample, r.Funnel.TokensSaved = sample, journal.Saved()
	return r
}

// Faults returns what an agent's settings alone show to be wrong.
func Faults(h host.Host, dir string) []hookcheck.Fault {
	faults, _ := diagnose(noLeak, admit(h, dir).findings())
	return faults
}

// noLeak stands in for the journal where only the settings are to be judged.
var noLeak = hookcheck.Evidence{Offers: 1}

// diagnose returns no nil list, which JSON would show as null.
func diagnose(e hookcheck.Evidence, findings []hookcheck.Fault) (faults, warnings []hookcheck.Fault) {
	faults, warnings = hookcheck.Diagnose(e, findings)
	return append([]hookcheck.Fault{}, faults...), append([]hookcheck.Fault{}, warnings...)
}

// report judges the agent. If quick is set, it reads only the latest calls.
func (p patient) report(journal meter.Report, quick bool) Report {
	log := p.History()
	calls, skipped := p.calls(log, quick)
	t := trace(calls, p, quick)

	e := evidenceOf(journal, p.isAgent)
	if p.setUp() || len(t.history.Offered) > 0 {
		e.History = &t.history
	}
	if t.witnessed {
		e.Unexecuted = min(e.Unexecuted, t.unexecuted)
	}
	e.Missing = e.Missing && !p.repaired()
	check := hookcheck.Check(e)
	r := Report{
		Agent: p.Name(), Title: p.Title(), Installed: len(p.Hooks) > 0, Files: []string{}, Since: p.since(),
		History: log.Where, Skipped: skipped, Funnel: t.funnel,
		Verdict: check.Verdict, Detail: check.Detail, remedy: check.Remedy,
	}
	if n := len(t.history.Offered); check.Verdict == hookcheck.NeverFired && n > 0 && !quick {
		r.Detail = fmt.Sprintf("%s ran %s, and never called rtk.", p.Title(), english.Plural(n, "shell command", ""))
	}
	for _, hook := range p.Hooks {
		r.Files = append(r.Files, hook.File)
	}
	r.Faults, r.Warnings = diagnose(e, withStall(e, p.findings(), p.Name(), p.dir))
	return r.withConfig(p.findings())
}

// since returns the time of the earliest install, or of a later reset of the journal, or the zero time.
func (p patient) since() (earliest time.Time) {
	for _, s := range p.scopes {
		if earliest.IsZero() || s.Since.Before(earliest) {
			earliest = s.Since
		}
	}
	if reset := meter.LastReset(); reset.After(earliest) {
		return reset
	}
	return earliest
}

// repaired reports whether rtk init has given the hooks a binary since one last missed it.
func (p patient) repaired() bool {
	return len(p.Hooks) > 0 && !slices.ContainsFunc(p.Hooks, binaryIsGone) &&
		meter.Read(meter.Filter{Agent: p.Name(), Since: p.since().Truncate(time.Second)}).Missing == 0
}

func binaryIsGone(hook host.Installed) bool {
	_, err := exec.LookPath(hook.Binary)
	return hook.Binary != "" && err != nil
}

func whyGone(binary string) string {
	if folder := host.VersionFolder(binary); folder != "" && !host.Exists(folder) {
		return "The hook starts " + binary + ". That folder held one version of rtk, and an upgrade has removed it."
	}
	return "The hook starts " + binary + ", which is missing or not executable."
}

// findings adds the faults that any agent can have to those of this one.
func (p patient) findings() []hookcheck.Fault {
	var found []hookcheck.Fault
	add := func(code string, stage hookcheck.Stage, file, cause, remedy string) {
		found = append(found, hookcheck.Fault{Code: code, Stage: stage, File: file, Cause: cause, Remedy: remedy})
	}
	if err := p.Unserved(); err != nil {
		add("unsupported-system", hookcheck.HookCalls, "", "rtk changes nothing in this agent, since "+err.Error()+".",
			"Remove any hook there that calls rtk, or run the agent in WSL. "+typeItself)
		return found
	}
	explained := slices.ContainsFunc(p.Faults, func(f hookcheck.Fault) bool { return !f.Warning && !f.LastResort })
	if len(p.Hooks) == 0 && !p.setUp() {
		add(NotInstalled, hookcheck.HookCalls, "", "rtk is not set up in "+p.Title()+".", reinstall(p, ""))
	}
	for _, s := range p.scopes {
		if s.Project == "" && len(p.Hooks) == 0 && !explained {
			add("hook-removed", hookcheck.HookCalls, s.File,
				"The hook that `rtk init` added is no longer there.", reinstall(p, ""))
		}
	}
	for _, hook := range p.Hooks {
		if binaryIsGone(hook) {
			add("binary-missing", hookcheck.HookCalls, hook.File, whyGone(hook.Binary), reinstall(p, hook.Project))
		} else if host.VersionFolder(hook.Binary) != "" {
			found = append(found, hookcheck.Fault{
				Code: "versioned-path", Stage: hookcheck.HookCalls, File: hook.File, Warning: true,
				Cause:  "The hook starts " + hook.Binary + ", in a folder that an upgrade of rtk will remove.",
				Remedy: reinstall(p, hook.Project) + " It uses a path that survives upgrades, if there is one.",
			})
		}
		if hook.Upstream && !p.ViaRewrite {
			found = append(found, hookcheck.Fault{
				Code: "upstream-hook", Stage: hookcheck.Rewritten, File: hook.File, Warning: true,
				Cause: "This hook was installed by " + host.OtherRTK + ". It puts rtk before commands, so permission " +
					"rules given as launch flags may no longer match, and the agent may ask you more often.",
				Remedy: reinstall(p, "") + " That replaces the hook.",
			})
		}
	}
	if decide.Off() && config.Current().Fault == nil {
		add("disabled", hookcheck.Rewritten, "",
			"RTK_DISABLED=1 is set, which turns rtk off in an agent started from this shell.",
			"Run `"+host.UnsetCommand("RTK_DISABLED")+"`.")
	}
	return append(found, p.Faults...)
}

func reinstall(h host.Host, project string) string {
	if project != "" {
		return fmt.Sprintf("Run `rtk init --agent %s` in %s.", h.Name(), project)
	}
	return "Run `rtk init -g --agent " + h.Name() + "`."
}

// try runs each hook on a sample call, with a data folder of its own so that
// the call is not counted, and outside any trial.
func (p patient) try() (fault *hookcheck.Fault, tried bool) {
	if settings := config.Current(); settings.ExcludesLine("ls -la") || slices.Contains(settings.Disabled, "ls") {
		return nil, false
	}
	dir, err := os.MkdirTemp("", "rtk-doctor")
	if err != nil {
		return nil, false
	}
	defer os.RemoveAll(dir)
	for _, hook := range p.Hooks {
		if hook.Probe == nil || binaryIsGone(hook) {
			continue
		}
		if err := hook.Probe([]string{"RTK_DATA_DIR=" + dir, "RTK_DISABLED=", "RTK_TRIAL=0"}); err != nil {
			return &hookcheck.Fault{
				Code: "sample-failed", Stage: hookcheck.Rewritten, File: hook.File,
				Cause:  fmt.Sprintf("The installed hook was tried on `ls -la`, and %v.", err),
				Remedy: reinstall(p, hook.Project),
			}, true
		}
		tried = true
	}
	return nil, tried
}
