package host

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/internal/edit"
)

// The names by which config.yaml lists our plugin, and both of those that call
// `rtk rewrite`: upstream's and rtk-hermes.
const (
	hermesOurs     = "rtk"
	hermesRewriter = "rtk-rewrite"
)

func (hermes) Detected() bool { return present(hermesRoot(), "hermes") }

// A hermesProfile is the home of one of Hermes' profiles.
type hermesProfile string

func (p hermesProfile) path(names ...string) string {
	return filepath.Join(string(p), filepath.Join(names...))
}

func (p hermesProfile) configPath() string { return p.path("config.yaml") }

func (p hermesProfile) pluginPath(name string) string { return p.path("plugins", hermesOurs, name) }

// binary returns the binary that our plugin starts there, if it is there.
func (p hermesProfile) binary() string {
	source, _ := edit.Read(p.pluginPath("__init__.py"))
	return hermesPluginBinary(source)
}

// config returns config.yaml's bytes, which are nil if it is absent, and its content.
func (p hermesProfile) config() ([]byte, *edit.YAML, error) {
	if p == "" {
		return nil, nil, errors.New("neither HOME nor HERMES_HOME is set")
	}
	data, err := edit.Read(p.configPath())
	if err != nil {
		return nil, nil, err
	}
	doc, err := edit.ParseYAML(data)
	if err != nil {
		return data, nil, fmt.Errorf("%s: %w", p.configPath(), err)
	}
	return data, doc, nil
}

// gone reports a named profile that does not exist, with which Hermes refuses to start.
func (p hermesProfile) gone() bool {
	_, err := os.Stat(string(p))
	return err != nil && isHermesProfile(string(p))
}

func (hermes) Install(s Setup) (Plan, error) {
	if !s.Global && !s.Named {
		return Plan{}, ErrNoLocal
	}
	home := hermesProfile(hermesHome())
	if home.gone() {
		return Plan{}, fmt.Errorf("the active profile %s does not exist; choose another with `hermes profile use NAME`", home)
	}
	before, doc, err := home.config()
	if err != nil {
		return Plan{}, err
	}
	var p Plan
	var known bool
	p.receipt, known = receiptFor("hermes", home.configPath())
	if _, err := os.Stat(home.pluginPath("__init__.py")); err == nil && !known && home.binary() == "" {
		return Plan{}, fmt.Errorf("%s holds a plugin that rtk did not write; move it away first", home.pluginPath(""))
	}
	files := hermesPluginFiles(s.Binary)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		old, err := edit.Read(home.pluginPath(name))
		if err != nil {
			return Plan{}, err
		}
		p.change(edit.Change{Path: home.pluginPath(name), Before: old, After: files[name]})
	}
	if name, _ := doc.Get("plugins", "enabled").(string); name != "" {
		p.Notes = append(p.Notes, fmt.Sprintf("plugins.enabled was the string %q, which Hermes ignores. It is now a list.", name))
	}
	taken, err := enableInHermes(doc)
	if err != nil {
		return Plan{}, fmt.Errorf("%s: %w", home.configPath(), err)
	}
	for _, r := range taken {
		p.Notes = append(p.Notes, fmt.Sprintf("Took %s out of plugins.%s; --uninstall puts it back.", r.Text, r.Where))
		if !slices.Contains(p.receipt.Replaced, r) {
			p.receipt.Replaced = append(p.receipt.Replaced, r)
		}
	}
	p.change(edit.Change{Path: home.configPath(), Before: before, After: doc.Bytes(), Backup: true})
	p.Notes = slices.Insert(p.Notes, 0, "The plugin rtk is enabled, with the tool rtk_recall and the command /rtk.")
	for _, other := range hermesProfiles() {
		if other != string(home) && isHermesProfile(other) && hermesProfile(other).binary() == "" {
			p.Notes = append(p.Notes, fmt.Sprintf("The profile %s has its own plugins. For it, run `HERMES_HOME=%s rtk init --agent hermes`.",
				filepath.Base(other), shellQuote(other)))
		}
	}
	p.Next = append(p.Next, "Restart Hermes, and its gateway if you run one.")
	return p, nil
}

// enableInHermes enables our plugin, and returns what it took out of the way.
func enableInHermes(doc *edit.YAML) (taken []replaced, err error) {
	if err := doc.Add(hermesOurs, "plugins", "enabled"); err != nil {
		return nil, err
	}
	for _, r := range []replaced{{Where: "enabled", Text: hermesRewriter}, {Where: "disabled", Text: hermesOurs}} {
		if doc.Lists(r.Text, "plugins", r.Where) {
			taken = append(taken, r)
		}
		if err := doc.Remove(r.Text, "plugins", r.Where); err != nil {
			return nil, err
		}
	}
	return taken, nil
}

func (hermes) Uninstall(s Setup) (Plan, error) {
	if !s.Global && !s.Named {
		return Plan{}, ErrNoLocal
	}
	home := hermesProfile(hermesHome())
	p := Plan{undo: true}
	var known bool
	p.receipt, known = receiptFor("hermes", home.configPath())
	if !known && home.binary() == "" {
		return p, nil
	}
	before, doc, err := home.config()
	if err != nil {
		return Plan{}, err
	}
	if before != nil {
		err = doc.Remove(hermesOurs, "plugins", "enabled")
		for _, r := range p.receipt.Replaced {
			err = errors.Join(err, doc.Add(r.Text, "plugins", r.Where))
			p.Notes = append(p.Notes, fmt.Sprintf("Put %s back in plugins.%s.", r.Text, r.Where))
		}
		if err != nil {
			return Plan{}, fmt.Errorf("%s: %w", home.configPath(), err)
		}
		after, untouched := home.configBeforeInstall(before)
		if !untouched {
			after = doc.Bytes()
		}
		p.change(edit.Change{Path: home.configPath(), Before: before, After: after})
	}
	for _, name := range slices.Sorted(maps.Keys(hermesPluginFiles(s.Binary))) {
		old, err := edit.Read(home.pluginPath(name))
		if err != nil {
			return Plan{}, err
		}
		p.change(edit.Change{Path: home.pluginPath(name), Before: old, Then: func() {
			_ = os.RemoveAll(home.pluginPath("__pycache__"))
			_ = os.Remove(home.pluginPath("")) // fails while it holds a file, as it should
		}})
	}
	return p, nil
}

// configBeforeInstall returns the install's backup, if nothing but the install
// has changed config.yaml since. That restores even the layout.
func (p hermesProfile) configBeforeInstall(now []byte) (backup []byte, ok bool) {
	backup, _ = edit.Read(p.configPath() + edit.BackupSuffix)
	doc, err := edit.ParseYAML(backup)
	if err != nil || backup == nil || doc.Lists(hermesOurs, "plugins", "enabled") {
		return nil, false
	}
	taken, err := enableInHermes(doc)
	installed, _ := receiptFor("hermes", p.configPath())
	return backup, err == nil && bytes.Equal(doc.Bytes(), now) && len(taken) >= len(installed.Replaced)
}
