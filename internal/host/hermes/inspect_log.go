package hermes

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

const logTail = 1 << 20

// A start is what agent.log says of Hermes' latest start.
type start struct {
	started  time.Time
	safeMode bool
	unparsed bool      // Hermes' own parser refused config.yaml
	failed   string    // why the plugin did not load
	raised   string    // what its callback last raised
	lastCall time.Time // of the terminal tool
}

// checkLog names the causes that only Hermes' log shows.
func (x *exam) checkLog() {
	path, plugin := x.home.path("logs", "agent.log"), ourPlugin
	if x.Hooks[0].Upstream {
		plugin = rewriterPlugin
	}
	source, _ := edit.Read(x.home.path("plugins", plugin, "__init__.py"))
	run := latestStart(tailOf(path), plugin, func(hook, callback string) bool {
		if source == nil { // rtk-hermes
			return hook == "pre_tool_call" && callback == "_pre_tool_call"
		}
		return bytes.Contains(source, []byte(hook)) && x.home.soleDefiner(callback) == plugin
	})
	installed := host.ReceiptFor("hermes", x.home.configPath())
	switch {
	case run.started.Before(installed.Time):
		if !run.started.IsZero() && run.lastCall.After(installed.Time) {
			const cause = "Hermes has run commands since `rtk init`, but has not loaded its plugins since %s."
			x.Add("not-restarted", path, fmt.Sprintf(cause, run.started.Format(time.DateTime)),
				restartStep).Warning = true
		}
	case run.safeMode && !slices.ContainsFunc(x.Faults, func(f hookcheck.Fault) bool { return f.Code == "safe-mode" }):
		x.Add("safe-mode", path, "Hermes last started in safe mode, which loads no plugins.",
			"Restart it without --safe-mode and HERMES_SAFE_MODE.").Warning = true
	case run.unparsed:
		x.Add("unparsable-settings", x.home.configPath(),
			"Hermes could not parse this file when it last started, and so enabled no plugin.",
			"Correct the line that "+path+" names, and restart Hermes.")
	case run.failed != "":
		x.Add("plugin-failed", path,
			fmt.Sprintf("Hermes could not load the plugin %s: %.200q.", plugin, run.failed), initStep)
	case run.raised != "":
		x.Add("callback-raised", path,
			fmt.Sprintf("The plugin %s failed with %.200q, so Hermes went on without it.",
				plugin, run.raised), initStep)
	}
}

// soleDefiner returns the plugin that defines a function, unless several do.
func (p profile) soleDefiner(function string) (plugin string) {
	entries, _ := os.ReadDir(p.path("plugins"))
	for _, entry := range entries {
		source, _ := edit.Read(p.path("plugins", entry.Name(), "__init__.py"))
		if bytes.Contains(source, []byte("def "+function+"(")) {
			if plugin != "" {
				return ""
			}
			plugin = entry.Name()
		}
	}
	return plugin
}

// latestStart reads a log. owns reports whether a hook's callback is the
// plugin's, since the log names only the function.
func latestStart(log, plugin string, owns func(hook, callback string) bool) (run start) {
	const stamp = "2006-01-02 15:04:05,000"
	failed, unparsed := "", false // a failure is logged before the start that it belongs to
	for line := range strings.Lines(log) {
		at, err := time.ParseInLocation(stamp, line[:min(len(line), len(stamp))], time.Local)
		if err != nil {
			continue
		}
		_, message, _ := strings.Cut(strings.TrimSpace(line), ": ")
		safeMode := strings.HasPrefix(message, "HERMES_SAFE_MODE=1")
		if why, ok := strings.CutPrefix(message, "Failed to load plugin '"+plugin+"': "); ok {
			failed = why
		}
		switch {
		case safeMode, strings.HasPrefix(message, "Plugin discovery complete"):
			run = start{started: at, safeMode: safeMode, failed: failed, unparsed: unparsed}
			failed, unparsed = "", false
		case strings.HasPrefix(message, "Failed to parse ") && strings.Contains(message, "config.yaml: "):
			unparsed = true
		case message == "Plugin '"+plugin+"' has no register() function":
			failed = "no register() function"
		case strings.HasPrefix(message, "tool terminal completed"):
			run.lastCall = at
		case strings.HasPrefix(message, "Hook '"):
			who, what, _ := strings.Cut(strings.TrimPrefix(message, "Hook '"), " raised:")
			if hook, callback, _ := strings.Cut(who, "' callback "); owns(hook, callback) {
				run.raised = strings.TrimSpace(what)
			}
		}
	}
	return run
}

// tailOf returns the end of a log, or nothing if it cannot be read.
func tailOf(path string) string {
	f, err := host.OpenRegular(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	_, _ = f.Seek(-logTail, io.SeekEnd) // fails in a shorter file, which is read whole
	data, _ := io.ReadAll(io.LimitReader(f, logTail))
	return string(data)
}
