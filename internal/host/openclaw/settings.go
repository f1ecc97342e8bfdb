package openclaw

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system"
)

// pathIn returns the path that a variable names, or "". OpenClaw itself expands a ~ there, to home.
func pathIn(variable, home string) string {
	return host.Expanded(strings.TrimSpace(os.Getenv(variable)), home)
}

func home() string { return cmp.Or(pathIn("OPENCLAW_HOME", system.Home()), system.Home()) }

// orEarlier returns the path of that name in dir, unless only the name from when OpenClaw was Clawdbot is there.
func orEarlier(dir, current, earlier string) string {
	if !host.Exists(host.Below(dir, current)) && host.Exists(host.Below(dir, earlier)) {
		return host.Below(dir, earlier)
	}
	return host.Below(dir, current)
}

func stateDir() string {
	return cmp.Or(pathIn("OPENCLAW_STATE_DIR", home()), orEarlier(home(), ".openclaw", ".clawdbot"))
}

func settingsPath() string {
	return cmp.Or(pathIn("OPENCLAW_CONFIG_PATH", home()), orEarlier(stateDir(), "openclaw.json", "clawdbot.json"))
}

// settings is OpenClaw's one settings file.
type settings struct {
	*edit.JSON
	path   string
	before []byte // nil if it is absent
}

func readSettings() (s settings, err error) {
	s.path = settingsPath()
	s.before, err = edit.Read(s.path)
	if err != nil {
		return s, err
	}
	s.JSON, err = edit.ParseJSON5(s.before)
	return s, s.named(err)
}

func (s settings) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

func (s settings) get(key string) gjson.Result { return gjson.GetBytes(s.Standard(), key) }

// index returns the place of a plugin in one of the lists of plugins, or -1.
func (s settings) index(list, id string) int {
	names := func(item gjson.Result) bool { return strings.EqualFold(strings.TrimSpace(item.Str), id) }
	return slices.IndexFunc(history.Elements(s.get(list)), names)
}

// allowListOmits reports an allow list that keeps a plugin out. An empty one lets every plugin in.
func (s settings) allowListOmits(id string) bool {
	return s.get(allowList+".#").Int() > 0 && s.index(allowList, id) < 0
}

// pluginsMayBeIncluded reports settings for plugins that $include may take from another file, which rtk does not read.
func (s settings) pluginsMayBeIncluded() bool {
	return s.Has("$include") || s.Has("plugins", "$include") || s.Has("plugins", "allow", "$include")
}

// codeModeIsOff reports settings that keep every model out of Code Mode. Left unset, it depends on the model.
func (s settings) codeModeIsOff() bool {
	mode := s.get("tools.codeMode")
	if mode.IsObject() {
		return !mode.Get("enabled").Exists() || mode.Get("enabled").Type == gjson.False
	}
	return mode.Type == gjson.False
}

// Keys of the settings.
const (
	allowList = "plugins.allow"
	denyList  = "plugins.deny"
	entry     = "plugins.entries." + pluginID
	enabled   = entry + ".enabled"
)
