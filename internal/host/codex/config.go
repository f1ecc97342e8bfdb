package codex

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/rules"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/state"
)

// A configFile is what matters to rtk in a config.toml or requirements.toml.
type configFile struct {
	path string

	OutputTokens int  `toml:"tool_output_token_limit"`
	ManagedOnly  bool `toml:"allow_managed_hooks_only"`
	Features     map[string]any
	Projects     map[string]struct {
		Trust string `toml:"trust_level"`
	}
	Environment struct{ Set map[string]string } `toml:"shell_environment_policy"`
	Hooks       struct {
		State      map[string]hookState
		PreToolUse []struct {
			Matcher string
			Hooks   []struct{ Command string }
		}
	}
}

type hookState struct {
	Enabled *bool
	Hash    string `toml:"trusted_hash"`
}

// hooksFeature returns the key that turns hooks on or off, if the file has one.
func (c configFile) hooksFeature() (key string, on bool) {
	for _, key := range []string{"hooks", "codex_hooks"} {
		if on, ok := c.Features[key].(bool); ok {
			return key, on
		}
	}
	return "", false
}

// trustOf returns the user's decision on a folder: its own, or else that on its repository, which a worktree shares.
func (c configFile) trustOf(dir string) string {
	project := state.Project(dir)
	for _, folder := range []string{dir, project, rules.MainCheckout(project)} {
		resolved, _ := filepath.EvalSymlinks(folder)
		if trust := cmp.Or(c.Projects[folder].Trust, c.Projects[resolved].Trust); trust != "" {
			return trust
		}
	}
	return ""
}

// trustedFolders returns the .codex folders that count for a session in dir, from the project's root down.
func (c configFile) trustedFolders(dir string) (folders []string) {
	dir, _ = filepath.Abs(dir)
	dir = state.Resolved(dir)
	for root, last := state.Project(dir), ""; last != root && last != dir; last, dir = dir, filepath.Dir(dir) {
		folder := filepath.Join(dir, ".codex")
		if host.Exists(folder) && !host.SameFile(folder, userDir()) && c.trustOf(dir) == "trusted" {
			folders = append(folders, folder)
		}
	}
	slices.Reverse(folders)
	return folders
}

// layersWith returns the configuration files of a session in dir that mention key. A later one overrides
// an earlier one. Most users have no such file, and are spared the parsing.
func layersWith(key, dir string) (layers []configFile) {
	dirs, user := rules.Locate(dir), filepath.Join(userDir(), "config.toml")
	read := func(dir, name string) (config configFile, ok bool) {
		data, _ := host.ReadFile(filepath.Join(dir, name), host.MaxConfigBytes)
		ok = bytes.Contains(data, []byte(key)) && host.DecodeTOML(data, &config) == nil
		return config, ok
	}
	add := func(dir, name string) {
		if config, ok := read(dir, name); ok {
			layers = append(layers, config)
		}
	}
	mentionsKey := func(folder string) bool {
		_, ok := read(folder, "config.toml")
		return ok
	}
	add(dirs.System, "config.toml")
	add(userDir(), "config.toml")
	if slices.ContainsFunc(dirs.Projects, mentionsKey) {
		var config configFile
		_, _ = host.ReadTOML(user, &config) // Codex does not start with a file that it cannot parse
		for _, folder := range config.trustedFolders(dir) {
			add(folder, "config.toml")
		}
	}
	add(dirs.System, "managed_config.toml")
	return layers
}

// configuredTokens returns the tool_output_token_limit of a session in dir, or 0.
func configuredTokens(dir string) (tokens int) {
	for _, layer := range layersWith("tool_output_token_limit", dir) {
		tokens = cmp.Or(layer.OutputTokens, tokens)
	}
	return tokens
}

// commandsTemp returns the TMPDIR that the commands of a session in dir are given, or "".
func commandsTemp(dir string) string {
	temp := os.Getenv("TMPDIR")
	for _, layer := range layersWith("TMPDIR", dir) {
		temp = cmp.Or(layer.Environment.Set["TMPDIR"], temp)
	}
	return temp
}

// stateOf returns what the user has decided of a hook. Codex knows it by its file and position.
func (c configFile) stateOf(file string, e setup.Entry) hookState {
	resolved, _ := filepath.EvalSymlinks(filepath.Dir(file))
	position := fmt.Sprintf(":pre_tool_use:%d:%d", e.Group, e.Index)
	if decided, ok := c.Hooks.State[filepath.Join(resolved, filepath.Base(file))+position]; ok {
		return decided
	}
	return c.Hooks.State[file+position]
}

// fingerprint is the fingerprint by which Codex notices that a trusted hook has changed.
func fingerprint(e setup.Entry, matcher gjson.Result) string {
	hook := map[string]any{"type": "command", "command": e.Command, "async": e.Raw.Get("async").Bool(), "timeout": 600}
	for _, key := range []string{"timeout", "statusMessage", "additionalContextLimit"} {
		if value := e.Raw.Get(key).Value(); value != nil {
			hook[key] = value
		}
	}
	identity := map[string]any{"event_name": "pre_tool_use", "hooks": []any{hook}}
	if matcher.Type == gjson.String {
		identity["matcher"] = matcher.Str
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(host.JSON(identity))))
}
