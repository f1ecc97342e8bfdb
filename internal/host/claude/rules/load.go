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
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// maxFileBytes leaves room for .claude.json, which grows with use.
const maxFileBytes = 64 << 20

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
	// Either names a program whose output is the managed settings.
	PolicyHelper, PolicyHelpers any
}

// Load reads the rules. A source that exists but cannot be read or parsed is an
// error that wraps a [host.FileError], since it may hold a deny rule.
func Load(d Dirs) (Rules, error) {
	files, err := d.read()
	if err != nil {
		return Rules{}, fmt.Errorf("cannot read Claude Code's permission rules in %w", err)
	}
	managedOnly := slices.ContainsFunc(files, func(f settingsFile) bool { return f.Managed && f.ManagedRulesOnly })
	// Settings from a server take the place of the managed files.
	fromServer := slices.ContainsFunc(files, func(f settingsFile) bool { return filepath.Base(f.File) == serverCache })
	var r Rules
	for _, f := range files {
		r.deny = append(r.deny, bashRules(f.Permissions.Deny, f.File)...)
		r.ask = append(r.ask, bashRules(f.Permissions.Ask, f.File)...)
		for _, pattern := range f.Sandbox.ExcludedCommands {
			r.unsandboxed = append(r.unsandboxed, rule{pattern: pattern}, rule{pattern: pattern + ":*"})
		}
		if f.Doubtful {
			continue
		}
		r.AfterHook = r.AfterHook || strings.Contains(gjson.GetBytes(f.Hooks, "PostToolUse").Raw, " hook claude")
		overruled := managedOnly
		if f.Managed {
			overruled = fromServer
		}
		allow := bashRules(f.Permissions.Allow, f.File)
		if len(allow) > 0 && !overruled && d.trusts(f.Project) {
			r.allow = append(r.allow, allow...)
		}
	}
	return r, nil
}

// Denying returns rules that deny what entries, as in a permission list of that file, match.
func Denying(entries []string, file string) Rules { return Rules{deny: bashRules(entries, file)} }

type settingsFile struct {
	Source
	settings
}

// read returns the sources that set anything.
func (d Dirs) read() (files []settingsFile, err error) {
	err = host.CheckNoProfile(d.Profiles)
	if err != nil {
		return nil, err
	}
	if key := system.PolicyKey("ClaudeCode"); key != "" {
		return nil, &host.FileError{File: key, Err: errors.New("rtk does not read settings in the registry")}
	}
	sources, err := d.Sources()
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		var keys map[string]json.RawMessage
		f := settingsFile{Source: source}
		err := readJSON(f.File, &f.settings, &keys)
		hasHelper := f.PolicyHelper != nil || f.PolicyHelpers != nil
		if f.Managed && hasHelper {
			err = errors.New("a policy helper works them out, and rtk does not run it")
		}
		if err != nil {
			return nil, &host.FileError{File: f.File, Err: err}
		}
		if len(keys) > 0 {
			files = append(files, f)
		}
	}
	return files, nil
}

// OutputLimit returns the setting bashOutputMaxChars, or 0. Like Claude Code, it skips a file that it cannot read.
func OutputLimit(d Dirs) (limit int) {
	sources, _ := d.Sources()
	for _, source := range sources {
		var s struct{ BashOutputMaxChars int }
		if !source.Doubtful || source.Managed {
			_ = readJSON(source.File, &s)
		}
		limit = cmp.Or(s.BashOutputMaxChars, limit)
	}
	return limit
}

// trusts reports whether the user has accepted Claude Code's trust dialog for a project
// or its repository. Until then a repository cannot allow its own commands.
func (d Dirs) trusts(project string) bool {
	if project == "" {
		return true // the user's own settings, or an administrator's
	}
	var record struct {
		Projects map[string]struct {
			Trusted bool `json:"hasTrustDialogAccepted"`
		}
	}
	if d.State == "" || readJSON(filepath.Join(d.State, ".claude.json"), &record) != nil {
		return false
	}
	names := []string{project, state.Resolved(project), d.Repository}
	return slices.ContainsFunc(names, func(name string) bool {
		return record.Projects[name].Trusted || record.Projects[filepath.ToSlash(name)].Trusted
	})
}

// readJSON decodes a file into each of values. It leaves them as they are if the file is absent or empty.
func readJSON(file string, values ...any) error {
	data, err := host.ReadFile(file, maxFileBytes)
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF")))
	for _, v := range values {
		if err == nil && len(data) > 0 {
			err = json.Unmarshal(data, v)
		}
	}
	return err
}
