package host

import (
	_ "embed" // the plugin
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/history"
	opencoderules "github.com/rtk/rtk/internal/host/opencode/rules"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// opencode is OpenCode. A plugin hands rtk each result of its shell tool, since
// its permission rules would be matched against a rewritten command.
type opencode struct{}

func (opencode) Name() string  { return "opencode" }
func (opencode) Title() string { return "OpenCode" }

//go:embed tsplugin/opencode.ts
var opencodeSource string

func opencodeBelow(base string) string {
	if base == "" {
		return ""
	}
	return filepath.Join(base, "opencode")
}

func opencodeDir() string  { return opencodeBelow(configDir("XDG_CONFIG_HOME", ".config")) }
func opencodeData() string { return opencodeBelow(configDir("XDG_DATA_HOME", ".local", "share")) }

func opencodePlugin() plugin {
	return plugin{agent: "opencode", source: opencodeSource, home: opencodeDir(), folders: []string{"plugins", "plugin"}, projectHome: ".opencode"}
}

func (opencode) Detected() bool                  { return present(opencodeDir(), "opencode") }
func (opencode) Install(s Setup) (Plan, error)   { return opencodePlugin().install(s) }
func (opencode) Uninstall(s Setup) (Plan, error) { return opencodePlugin().uninstall(s) }

func (opencode) Caller() (Caller, bool) {
	return Caller{Agent: "opencode", Limit: tailLimit}, os.Getenv("OPENCODE") == "1"
}

func (opencode) Inspect(dir string) Inspection {
	in := opencodePlugin().inspect(dir, "with --pure, or with another XDG_CONFIG_HOME")
	if pure := strings.ToLower(os.Getenv("OPENCODE_PURE")); pure == "1" || pure == "true" {
		in.Faults = append(in.Faults, hookcheck.Fault{
			Code: "plugin-disabled", Stage: hookcheck.HookCalls,
			Cause: "OPENCODE_PURE is set, so OpenCode loads no plugin.", Remedy: "Unset OPENCODE_PURE.",
		})
	}
	return in
}

func (opencode) Answer(h Hook) []byte {
	call, event := pluginCall("opencode", h.Payload)
	rules, err := opencoderules.Load(opencodeDir(), call.dir)
	mended := func(line string) string {
		if changed := ownCallsMended(line, shortestName(h.Binary)); err == nil && rules.Same("", line, changed) {
			return changed
		}
		return line
	}
	switch event {
	case "before":
		if line := mended(call.line); line != call.line {
			return pluginReply(line)
		}
	case "after":
		job := shrink.Job{Failed: h.Payload.Get("failed").Bool()}
		const recall = "rtk recall abcdef"
		if runs := mended(recall) != recall || shortestName(h.Binary) == "rtk"; !runs || rules.Denies(recall) {
			job.Level = compress.Lossless // a cut could not be undone
		}
		return call.afterTail(opencodeResult(h.Payload.Get("output").Str), job)
	}
	return nil
}

func (opencode) Replay(c history.Call) Replay { return opencodeResult(c.Output).replay(c) }

// opencodeResult reads a notice of a cut, then OUTPUT, then why the command was stopped.
func opencodeResult(shown string) (r tailResult) {
	r.text = shown
	if i := strings.LastIndex(shown, "\n\n<shell_metadata>\n"); i >= 0 && strings.HasSuffix(shown, "\n</shell_metadata>") {
		r.text, r.status = shown[:i], shown[i:]
	}
	var rest, file string
	if rest, r.cut = strings.CutPrefix(r.text, "...output truncated...\n\nFull output saved to: "); r.cut {
		if file, r.tail, _ = strings.Cut(rest, "\n\n"); filepath.Dir(file) == filepath.Join(opencodeData(), "tool-output") {
			r.file = file
		}
	}
	return r
}

// OpenCodeRewrite answers upstream's `rtk hook opencode [--agent NAME] LINE`, which
// takes the wrap route. It replies {} unless OpenCode would judge both lines alike.
func OpenCodeRewrite(args []string) (reply string) {
	reply = "{}"
	defer func() { _ = recover() }()
	var agent string
	if len(args) > 1 && args[0] == "--agent" {
		agent, args = args[1], args[2:]
	} else if len(args) > 0 && strings.HasPrefix(args[0], "--agent=") {
		agent, args = strings.TrimPrefix(args[0], "--agent="), args[1:]
	}
	call := shellCall{agent: "opencode", line: strings.TrimPrefix(strings.Join(args, " "), "-- ")}
	if call.line == "" {
		return reply
	}
	options := filters.Rewrite(shortestName(Binary()), "")
	excluded := options.Skip
	options.Skip = func(c rewrite.Command, argv []string) bool {
		// OpenCode knows these by name, and asks before they reach outside the project.
		byName := len(argv) > 0 && slices.Contains(strings.Fields("cat cp mv rm mkdir touch chmod chown"), argv[0])
		return byName || excluded != nil && excluded(c, argv)
	}
	result := rewrite.Wrap(call.line, options)
	switch rules, err := opencoderules.Load(opencodeDir(), ""); {
	case Disabled():
		call.pass(meter.Wrap, "disabled")
	case result.Line == call.line:
		call.pass(meter.Wrap, "not-in-table")
	case err != nil:
		call.pass(meter.Wrap, "rules-unreadable")
	case !rules.Same(agent, call.line, result.Line):
		call.pass(meter.Wrap, "rule")
	default:
		e := call.offer(meter.Wrap, result.Wrapped)
		e.Rewritten, e.Observable = true, len(result.Wrapped) > 0
		meter.Record(e)
		return `{"command":` + jsonString(result.Line) + `}`
	}
	return reply
}
