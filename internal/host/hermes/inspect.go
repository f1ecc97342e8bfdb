package hermes

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

const (
	initStep    = "Run `rtk init --agent hermes`, and restart Hermes."
	restartStep = "Restart Hermes, and its gateway if you run one."
)

// An exam collects what is wrong in one profile.
type exam struct {
	host.Inspection
	home   profile
	config *edit.YAML
}

func (agent) Inspect(string) host.Inspection {
	x := exam{home: profile(activeHome())}
	if x.home == "" {
		return x.Inspection
	}
	file := x.home.configPath()
	binary := x.home.binary()
	if binary != "" {
		x.Hooks = append(x.Hooks, host.Installed{File: file, Binary: binary, Probe: probeOf(binary)})
	}
	installed := host.ReceiptFor("hermes", file).Stored() || binary != ""
	_, config, err := x.home.config()
	if err != nil {
		x.Add("unparsable-settings", file,
			fmt.Sprintf("Hermes enables no plugin from a file that it cannot parse: %v.", err),
			"Correct that line.").Warning = !installed
		return x.Inspection
	}
	x.config = config
	x.ViaRewrite = x.loads(rewriterPlugin)
	switch {
	case installed || x.config.Lists(ourPlugin, "plugins", "enabled"):
		x.checkEnabled(ourPlugin)
		x.checkFiles(binary)
		x.checkEarlierPlugins()
		if x.ViaRewrite {
			x.Add("both-plugins", file,
				"Two plugins are enabled: rtk, and the older rtk-rewrite. That one changes each command first, "+
					"so Hermes decides what to approve and what to redact by the changed command.",
				initStep).Stage = hookcheck.Rewritten
		}
	case x.ViaRewrite:
		x.Hooks = append(x.Hooks, host.Installed{File: file, Upstream: true})
		x.checkRewriter()
	case x.meantToLoad(rewriterPlugin):
		x.checkEnabled(rewriterPlugin)
	default:
		x.checkOtherProfiles()
	}
	x.checkShellHooks()
	if len(x.Hooks) > 0 {
		x.checkModes()
		x.checkLog()
		x.NotLoaded(file,
			"Hermes ran without the plugin: it was started before `rtk init`, with --safe-mode, "+
				"or with another profile (-p) or HERMES_HOME than this shell's.",
			"Restart Hermes and its gateway, and look for the plugin in `hermes plugins list`.")
	}
	return x.Inspection
}

func (x *exam) loads(name string) bool {
	return x.config.Lists(name, "plugins", "enabled") && !x.config.Lists(name, "plugins", "disabled")
}

// meantToLoad reports whether someone has tried to set up a plugin.
func (x *exam) meantToLoad(name string) bool {
	listed := strings.Contains(fmt.Sprint(x.config.Get("plugins", "enabled")), name)
	return listed || host.Exists(x.home.path("plugins", name))
}

func (x *exam) checkEnabled(name string) {
	file, enabled := x.home.configPath(), x.config.Get("plugins", "enabled")
	switch _, isList := enabled.([]any); {
	case enabled != nil && !isList:
		x.Add("enabled-not-a-list", file,
			"plugins.enabled is not a list, so Hermes ignores it without a warning and enables no plugin.",
			"Write it as `enabled: ["+name+"]`, with any other plugins, and restart Hermes.")
	case x.config.Lists(name, "plugins", "disabled"):
		x.Add("plugin-disabled", file, name+" is in plugins.disabled, which overrides plugins.enabled.", initStep)
	case !x.loads(name):
		x.Add("not-enabled", file, name+" is not in plugins.enabled, so Hermes skips it without a warning.", initStep)
	}
}

func (x *exam) checkFiles(binary string) {
	if !host.Exists(x.home.pluginPath("")) {
		x.Add("hook-removed", x.home.pluginPath(""), "The plugin's folder is gone.", initStep)
		return
	}
	files := pluginFiles(binary)
	if isEarlierPlugin(x.home.pluginPath("__init__.py"), binary) {
		delete(files, "__init__.py")
		delete(files, "shapes.py")
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := x.home.pluginPath(name)
		switch data, _ := edit.Read(path); {
		case data == nil:
			x.Add("plugin-incomplete", path,
				"The plugin has no readable "+name+", so Hermes does not load it.", initStep)
		case !bytes.Equal(data, files[name]) && (binary != "" || name == "__init__.py"):
			x.Add("plugin-outdated", path, "The plugin's "+name+" was edited, or written by another version of rtk.",
				initStep).Warning = binary != ""
		}
	}
}

// checkEarlierPlugins looks for a transform that outranks ours. Hermes loads the
// user's plugins in the order of their folders, and takes the first answer.
func (x *exam) checkEarlierPlugins() {
	entries, _ := os.ReadDir(x.home.path("plugins"))
	for _, entry := range entries {
		if entry.Name() >= ourPlugin {
			return
		}
		dir, name := x.home.path("plugins", entry.Name()), entry.Name()
		manifest, _ := edit.Read(filepath.Join(dir, "plugin.yaml"))
		if doc, err := edit.ParseYAML(manifest); err == nil && !x.loads(name) {
			name, _ = doc.Get("name").(string)
		}
		source, _ := edit.Read(filepath.Join(dir, "__init__.py"))
		if x.loads(name) && bytes.Contains(slices.Concat(manifest, source), []byte("transform_tool_result")) {
			x.Warn(hookcheck.Delivered, "competing-hook", dir,
				fmt.Sprintf("The plugin %q loads before rtk and transforms tool results too. "+
					"Whenever it returns one, Hermes discards rtk's.", name),
				fmt.Sprintf("Run `hermes plugins disable %s`, "+
					"or make it return None for results that it does not change.", host.ShellQuote(name)))
		}
	}
}

func (x *exam) checkOtherProfiles() {
	active := filepath.Join(rootDir(), "active_profile")
	if x.home.gone() {
		x.Add("profile-missing", active, fmt.Sprintf("The active profile %s does not exist.", x.home),
			"Choose another with `hermes profile use NAME`.")
		return
	}
	for _, home := range allHomes() {
		other := profile(home)
		_, doc, err := other.config()
		if other.binary() != "" || err == nil && doc.Lists(rewriterPlugin, "plugins", "enabled") {
			x.Add("wrong-profile", x.home.configPath(),
				fmt.Sprintf("The plugin is in %s, but active_profile or HERMES_HOME selects %s, "+
					"which has its own plugins.", other, x.home), initStep)
			return
		}
	}
}

func (x *exam) checkShellHooks() {
	for _, event := range []string{"pre_tool_call", "transform_terminal_output", "transform_tool_result"} {
		if strings.Contains(fmt.Sprint(x.config.Get("hooks", event)), "rtk") {
			x.Add("shell-hook", x.home.configPath(),
				"hooks."+event+" calls rtk. Hermes runs such a shell hook, "+
					"but up to Hermes 0.19 it can change neither the command nor its output.",
				"Remove it, and use the plugin that `rtk init --agent hermes` installs.").Warning = len(x.Hooks) > 0
		}
	}
}

// checkModes looks for the ways of running Hermes in which no plugin sees a call.
func (x *exam) checkModes() {
	value, file := x.variable("HERMES_SAFE_MODE")
	if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value)) {
		x.Add("safe-mode", file, "HERMES_SAFE_MODE is set, so Hermes 0.17 and later load no plugins.",
			"Unset it, and restart Hermes.")
	}
	const codexRuntime = "codex_app_server"
	openAI := slices.Contains([]string{"", "auto", "openai", "openai-codex"}, x.setting("model", "provider"))
	byRuntime := openAI && x.setting("model", "openai_runtime") == codexRuntime
	if byRuntime || x.setting("model", "api_mode") == codexRuntime {
		x.Add("codex-runtime", x.home.configPath(),
			"The model is set to codex_app_server, so Codex runs the tools and no Hermes plugin sees them.",
			"Remove that setting, or run `rtk init -g --agent codex`.")
	}
}

func (x *exam) setting(path ...string) string {
	value, _ := x.config.Get(path...).(string)
	return strings.ToLower(strings.TrimSpace(value))
}

// variable returns what Hermes would see, and the file that sets it, if one does.
func (x *exam) variable(name string) (value, file string) {
	data, _ := edit.Read(x.home.path(".env"))
	for line := range strings.Lines(string(data)) {
		key, rest, ok := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if ok && strings.TrimSpace(key) == name {
			rest, _, _ = strings.Cut(rest, " #")
			value, file = strings.Trim(rest, ` "'`), x.home.path(".env")
		}
	}
	if file == "" {
		value = strings.TrimSpace(os.Getenv(name))
	}
	return value, file
}
