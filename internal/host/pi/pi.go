// Package pi serves the Pi coding agent. An extension hands rtk the results of its shell, search and MCP tools.
package pi

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/tsplugin"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/system"
)

// Host is the agent.
var Host host.Host = agent{host.About{ID: "pi", FullName: "Pi", Dir: userDir, OnWindows: true}}

type agent struct{ host.About }

func userDir() string {
	return resolve(os.Getenv("PI_CODING_AGENT_DIR"), host.ConfigDir("", ".pi", "agent"))
}

// resolve resolves a setting as Pi does, which expands ~ itself.
func resolve(path, otherwise string) string {
	return cmp.Or(host.Expanded(path, system.Home()), otherwise)
}

func setting(key string) gjson.Result { return readJSON(userDir(), "settings.json").Get(key) }

// readJSON reads a file of one of Pi's folders. One that cannot be read is empty.
func readJSON(folder, name string) gjson.Result {
	data, _ := edit.Read(host.Below(folder, name))
	return gjson.Parse(strings.TrimPrefix(string(data), "\uFEFF"))
}

const (
	projectHome    = ".pi"
	powerShellTool = "powershell" // beside bash, on Windows
)

func plugin() tsplugin.Plugin {
	return tsplugin.Plugin{
		Agent: "pi", Home: userDir(), Folders: []string{"extensions"}, ProjectHomes: []string{projectHome},
		Earlier: "88a47e714536a6f64509c82fd27d8756f5d59d3be6f95b8cd2aa3003afdb362e",
	}
}

// Detected does not look on PATH, where pi may be a program that prints digits.
func (agent) Detected() bool { return host.Exists(userDir()) }

func (agent) Install(s host.Setup) (host.Plan, error)   { return plugin().Install(s) }
func (agent) Uninstall(s host.Setup) (host.Plan, error) { return plugin().Uninstall(s) }

func (agent) Caller() (host.Caller, bool) {
	reader := shrink.Reader{Agent: "pi", Window: shrink.Window{Limit: tsplugin.Limit}}
	return host.Caller{Reader: reader}, os.Getenv("PI_CODING_AGENT") == "true"
}

func (agent) Inspect(dir string) host.Inspection {
	in := plugin().Inspect(dir, "with --no-extensions, or with another PI_CODING_AGENT_DIR")
	if entry := turnedOffBy(setting("extensions")); entry != "" {
		in.Add("plugin-disabled", filepath.Join(userDir(), "settings.json"),
			"The settings turn rtk's extension off.",
			fmt.Sprintf("Remove %q from extensions.", entry))
	}
	if plugin().IsEarlier() && (codemodeIsOn(dir) || scriptsHaveCalled()) {
		in.Warn(hookcheck.Rewritten, "plugin-outdated", plugin().Path(),
			"The extension is from an earlier rtk, and does not say which calls come from a codemode script. "+
				"So rtk shortens no result that a script might read.",
			"Run `rtk init -g --agent pi`, and restart Pi.")
	}
	return in
}

// turnedOffBy returns the entry of the setting that keeps rtk's extension from loading, or "".
// "-PATH" outranks "+PATH", which outranks "!PATTERN".
func turnedOffBy(extensions gjson.Result) (excluding string) {
	paths := []string{"extensions/" + tsplugin.FileName, plugin().Path()}
	included := false
	for _, item := range history.Elements(extensions) {
		if item.Str == "" {
			continue
		}
		sign, rest := item.Str[0], item.Str[1:]
		exact := slices.Contains(paths, strings.TrimPrefix(rest, "./"))
		matches := func(name string) bool {
			matched, _ := filepath.Match(strings.TrimPrefix(rest, "**/"), name)
			return matched
		}
		switch {
		case sign == '-' && exact:
			return item.Str
		case sign == '+' && exact:
			included = true
		case sign == '!' && slices.ContainsFunc(append(paths, tsplugin.FileName), matches):
			excluding = item.Str
		}
	}
	if included {
		return ""
	}
	return excluding
}

func (agent) Answer(h host.Hook) []byte {
	// Pi has no permission rules to upset.
	mend := func(line string) string { return hook.Mended(line, tsplugin.ShortestName(h.Binary)) }
	shell := decide.ShellNamed(h.Payload.Get("shell").Str, shellOfBashTool())
	return tsplugin.Answer("pi", h.Payload, mend, func(output string) tsplugin.Result {
		r := readResult(output)
		r.Shell = shell
		return r
	})
}

// shellOfBashTool is Git Bash on Windows, unless the user has named another.
func shellOfBashTool() decide.Shell { return decide.ShellNamed(setting("shellPath").Str, decide.POSIX) }

func (agent) Replay(c history.Call) host.Replay { return readResult(c.Output).Replay(c) }

// readResult reads OUTPUT, then a notice of a cut, then how it failed, each after an empty line.
func readResult(shown string) (r tsplugin.Result) {
	r.Text = shown
	before, last := lastParagraph(shown)
	timedOut := strings.HasPrefix(last, "Command timed out after ")
	stopped := last == "Command aborted" || last == "Command terminated without an exit code"
	if timedOut || stopped || strings.HasPrefix(last, "Command exited with code ") {
		r.Text, r.Status, r.Failed = before, shown[len(before):], true
	}
	before, last = lastParagraph(r.Text)
	_, file, saved := strings.Cut(last, ". Full output: ")
	lost := strings.Contains(last, ". Could not save the full output: ")
	if strings.HasPrefix(last, "[Showing ") && (saved || lost) {
		r.Cut, r.Tail = true, before
		name := filepath.Base(file)
		if strings.HasPrefix(name, "pi-bash-") || strings.HasPrefix(name, "pi-powershell-") {
			r.File = strings.TrimSuffix(file, "]")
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
