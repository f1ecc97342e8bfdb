package codex

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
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
	Hooks struct {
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

func (c configFile) trusts(project string) bool {
	resolved, _ := filepath.EvalSymlinks(project)
	return c.Projects[project].Trust == "trusted" || c.Projects[resolved].Trust == "trusted"
}

// stateOf returns what the user has decided of a hook. Codex knows it by its file and position.
func (c configFile) stateOf(file string, e setup.Entry) hookState {
	resolved, _ := filepath.EvalSymlinks(filepath.Dir(file))
	position := fmt.Sprintf(":pre_tool_use:%d:%d", e.Group, e.Index)
	if state, ok := c.Hooks.State[filepath.Join(resolved, filepath.Base(file))+position]; ok {
		return state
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
