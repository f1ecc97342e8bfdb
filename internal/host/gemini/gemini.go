// Package gemini serves Google's Gemini CLI. It takes the wrap route: its hooks can
// replace an output only by an error, and it refuses an allowed command in the pipe form.
package gemini

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/gemini/rules"
	"github.com/rtk/rtk/internal/host/gemini/transcript"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Host is the agent.
var Host host.Host = agent{host.About{
	ID: "gemini", FullName: "Gemini CLI", Dir: userDir,
	WhyNotOnWindows: host.WrapsLines,
}}

type agent struct{ host.About }

func userDir() string { return rules.Locate("").User }

func settingsFile(dir, project string) setup.File {
	return setup.File{
		Agent: "gemini", Path: host.Below(dir, "settings.json"), Project: project, Comments: true,
		Tool: rules.ShellTool, Events: []string{"BeforeTool"}, Command: hookCommand,
	}
}

// hookCommand is [setup.Command] for settings in which Gemini itself expands
// $NAME and ${NAME:-x}, without regard to quotes or nesting. It leaves a name
// that is not set as it is.
func hookCommand(binary string) string {
	data := `$(printenv XDG_DATA_HOME | grep . || echo ~/.local/share)`
	if system.Current() == system.MacOS {
		data = `$(echo ~)/Library/Application Support`
	}
	call := strings.ReplaceAll(host.ShellQuote(binary), "$", "$''") + " hook gemini " + setup.InstalledFlag
	return call + ` 2>/dev/null || (umask 077; ` +
		`rtk_d="$(printenv RTK_DATA_DIR | grep . || printf %s "` + data + `/rtk")/journal"; mkdir -p "$rtk_d" && ` +
		`date -u '+{"v":1,"kind":"missing","time":"%Y-%m-%dT%H:%M:%SZ","agent":"gemini"}' ` +
		`>>"$rtk_d/$(date -u +%Y-%m-%d).jsonl") 2>/dev/null || true`
}

// planTwins works out the twins of the rules that hold in every project.
func planTwins(binary string) (c edit.Change, allowed []string, err error) {
	dirs := rules.Locate("")
	c.Path = dirs.TwinsFile()
	policy, err := rules.Load(dirs, rules.Launch{})
	if err != nil {
		return c, nil, err
	}
	c.Before, err = edit.Read(c.Path)
	if c.Before != nil && !rules.IsTwins(c.Before) {
		err = fmt.Errorf("%s is not rtk's file; rename it", c.Path)
	}
	c.After, allowed = policy.Twins(host.ShellQuote(binary))
	return c, allowed, err
}

func (agent) Install(s host.Setup) (host.Plan, error) {
	return settingsFile(userDir(), "").EditGlobal(s, func(e *setup.Edit) {
		e.Notef("The hook there puts rtk before the shell commands that you have allowed.")
		e.Install(s.Binary)
		switch twins, allowed, err := planTwins(s.Binary); {
		case err != nil:
			const step = "rtk could not copy your allow rules: %v. Fix that, then run `rtk init -g --agent gemini`."
			e.Next = append(e.Next, fmt.Sprintf(step, err))
		case allowed == nil:
			e.Change(twins)
			e.Next = append(e.Next, noAllowRules+" "+howToAllow(twins.Path))
		default:
			e.Change(twins)
			e.Notef("These commands, which you allow, are now allowed with rtk before them too: %s. "+
				"So is `rtk recall`, which prints saved output. Run `rtk init -g` again when you change your rules.",
				strings.Join(allowed, ", "))
		}
		e.Restart = true
	})
}

const noAllowRules = "Gemini CLI asks before it runs an unknown command, so rtk works only on commands that you " +
	"have allowed. You have allowed none that rtk can shorten."

func howToAllow(twinsFile string) string {
	const rule = "`[[rule]]`, `toolName = %q`, `commandPrefix = \"git status\"`, `decision = \"allow\"` and " +
		"`priority = 100`"
	return fmt.Sprintf("To allow one, such as git status, add five lines to %s: "+rule+
		". Then run `rtk init -g --agent gemini`.",
		filepath.Join(filepath.Dir(twinsFile), "allow.toml"), rules.ShellTool)
}

func (agent) Uninstall(s host.Setup) (host.Plan, error) {
	return settingsFile(userDir(), "").EditGlobal(s, func(e *setup.Edit) {
		e.Uninstall()
		path := rules.Locate("").TwinsFile()
		if twins, _ := edit.Read(path); rules.IsTwins(twins) {
			e.Change(edit.Change{Path: path, Before: twins})
		}
	})
}

func (agent) Caller() (host.Caller, bool) {
	if os.Getenv("GEMINI_CLI") != "1" {
		return host.Caller{}, false
	}
	return host.Caller{Reader: shrink.Reader{Agent: "gemini", Window: window(startOf("."))}}, true
}

// startOf returns the folder in which Gemini was started, for a command that may have moved down from there.
func startOf(dir string) string {
	absolute, _ := filepath.Abs(dir)
	dir = state.Resolved(absolute)
	data, _ := host.ReadFile(host.Below(runtimeDir(), "projects.json"), host.MaxConfigBytes)
	projects := gjson.GetBytes(data, "projects").Map()
	for above, last := dir, ""; above != last; last, above = above, filepath.Dir(above) {
		if projects[above].Exists() {
			return above
		}
	}
	return dir
}

// runtimeDir returns the one of [rules.Dirs.Runtime] that a Gemini with rtk's environment uses.
func runtimeDir() string {
	usual, sandboxed := rules.Locate("").Runtime()
	if os.Getenv("SANDBOX") == "sandbox-exec" {
		return sandboxed
	}
	return usual
}

func window(dir string) shrink.Window {
	const usual, least, most = 40_000, 2_000, 1 << 20
	const wrapping = 300 // Gemini's own words count toward its limit
	shown := usual
	settings, _ := rules.ReadSettings(rules.Locate(dir))
	if set, _ := settings.Get("tools.truncateToolOutputThreshold"); set.Int() > 0 {
		shown = int(min(set.Int(), most))
	} else if set.Exists() { // it cuts nothing
		shown = most
	}
	return shrink.Window{Limit: max(shown-wrapping, least), ShownWithoutRTK: func(int64, bool) int { return shown }}
}

func (agent) History() history.Log {
	usual, sandboxed := rules.Locate("").Runtime()
	dir := host.Below(usual, "tmp")
	files := slices.DeleteFunc(history.FindIn([]string{dir, host.Below(sandboxed, "tmp")}, ".jsonl", ".json"), notChat)
	return history.Log{
		Where: dir, Files: files, Calls: transcript.Calls, Conversations: transcript.Conversations,
		Advice: history.Advice{Tools: func(names []string) string {
			file := settingsFile(userDir(), "").Path
			return fmt.Sprintf("Add `\"tools\": {\"exclude\": %s}` to %s.", host.JSON(names), file)
		}},
	}
}

// notChat reports a file that is not in a project's chats folder, or in a session's folder there.
// Resuming an older chat copies it to a .jsonl file, which then stands for both.
func notChat(f history.File) bool {
	folder := filepath.Dir(f.Path)
	inChats := filepath.Base(folder) == "chats" || filepath.Base(filepath.Dir(folder)) == "chats"
	return !inChats || strings.HasSuffix(f.Path, ".json") && host.Exists(f.Path+"l")
}
