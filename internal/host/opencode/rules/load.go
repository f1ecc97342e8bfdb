package rules

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Settings are what rtk needs of OpenCode's configuration.
type Settings struct {
	Rules
	MaxBytes int    // how much of an output it shows; 0 if that is not set
	Shell    string // the name or path of the shell that it is set to run, if any
}

// Load reads the local settings in force in dir, in the agent's order.
func (in Layout) Load(dir string) (Settings, error) {
	l := loader{Layout: in, Settings: Settings{Rules: Rules{"": nil}}}
	user, upward := in.UserDir(), in.projectFolders(dir)
	l.files(user, "config.json")
	for _, stem := range in.Stems {
		l.files(user, stem+".json", stem+".jsonc")
	}
	if path := in.Getenv("CONFIG"); path != "" {
		l.file(path)
	}
	for _, stem := range in.Stems {
		for _, dir := range slices.Backward(upward) {
			l.files(dir, stem+".json", stem+".jsonc")
		}
	}
	l.agents(user)
	for _, folder := range in.configFolders(upward) {
		l.files(folder, in.FolderFiles...)
		l.agents(folder)
	}
	l.config(in.Variable("CONFIG_CONTENT"), []byte(in.Getenv("CONFIG_CONTENT")))
	l.managed()
	for _, modes := range l.modes {
		modes()
	}
	if value := in.Getenv("PERMISSION"); value != "" {
		l.config(in.Variable("PERMISSION"), []byte(`{"permission":`+value+`}`))
	}
	unruled := []entry{{key: "bash", action: in.Unruled}}
	l.Rules[""] = append(unruled, overlay(l.tools, l.Rules[""])...)
	return l.Settings, l.err
}

// configFolders returns the folders that may hold settings and agents, apart from the user's.
func (in Layout) configFolders(upward []string) (folders []string) {
	add := func(folder string) {
		if folder != "" && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	parents := upward
	if in.SharesMainTree {
		parents = append(inMainTree(upward), upward...)
	}
	for _, parent := range append(parents, host.ConfigDir("")) {
		for _, name := range in.Folders {
			add(host.Below(parent, name))
		}
	}
	add(in.Getenv("CONFIG_DIR"))
	return folders
}

// inMainTree returns the same folders in the repository's main working tree, if they are in a linked one.
func inMainTree(upward []string) (twins []string) {
	if len(upward) == 0 {
		return nil
	}
	root := upward[len(upward)-1]
	main := host.MainCheckout(root)
	for _, dir := range upward {
		if below, err := filepath.Rel(root, dir); err == nil && main != root {
			twins = append(twins, filepath.Join(main, below))
		}
	}
	return twins
}

// projectFolders returns dir and the folders above it, as far as the root of its working tree.
func (in Layout) projectFolders(dir string) (upward []string) {
	if in.Flag("DISABLE_PROJECT_CONFIG") {
		return nil
	}
	dir, _ = filepath.Abs(dir)
	for dir = state.Resolved(dir); !slices.Contains(upward, dir); dir = filepath.Dir(dir) {
		upward = append(upward, dir)
		if host.Exists(filepath.Join(dir, ".git")) {
			break
		}
	}
	return upward
}

type loader struct {
	Layout
	Settings
	tools []entry  // from the older key "tools", which every permission overrides
	modes []func() // add the rules under the older key "mode", which override those of agents
	err   error
}

// managed reads what an administrator has set.
func (l *loader) managed() {
	folder := "/etc/" + l.Name
	if system.Current() == system.MacOS {
		folder = "/Library/Application Support/" + l.Name
	}
	if system.Current() == system.Windows {
		folder = filepath.Join(cmp.Or(os.Getenv("ProgramData"), `C:\ProgramData`), l.Name)
	}
	l.err = errors.Join(l.err, host.CheckNoProfile(host.Profiles("ai.opencode.managed")))
	l.files(cmp.Or(l.Getenv("TEST_MANAGED_CONFIG_DIR"), folder), l.FolderFiles...)
}

func (l *loader) failed(source string, err error) bool {
	if err != nil {
		l.err = errors.Join(l.err, fmt.Errorf("%s: %w", source, err))
	}
	return err != nil
}

func (l *loader) files(dir string, names ...string) {
	for _, name := range names {
		l.file(host.Below(dir, name))
	}
}

func (l *loader) file(path string) {
	if data, err := edit.Read(path); !l.failed(path, err) {
		l.config(path, data)
	}
}

func (l *loader) config(source string, data []byte) {
	doc, err := edit.ParseJSON(data, true)
	if l.failed(source, err) {
		return
	}
	config := gjson.ParseBytes(doc.Standard())
	l.add(source, "", config.Get("permission"))
	l.tools = merge(l.tools, asPermission(config.Get("tools")))
	if limit := config.Get("tool_output.max_bytes").Int(); limit > 0 {
		l.MaxBytes = int(limit)
	}
	l.Shell = cmp.Or(config.Get("shell").Str, l.Shell)
	for name, agent := range config.Get("agent").Map() {
		l.agent(source, name, agent)
	}
	for name, mode := range config.Get("mode").Map() {
		l.modes = append(l.modes, func() { l.agent(source, name, mode) })
	}
}

func (l *loader) agent(source, name string, agent gjson.Result) {
	l.add(source, name, asPermission(agent.Get("tools")))
	l.add(source, name, agent.Get("permission"))
}

// asPermission converts an object that turns tools on and off.
func asPermission(tools gjson.Result) gjson.Result {
	if !tools.IsObject() {
		return gjson.Result{}
	}
	var members []string
	tools.ForEach(func(tool, on gjson.Result) bool {
		action := `"deny"`
		if on.Bool() {
			action = `"allow"`
		}
		members = append(members, tool.Raw+":"+action)
		return true
	})
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

func (l *loader) add(source, agent string, permission gjson.Result) {
	if strings.Contains(permission.Raw, "{env:") || strings.Contains(permission.Raw, "{file:") {
		l.failed(source, errors.New("a permission holds a substitution"))
	} else if permission.Exists() {
		l.Rules[agent] = merge(l.Rules[agent], permission)
	}
}

// agents reads the front matter of the agents that are defined in Markdown.
func (l *loader) agents(folder string) {
	for _, kind := range []string{"agent", "agents", "mode", "modes"} {
		dir := host.Below(folder, kind)
		for _, path := range l.markdownFiles(dir, nil) {
			data, err := edit.Read(path)
			front, _, _ := bytes.Cut(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\n---"))
			hasRules := bytes.Contains(front, []byte("permission")) || bytes.Contains(front, []byte("tools:"))
			if l.failed(path, err) || !bytes.HasPrefix(front, []byte("---")) || !hasRules {
				continue
			}
			var fields yaml.MapSlice
			err = yaml.UnmarshalWithOptions(front, &fields, yaml.UseOrderedMap())
			if !l.failed(path, err) {
				agent := gjson.Parse(orderedJSON(fields))
				name, _ := filepath.Rel(dir, strings.TrimSuffix(path, ".md"))
				l.agent(path, cmp.Or(agent.Get("name").Str, name), agent)
			}
		}
	}
}

// markdownFiles lists those below dir. Like OpenCode it follows links, but not back to a folder above.
func (l *loader) markdownFiles(dir string, above []string) (paths []string) {
	if slices.ContainsFunc(above, func(parent string) bool { return host.SameFile(parent, dir) }) {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if host.Absent(err) || l.failed(dir, err) {
		return nil
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if strings.HasSuffix(path, ".md") && !entry.IsDir() {
			paths = append(paths, path)
		} else if !entry.Type().IsRegular() {
			paths = append(paths, l.markdownFiles(path, append(above, dir))...)
		}
	}
	return paths
}

// orderedJSON converts mappings of strings, and keeps the order of their keys.
func orderedJSON(value any) string {
	mapping, ok := value.(yaml.MapSlice)
	if value == nil {
		return "{}"
	}
	if !ok {
		return host.JSON(fmt.Sprint(value))
	}
	var members []string
	for _, item := range mapping {
		members = append(members, orderedJSON(item.Key)+":"+orderedJSON(item.Value))
	}
	return "{" + strings.Join(members, ",") + "}"
}
