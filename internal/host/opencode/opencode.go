// Package opencode serves OpenCode. A plugin hands rtk the results of its shell, search and MCP tools,
// since its permission rules would be matched against a rewritten command.
package opencode

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/opencode/rules"
	"github.com/rtk/rtk/internal/host/tsplugin"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// Host is the agent.
var Host host.Host = original

var original = Agent{
	About:   host.About{ID: layout.Name, FullName: "OpenCode", Dir: layout.UserDir, OnWindows: true},
	Layout:  layout,
	Marks:   []string{"OPENCODE"},
	earlier: "826161c646e0452442a1978d233f3579b598b5e37fdfcc83b0d77634e84c0a36",
}

var layout = rules.Layout{
	Name: "opencode", Stems: []string{"opencode"}, Unruled: "allow",
	Folders: []string{".opencode"}, FolderFiles: []string{"opencode.json", "opencode.jsonc"},
}

// An Agent is OpenCode, or one built from its source, which loads the same plugin.
type Agent struct {
	host.About
	Layout rules.Layout
	Marks  []string // the variables that it sets to 1 in its shell
	// ReadOnly names its modes whose shell runs only a built-in list of programs, and so no `rtk recall`.
	ReadOnly []string
	earlier  string // see [tsplugin.Plugin.Earlier]
}

func (a Agent) plugin() tsplugin.Plugin {
	return tsplugin.Plugin{
		Agent: a.ID, Source: "opencode.ts", Earlier: a.earlier,
		Home: a.Dir(), Folders: []string{"plugins", "plugin"}, ProjectHomes: a.Layout.Folders,
	}
}

// Install implements [host.Host].
func (a Agent) Install(s host.Setup) (host.Plan, error) { return a.plugin().Install(s) }

// Uninstall implements [host.Host].
func (a Agent) Uninstall(s host.Setup) (host.Plan, error) { return a.plugin().Uninstall(s) }

// Caller implements [host.Host].
func (a Agent) Caller() (host.Caller, bool) {
	if slices.ContainsFunc(a.Marks, func(variable string) bool { return os.Getenv(variable) != "1" }) {
		return host.Caller{}, false
	}
	settings, _ := a.Layout.Load("") // what could be read is the best guess
	window := shrink.Window{Limit: cmp.Or(settings.MaxBytes, tsplugin.Limit)}
	return host.Caller{Reader: shrink.Reader{Agent: a.ID, Window: window}}, true
}

// Inspect implements [host.Host].
func (a Agent) Inspect(dir string) host.Inspection {
	in := a.plugin().Inspect(dir, "with --pure, or with another XDG_CONFIG_HOME")
	if a.Layout.Flag("PURE") {
		variable := a.Layout.Variable("PURE")
		in.Add("plugin-disabled", "",
			variable+" is set, so "+a.FullName+" loads no plugin.",
			"Unset "+variable+".")
	}
	if file := a.borrowedPlugin(); file != "" && len(in.Hooks) > 0 {
		in.Warn(hookcheck.Rewritten, "plugin-twice", file,
			a.FullName+" also loads an earlier rtk's plugin for OpenCode, so each call is counted twice.",
			"Run `rtk init -g --agent opencode` if that is OpenCode's folder, or else remove the file.")
	}
	_, err := a.loadSettings(dir)
	if err != nil && len(in.Hooks) > 0 {
		in.Warn(hookcheck.Rewritten, string(decide.RulesUnreadable), "",
			fmt.Sprintf("rtk cannot read all of %s's rules, so it changes no command and cuts nothing: %v.",
				a.FullName, err),
			"Correct the file if it is at fault. rtk's own plugin shortens results even so.")
	}
	return in
}

// borrowedPlugin returns the earlier release's plugin, if the agent is set to load it from a second folder.
// Unlike today's, it does not give way to another copy.
func (a Agent) borrowedPlugin() string {
	plugin := original.plugin()
	plugin.Home = a.Layout.Getenv("CONFIG_DIR")
	if plugin.Home == "" || host.SameFile(plugin.Home, a.Dir()) || !plugin.IsEarlier() {
		return ""
	}
	return plugin.Path()
}

// Answer implements [host.Host].
func (a Agent) Answer(h host.Hook) []byte {
	policy, err := a.loadSettings(h.Payload.Get("dir").Str)
	name := tsplugin.ShortestName(h.Binary)
	mend := func(line string) string {
		mended := hook.Mended(line, name)
		if err == nil && policy.Same("", line, mended) {
			return mended
		}
		return line
	}
	return tsplugin.Answer(a.ID, h.Payload, mend, func(output string) tsplugin.Result {
		r := a.readResult(output)
		r.Failed, r.Limit = h.Payload.Get("failed").Bool(), policy.MaxBytes
		r.Shell = shellOf(policy)
		const recall = "rtk recall abcdef"
		runs := name == "rtk" || mend(recall) != recall
		denied := policy.Denies(recall) || slices.Contains(a.ReadOnly, h.Payload.Get("mode").Str)
		if err != nil || !runs || denied {
			r.Level = new(compress.Lossless) // a cut could not be undone
		}
		return r
	})
}

// Replay implements [host.Host].
func (a Agent) Replay(c history.Call) host.Replay { return a.readResult(c.Output).Replay(c) }

// readResult reads a notice of a cut, then OUTPUT, then why the command was stopped.
func (a Agent) readResult(shown string) (r tsplugin.Result) {
	r.Text = shown
	i := strings.LastIndex(shown, "\n\n<shell_metadata>\n")
	if i >= 0 && strings.HasSuffix(shown, "\n</shell_metadata>") {
		r.Text, r.Status = shown[:i], shown[i:]
	}
	if rest, cut := strings.CutPrefix(r.Text, "...output truncated...\n\nFull output saved to: "); cut {
		file, tail, _ := strings.Cut(rest, "\n\n")
		r.Cut, r.Tail = true, tail
		if filepath.Dir(file) == filepath.Join(a.Layout.DataDir(), "tool-output") {
			r.File = file
		}
	}
	return r
}

// Rewrite answers upstream's `rtk hook opencode [--agent NAME] LINE`, which
// takes the wrap route. It replies {} unless OpenCode would judge both lines alike.
func Rewrite(args []string) (reply string) {
	reply = "{}"
	defer func() { _ = recover() }()
	var agent string
	if len(args) > 1 && args[0] == "--agent" {
		agent, args = args[1], args[2:]
	} else if len(args) > 0 && strings.HasPrefix(args[0], "--agent=") {
		agent, args = strings.TrimPrefix(args[0], "--agent="), args[1:]
	}
	call := hook.Call{Agent: "opencode", Line: strings.TrimPrefix(strings.Join(args, " "), "-- ")}
	if call.Line == "" {
		return reply
	}
	// OpenCode knows these by name, and asks before they reach outside the project.
	knownByName := func(_ rewrite.Command, argv []string) bool {
		return len(argv) > 0 && slices.Contains(strings.Fields("cat cp mv rm mkdir touch chmod chown"), argv[0])
	}
	settings, _ := layout.Load("") // review reports the error
	call.Shell = shellOf(settings)
	opts := rewrite.Options{Binary: tsplugin.ShortestName(host.Binary()), Skip: knownByName}
	r := call.Wrap(opts, func(r *hook.Rewrite) error {
		policy, err := original.loadSettings("")
		if err == nil && !policy.Same(agent, r.Typed, r.Line) {
			r.Withdraw(decide.Rule)
		}
		return err
	})
	if r.Changed() {
		return `{"command":` + host.JSON(r.Line) + `}`
	}
	return reply
}

// FindRule implements [host.RuleKeeper].
func (a Agent) FindRule(string, []string) (where, file string) {
	return "Look at the key permission in " + a.ID + ".json.", ""
}
