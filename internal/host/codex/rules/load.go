// Package rules reads Codex's rules for shell commands, and says whether
// one of them bears on a line.
//
// It errs in one direction: a rule counts wherever it may apply, also in a
// project that Codex does not trust. Allow rules count like the others, since
// they lift the sandbox.
package rules

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Dirs says where Codex's configuration is. An empty field has none.
type Dirs struct {
	User     string   // $CODEX_HOME
	System   string   // holds requirements.toml
	Projects []string // .codex folders that may exist, the nearest first
	Profiles string   // macOS's managed preferences
}

// Locate returns the folders that apply to work in any of cwds. Which folder is
// a project's root is configurable, so every folder above them is taken: by the name
// given, by the name without links, and in a worktree's main checkout.
func Locate(cwds ...string) Dirs {
	home := system.Home()
	d := Dirs{User: cmp.Or(os.Getenv("CODEX_HOME"), host.Below(home, ".codex")), System: "/etc/codex"}
	if system.Current() == system.MacOS {
		d.Profiles = "/Library/Managed Preferences"
	}
	for _, cwd := range cwds {
		named, err := filepath.Abs(cwd)
		if err != nil {
			continue
		}
		resolved := state.Resolved(named)
		project := state.Project(resolved)
		below, _ := filepath.Rel(project, resolved)
		for _, dir := range []string{named, resolved, filepath.Join(MainCheckout(project), below)} {
			d.addUpward(dir)
		}
	}
	return d
}

func (d *Dirs) addUpward(dir string) {
	for last := ""; dir != last; last, dir = dir, filepath.Dir(dir) {
		if folder := filepath.Join(dir, ".codex"); folder != d.User && !slices.Contains(d.Projects, folder) {
			d.Projects = append(d.Projects, folder)
		}
	}
}

// MainCheckout returns the checkout from which a git worktree was made, and for any other project itself.
func MainCheckout(project string) string {
	data, _ := host.ReadFile(filepath.Join(project, ".git"), host.MaxConfigBytes)
	gitDir, linked := strings.CutPrefix(strings.TrimSpace(string(data)), "gitdir: ")
	if !filepath.IsAbs(gitDir) {
		gitDir = filepath.Join(project, gitDir)
	}
	worktrees := filepath.Dir(gitDir)
	if !linked || filepath.Base(worktrees) != "worktrees" {
		return project
	}
	return filepath.Dir(filepath.Dir(worktrees))
}

type source struct {
	file  string
	parse func([]byte) ([]Rule, error)
}

// Load reads the rules. Its errors are of type [*host.FileError].
func Load(d Dirs) (Rules, error) {
	sources, err := d.sources()
	if err != nil {
		return nil, err
	}
	var all Rules
	for _, src := range sources {
		data, err := host.ReadFile(src.file, host.MaxConfigBytes)
		var rules []Rule
		if len(data) > 0 {
			rules, err = src.parse(data)
		}
		if err != nil {
			return nil, &host.FileError{File: src.file, Err: err}
		}
		for _, rule := range rules {
			rule.File = src.file
			all = append(all, rule)
		}
	}
	return all, nil
}

func (d Dirs) sources() (sources []source, err error) {
	for _, folder := range append([]string{d.System, d.User}, d.Projects...) {
		if folder == "" {
			continue
		}
		dir := filepath.Join(folder, "rules")
		entries, err := os.ReadDir(dir)
		if err != nil && !host.Absent(err) {
			return nil, &host.FileError{File: dir, Err: err}
		}
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".rules" && !entry.IsDir() {
				sources = append(sources, source{filepath.Join(dir, entry.Name()), parseRules})
			}
		}
	}
	if d.System != "" {
		sources = append(sources, source{filepath.Join(d.System, "requirements.toml"), parseRequirements})
	}
	if d.User != "" {
		// The second is its name in older versions.
		for _, cache := range []string{"cloud-config-bundle-cache.json", "cloud-requirements-cache.json"} {
			sources = append(sources, source{filepath.Join(d.User, cache), parseCloudBundle})
		}
	}
	if d.Profiles != "" {
		for _, user := range []string{"", os.Getenv("USER")} {
			sources = append(sources, source{filepath.Join(d.Profiles, user, "com.openai.codex.plist"), parseProfile})
		}
	}
	return sources, nil
}

// parseCloudBundle reads Codex's copy of what a workspace's administrators
// require. Any string in it may be a requirements.toml.
func parseCloudBundle(data []byte) (rules []Rule, err error) {
	if !json.Valid(data) {
		return nil, errors.New("not valid JSON")
	}
	for tokens := json.NewDecoder(bytes.NewReader(data)); ; {
		token, err := tokens.Token()
		if err != nil {
			return rules, nil //nolint:nilerr // the text is valid, so this is its end
		}
		if text, ok := token.(string); ok && strings.Contains(text, "prefix_rules") {
			more, err := parseRequirements([]byte(text))
			if err != nil {
				return nil, err
			}
			rules = append(rules, more...)
		}
	}
}

func parseProfile(data []byte) ([]Rule, error) {
	if bytes.Contains(data, []byte("requirements_toml_base64")) {
		return nil, errors.New("rtk does not read requirements from a device profile")
	}
	return nil, nil
}
