package host

import (
	_ "embed" // the extension
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/shrink"
)

// pi is the Pi coding agent. An extension hands rtk each result of its shell tool.
type pi struct{}

func (pi) Name() string  { return "pi" }
func (pi) Title() string { return "Pi" }

//go:embed tsplugin/pi.ts
var piSource string

func piDir() string { return piPath(os.Getenv("PI_CODING_AGENT_DIR"), configDir("", ".pi", "agent")) }

// piPath resolves a setting as Pi does, which expands ~ itself.
func piPath(path, otherwise string) string {
	if rest, ok := strings.CutPrefix(path+"/", "~/"); ok {
		return configDir("", rest)
	}
	if abs, err := filepath.Abs(path); path != "" && err == nil {
		return abs
	}
	return otherwise
}

func piSetting(key string) gjson.Result {
	data, _ := edit.Read(filepath.Join(piDir(), "settings.json"))
	return gjson.GetBytes(data, key)
}

func piPlugin() plugin {
	return plugin{agent: "pi", source: piSource, home: piDir(), folders: []string{"extensions"}, projectHome: ".pi"}
}

// Detected does not look on PATH, where pi may be a program that prints digits.
func (pi) Detected() bool {
	_, err := os.Stat(piDir())
	return err == nil
}

func (pi) Install(s Setup) (Plan, error)   { return piPlugin().install(s) }
func (pi) Uninstall(s Setup) (Plan, error) { return piPlugin().uninstall(s) }

func (pi) Caller() (Caller, bool) {
	return Caller{Agent: "pi", Limit: tailLimit}, os.Getenv("PI_CODING_AGENT") == "true"
}

func (pi) Inspect(dir string) Inspection {
	in := piPlugin().inspect(dir, "with --no-extensions, or with another PI_CODING_AGENT_DIR")
	for _, entry := range history.Elements(piSetting("extensions")) {
		if entry.Str == "-extensions/"+pluginName || entry.Str == "-"+piPlugin().path() {
			in.Faults = append(in.Faults, hookcheck.Fault{
				Code: "plugin-disabled", Stage: hookcheck.HookCalls, File: filepath.Join(piDir(), "settings.json"),
				Cause: "The settings turn rtk's extension off.", Remedy: fmt.Sprintf("Remove %q from extensions.", entry.Str),
			})
		}
	}
	return in
}

func (pi) Answer(h Hook) []byte {
	switch call, event := pluginCall("pi", h.Payload); event {
	case "before": // Pi has no permission rules to upset
		if line := ownCallsMended(call.line, shortestName(h.Binary)); line != call.line {
			return pluginReply(line)
		}
	case "after":
		result := piResult(h.Payload.Get("output").Str)
		return call.afterTail(result, shrink.Job{Failed: result.status != ""})
	}
	return nil
}

func (pi) Replay(c history.Call) Replay { return piResult(c.Output).replay(c) }

// piResult reads OUTPUT, then a notice of a cut, then how it failed, each after an empty line.
func piResult(shown string) (r tailResult) {
	r.text = shown
	if before, last := lastParagraph(shown); last == "Command aborted" ||
		strings.HasPrefix(last, "Command exited with code ") || strings.HasPrefix(last, "Command timed out after ") {
		r.text, r.status = before, shown[len(before):]
	}
	before, last := lastParagraph(r.text)
	if _, file, ok := strings.Cut(last, ". Full output: "); ok && strings.HasPrefix(last, "[Showing ") {
		r.cut, r.tail = true, before
		if file = strings.TrimSuffix(file, "]"); strings.HasPrefix(filepath.Base(file), "pi-bash-") {
			r.file = file
		}
	}
	return r
}

// lastParagraph splits off a last line that follows an empty one.
func lastParagraph(text string) (before, last string) {
	i := strings.LastIndexByte(text, '\n')
	if i < 1 || text[i-1] != '\n' {
		return text, ""
	}
	return text[:i-1], text[i+1:]
}
