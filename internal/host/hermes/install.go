package hermes

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

// The names by which config.yaml lists our plugin, and both of those that call
// `rtk rewrite`: upstream's and rtk-hermes.
const (
	ourPlugin      = "rtk"
	rewriterPlugin = "rtk-rewrite"
)

// A profile is the home of one of Hermes' profiles.
type profile string

func (p profile) path(names ...string) string {
	return filepath.Join(string(p), filepath.Join(names...))
}

func (p profile) configPath() string { return p.path("config.yaml") }

func (p profile) pluginPath(name string) string { return p.path("plugins", ourPlugin, name) }

// binary returns the binary that our plugin starts there, if it is there.
func (p profile) binary() string {
	source, _ := edit.Read(p.pluginPath("__init__.py"))
	_, rest, _ := bytes.Cut(source, []byte(binaryLine))
	return gjson.ParseBytes(rest).Str
}

// config returns config.yaml's bytes, which are nil if it is absent, and its content.
func (p profile) config() ([]byte, *edit.YAML, error) {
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
func (p profile) gone() bool {
	return isProfile(string(p)) && !host.Exists(string(p))
}

func (agent) Install(s host.Setup) (host.Plan, error) {
	if !s.Global && !s.Named {
		return host.Plan{}, host.ErrNoLocal
	}
	home := profile(activeHome())
	if home.gone() {
		return host.Plan{}, fmt.Errorf("the active profile %s does not exist; "+
			"choose another with `hermes profile use NAME`", home)
	}
	before, doc, err := home.config()
	if err != nil {
		return host.Plan{}, err
	}
	p := host.Plan{Receipt: host.ReceiptFor("hermes", home.configPath())}
	p.Notef("The plugin passes rtk the output of Hermes' tools. It adds the tool rtk_recall, with which the model " +
		"fetches output that was cut, and the command /rtk, which shows you what was saved.")
	if host.Exists(home.pluginPath("__init__.py")) && !p.Receipt.Stored() && home.binary() == "" {
		return host.Plan{}, fmt.Errorf("%s holds a plugin that rtk did not write; move it away first",
			home.pluginPath(""))
	}
	files := pluginFiles(s.Binary)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := p.Write(edit.Change{Path: home.pluginPath(name), After: files[name]}); err != nil {
			return host.Plan{}, err
		}
	}
	if name, _ := doc.Get("plugins", "enabled").(string); name != "" {
		p.Notef("plugins.enabled was the string %q, which Hermes ignores. It is now a list.", name)
	}
	taken, err := enable(doc)
	if err != nil {
		return host.Plan{}, fmt.Errorf("%s: %w", home.configPath(), err)
	}
	for _, r := range taken {
		p.Notef("Took %s out of plugins.%s; --uninstall puts it back.", r.Text, r.Where)
		p.Receipt.Note(r)
	}
	p.Change(edit.Change{Path: home.configPath(), Before: before, After: doc.Bytes(), Backup: true})
	for _, other := range allHomes() {
		if other != string(home) && isProfile(other) && profile(other).binary() == "" {
			p.Notef("The profile %s has its own plugins. For it, run `%s`.",
				filepath.Base(other), host.CommandWith("HERMES_HOME", other, "rtk init --agent hermes"))
		}
	}
	p.Next = append(p.Next, restartStep)
	return p, nil
}

// enable enables our plugin, and returns what it took out of the way.
func enable(doc *edit.YAML) (taken []host.Replaced, err error) {
	if err := doc.Add(ourPlugin, "plugins", "enabled"); err != nil {
		return nil, err
	}
	for _, r := range []host.Replaced{{Where: "enabled", Text: rewriterPlugin}, {Where: "disabled", Text: ourPlugin}} {
		if doc.Lists(r.Text, "plugins", r.Where) {
			taken = append(taken, r)
		}
		if err := doc.Remove(r.Text, "plugins", r.Where); err != nil {
			return nil, err
		}
	}
	return taken, nil
}

func (agent) Uninstall(s host.Setup) (host.Plan, error) {
	if !s.Global && !s.Named {
		return host.Plan{}, host.ErrNoLocal
	}
	home := profile(activeHome())
	p := host.Plan{Undo: true, Receipt: host.ReceiptFor("hermes", home.configPath())}
	if !p.Receipt.Stored() && home.binary() == "" {
		return p, nil
	}
	before, doc, err := home.config()
	if err != nil {
		return host.Plan{}, err
	}
	if before != nil {
		err = doc.Remove(ourPlugin, "plugins", "enabled")
		for _, r := range p.Receipt.Replaced {
			err = errors.Join(err, doc.Add(r.Text, "plugins", r.Where))
			p.Notef("Put %s back in plugins.%s.", r.Text, r.Where)
		}
		if err != nil {
			return host.Plan{}, fmt.Errorf("%s: %w", home.configPath(), err)
		}
		after, untouched := home.configBeforeInstall(before)
		if !untouched {
			after = doc.Bytes()
		}
		p.Change(edit.Change{Path: home.configPath(), Before: before, After: after})
	}
	tidy := func() {
		_ = os.RemoveAll(home.pluginPath("__pycache__"))
		_ = os.Remove(home.loadedPath())
		_ = os.Remove(home.pluginPath("")) // fails while it holds a file, as it should
	}
	for _, name := range slices.Sorted(maps.Keys(pluginFiles(s.Binary))) {
		if err := p.Write(edit.Change{Path: home.pluginPath(name), Then: tidy}); err != nil {
			return host.Plan{}, err
		}
	}
	return p, nil
}

// configBeforeInstall returns the install's backup, if nothing but the install
// has changed config.yaml since. That restores even the layout.
func (p profile) configBeforeInstall(now []byte) (backup []byte, ok bool) {
	backup, _ = edit.Read(p.configPath() + edit.BackupSuffix)
	doc, err := edit.ParseYAML(backup)
	if err != nil || backup == nil || doc.Lists(ourPlugin, "plugins", "enabled") {
		return nil, false
	}
	taken, err := enable(doc)
	installed := host.ReceiptFor("hermes", p.configPath())
	return backup, err == nil && bytes.Equal(doc.Bytes(), now) && len(taken) >= len(installed.Replaced)
}
