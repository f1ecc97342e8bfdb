// Package rules reads Claude Code's permission rules for shell commands
// and judges a line by them.
//
// It errs in one direction: a deny or ask rule counts wherever it may apply,
// and a line is allowed only where the rules prove it. Rules given to Claude
// Code as launch flags are not in any file, and so are not seen.
package rules

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
)

// maxFileBytes leaves room for .claude.json, which grows with use.
const maxFileBytes = 64 << 20

// Dirs says where Claude Code's settings are. An empty field has none.
type Dirs struct {
	User    string // holds the user's settings.json
	State   string // holds .claude.json, which records trusted projects
	Project string // holds the project's .claude folder
	Managed string // holds managed-settings.json
}

// Locate returns the folders that apply to a command run in cwd. The project is
// $CLAUDE_PROJECT_DIR, or else the nearest folder with a .claude in it.
func Locate(cwd string) Dirs {
	home, _ := os.UserHomeDir() // without a home there are no user settings
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	project := cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), nearestProject(cwd, home))
	user := cmp.Or(config, host.Below(home, ".claude"))
	d := Dirs{User: user, State: cmp.Or(config, home), Project: project, Managed: "/etc/claude-code"}
	if runtime.GOOS == "darwin" {
		d.Managed = "/Library/Application Support/ClaudeCode"
	}
	return d
}

func nearestProject(cwd, home string) string {
	cwd, err := filepath.Abs(cwd)
	if err != nil {
		return ""
	}
	for dir := cwd; dir != home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, ".claude")); err == nil && info.IsDir() {
			return dir
		}
	}
	return cwd
}

// Rules are the rules for shell commands in all of Claude Code's settings.
type Rules struct {
	allow, ask, deny, unsandboxed []rule

	AfterHook bool // one of the files holds rtk's PostToolUse hook
}

type settings struct {
	Permissions      struct{ Allow, Ask, Deny []string }
	Hooks            json.RawMessage
	Sandbox          struct{ ExcludedCommands []string }
	ManagedRulesOnly bool `json:"allowManagedPermissionRulesOnly"`
}

// Load reads the rules. A settings file that exists but cannot be read or parsed
// is an error that names it, since it may hold a deny rule.
func Load(d Dirs) (Rules, error) {
	var r Rules
	managedOnly := false
	for _, src := range d.sources() {
		var s settings
		if err := readJSON(src.file, &s); err != nil {
			return Rules{}, fmt.Errorf("cannot read Claude Code's permission rules in %s: %w", src.file, err)
		}
		r.AfterHook = r.AfterHook || strings.Contains(gjson.GetBytes(s.Hooks, "PostToolUse").Raw, " hook claude")
		managedOnly = managedOnly || src.managed && s.ManagedRulesOnly
		r.deny = append(r.deny, bashRules(s.Permissions.Deny, src.file)...)
		r.ask = append(r.ask, bashRules(s.Permissions.Ask, src.file)...)
		for _, pattern := range s.Sandbox.ExcludedCommands {
			r.unsandboxed = append(r.unsandboxed, rule{pattern: pattern}, rule{pattern: pattern + ":*"})
		}
		allow := bashRules(s.Permissions.Allow, src.file)
		overruled := managedOnly && !src.managed
		if len(allow) > 0 && !overruled && (!src.project || d.trusted()) {
			r.allow = append(r.allow, allow...)
		}
	}
	return r, nil
}

type source struct {
	file             string
	managed, project bool
}

// sources lists the settings files, managed ones first.
func (d Dirs) sources() (sources []source) {
	if d.Managed != "" {
		sources = append(sources, source{file: filepath.Join(d.Managed, "managed-settings.json"), managed: true})
		dropIns, _ := fs.Glob(os.DirFS(d.Managed), "managed-settings.d/*.json") // fails only on a bad pattern
		for _, name := range dropIns {
			sources = append(sources, source{file: filepath.Join(d.Managed, name), managed: true})
		}
	}
	if d.User != "" {
		sources = append(sources, source{file: filepath.Join(d.User, "settings.json")})
	}
	if d.Project != "" {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			sources = append(sources, source{file: filepath.Join(d.Project, ".claude", name), project: true})
		}
	}
	return sources
}

// trusted reports whether the user has accepted Claude Code's trust dialog for
// the project. Until then a repository cannot allow its own commands.
func (d Dirs) trusted() bool {
	var state struct {
		Projects map[string]struct {
			Trusted bool `json:"hasTrustDialogAccepted"`
		}
	}
	if d.State == "" || readJSON(filepath.Join(d.State, ".claude.json"), &state) != nil {
		return false
	}
	resolved, err := filepath.EvalSymlinks(d.Project)
	return err == nil && (state.Projects[d.Project].Trusted || state.Projects[resolved].Trusted)
}

// readJSON leaves v as it is if the file is absent or empty.
func readJSON(file string, v any) error {
	data, err := host.ReadFile(file, maxFileBytes)
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil || len(data) == 0 {
		return err
	}
	return json.Unmarshal(data, v)
}
