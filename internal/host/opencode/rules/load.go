package rules

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
)

// Load reads the rules in force in dir, in OpenCode's order. user is its config folder.
func Load(user, dir string) (Rules, error) {
	l := loader{rules: Rules{"": nil}}
	l.file(filepath.Join(user, "config.json"))
	l.folder(user)
	if path := os.Getenv("OPENCODE_CONFIG"); path != "" {
		l.file(path)
	}
	dir, _ = filepath.Abs(dir)
	var upward, folders []string
	for root := state.Project(dir); !slices.Contains(upward, dir); dir = filepath.Dir(dir) {
		upward, folders = append(upward, dir), append(folders, filepath.Join(dir, ".opencode"))
		if dir == root && host.Exists(filepath.Join(dir, ".git")) {
			break
		}
	}
	for _, dir := range slices.Backward(upward) {
		l.folder(dir)
	}
	l.agents(user)
	folders = append(folders, filepath.Join(os.Getenv("HOME"), ".opencode"), os.Getenv("OPENCODE_CONFIG_DIR"))
	for _, folder := range folders {
		if folder != "" {
			l.folder(folder)
			l.agents(folder)
		}
	}
	l.config("OPENCODE_CONFIG_CONTENT", []byte(os.Getenv("OPENCODE_CONFIG_CONTENT")))
	if runtime.GOOS == "darwin" {
		l.folder("/Library/Application Support/opencode")
	} else {
		l.folder("/etc/opencode")
	}
	if value := os.Getenv("OPENCODE_PERMISSION"); value != "" {
		l.config("OPENCODE_PERMISSION", []byte(`{"permission":`+value+`}`))
	}
	return l.rules, l.err
}

type loader struct {
	rules Rules
	err   error
}

func (l *loader) failed(source string, err error) bool {
	if err != nil {
		l.err = errors.Join(l.err, fmt.Errorf("%s: %w", source, err))
	}
	return err != nil
}

func (l *loader) folder(dir string) {
	l.file(filepath.Join(dir, "opencode.json"))
	l.file(filepath.Join(dir, "opencode.jsonc"))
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
	for _, key := range []string{"agent", "mode"} {
		for name, agent := range config.Get(key).Map() {
			l.add(source, name, agent.Get("permission"))
		}
	}
}

func (l *loader) add(source, agent string, permission gjson.Result) {
	if strings.Contains(permission.Raw, "{env:") || strings.Contains(permission.Raw, "{file:") {
		l.failed(source, errors.New("a permission holds a substitution"))
	} else if permission.Exists() {
		l.rules[agent] = merge(l.rules[agent], permission)
	}
}

// agents reads the front matter of the agents that are defined in Markdown.
func (l *loader) agents(folder string) {
	for _, kind := range []string{"agent", "agents", "mode", "modes"} {
		dir := filepath.Join(folder, kind)
		for _, f := range history.Find(dir, ".md") {
			data, err := edit.Read(f.Path)
			front, _, _ := bytes.Cut(data, []byte("\n---"))
			hasPermission := bytes.HasPrefix(front, []byte("---")) && bytes.Contains(front, []byte("permission"))
			if l.failed(f.Path, err) || !hasPermission {
				continue
			}
			var agent struct{ Permission any }
			err = yaml.UnmarshalWithOptions(front, &agent, yaml.UseOrderedMap())
			if !l.failed(f.Path, err) && agent.Permission != nil {
				name, _ := filepath.Rel(dir, strings.TrimSuffix(f.Path, ".md"))
				l.add(f.Path, name, gjson.Parse(orderedJSON(agent.Permission)))
			}
		}
	}
}

// orderedJSON converts mappings of strings, and keeps the order of their keys.
func orderedJSON(value any) string {
	mapping, ok := value.(yaml.MapSlice)
	if !ok {
		return host.JSON(fmt.Sprint(value))
	}
	var members []string
	for _, item := range mapping {
		members = append(members, orderedJSON(item.Key)+":"+orderedJSON(item.Value))
	}
	return "{" + strings.Join(members, ",") + "}"
}
