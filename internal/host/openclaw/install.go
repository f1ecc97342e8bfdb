package openclaw

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/tsplugin"
)

const pluginID = "rtk"

func plugin() tsplugin.Plugin {
	return tsplugin.Plugin{Agent: name, Home: stateDir(), Folders: []string{filepath.Join("extensions", pluginID)}}
}

// A manifest is a file beside the plugin's code, without which OpenClaw does not load it.
type manifest struct{ name, text string }

func (m manifest) path() string { return filepath.Join(filepath.Dir(plugin().Path()), m.name) }

var manifests = []manifest{
	{"package.json", `{
  "name": "rtk",
  "private": true,
  "type": "module",
  "openclaw": { "extensions": ["./` + tsplugin.FileName + `"] }
}
`},
	{"openclaw.plugin.json", `{
  "id": "` + pluginID + `",
  "name": "rtk",
  "description": "Shows the model the same command output in fewer tokens. Written by rtk init.",
  "activation": { "onStartup": true },
  "contracts": { "agentToolResultMiddleware": ["openclaw"] },
  "configSchema": { "type": "object", "additionalProperties": false }
}
`},
}

// parents are the keys that enabling the plugin may create, innermost first.
var parents = []string{"plugins.entries", "plugins"}

// wholeFile says in a receipt that the settings file was there before.
const wholeFile = "settings"

func (agent) Install(s host.Setup) (host.Plan, error) {
	plan, err := plugin().Install(s)
	if err != nil {
		return host.Plan{}, err
	}
	for _, m := range manifests {
		if host.Exists(m.path()) && !host.Exists(plugin().Path()) && !m.isIntact() {
			return host.Plan{}, fmt.Errorf("%s is another plugin's; rename its folder, and run this again", m.path())
		}
		if err := plan.Write(edit.Change{Path: m.path(), After: []byte(m.text)}); err != nil {
			return host.Plan{}, err
		}
	}
	config, err := readSettings()
	if err != nil {
		return host.Plan{}, err
	}
	if err := config.enable(plan.Receipt); err != nil {
		return host.Plan{}, config.named(err)
	}
	plan.Change(edit.Change{Path: config.path, Before: config.before, After: config.Bytes(), Backup: true})
	plan.Next, plan.Restart = config.nextSteps(), false
	return plan, nil
}

func (m manifest) isIntact() bool {
	text, _ := edit.Read(m.path())
	return bytes.Equal(text, []byte(m.text))
}

// enable turns the plugin on by name, since OpenClaw shows results to no other.
func (s settings) enable(receipt *host.Receipt) error {
	if !receipt.Stored() && s.before != nil {
		absent := func(key string) bool { return !s.get(key).Exists() }
		receipt.Existed = append(slices.DeleteFunc(slices.Clone(parents), absent), wholeFile)
	}
	if s.allowListOmits(pluginID) {
		if err := s.Append(pluginID, edit.Path(allowList)...); err != nil {
			return err
		}
	}
	return s.Set(true, edit.Path(enabled)...)
}

func (s settings) nextSteps() (next []string) {
	if cause, remedy := s.whyOff(pluginID); cause != "" {
		next = append(next, cause+" "+remedy)
	}
	if s.pluginsMayBeIncluded() {
		next = append(next, `If a file that $include names has the list plugins.allow, add "rtk" to it.`)
	}
	if !s.codeModeIsOff() {
		next = append(next, "With some models OpenClaw uses Code Mode, in which rtk saves nothing. "+turnOffCodeMode)
	}
	if s.loadsUpstream() {
		next = append(next, bothPlugins+" "+disableUpstream)
	}
	return append(next, "Restart OpenClaw with `openclaw gateway restart`.")
}

func (agent) Uninstall(s host.Setup) (host.Plan, error) {
	plan, err := plugin().Uninstall(s)
	if err != nil {
		return host.Plan{}, err
	}
	if len(plan.Changes) == 0 && !plan.Receipt.Stored() {
		return plan, nil // a plugin of that name is not ours
	}
	for _, m := range manifests {
		removeFolder := func() { _ = os.Remove(filepath.Dir(m.path())) } // which fails unless it is empty
		if err := plan.Write(edit.Change{Path: m.path(), Then: removeFolder}); err != nil {
			return host.Plan{}, err
		}
	}
	config, err := readSettings()
	if err != nil {
		return host.Plan{}, err
	}
	after, err := config.withoutPlugin(plan.Receipt)
	if err != nil {
		return host.Plan{}, config.named(err)
	}
	plan.Change(edit.Change{Path: config.path, Before: config.before, After: after})
	return plan, nil
}

// withoutPlugin returns the file without what enable added, or nil if that was the whole of it.
func (s settings) withoutPlugin(receipt *host.Receipt) ([]byte, error) {
	errs := []error{s.Remove(edit.Path(entry)...)}
	// An allow list that lost its only name would let every plugin in.
	if i := s.index(allowList, pluginID); i >= 0 && s.get(allowList+".#").Int() > 1 {
		errs = append(errs, s.Remove(append(edit.Path(allowList), i)...))
	}
	for _, key := range parents {
		if s.get(key).Raw == "{}" && !slices.Contains(receipt.Existed, key) {
			errs = append(errs, s.Remove(edit.Path(key)...))
		}
	}
	if string(bytes.TrimSpace(s.Bytes())) == "{}" && !slices.Contains(receipt.Existed, wholeFile) {
		return nil, errors.Join(errs...)
	}
	return s.Bytes(), errors.Join(errs...)
}
