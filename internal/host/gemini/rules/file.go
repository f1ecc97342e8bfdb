package rules

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/host"
)

// readPath reads a policy file, or a folder of them.
func (p *Policy) readPath(path string, tier int) error {
	if path == "~" || strings.HasPrefix(path, "~/") {
		path = filepath.Join(home(), path[1:])
	}
	files := []string{path}
	if info, err := os.Stat(path); host.Absent(err) {
		return nil
	} else if err == nil && info.IsDir() {
		entries, err := os.ReadDir(path)
		if err != nil {
			return &host.FileError{File: path, Err: err}
		}
		files = nil
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".toml") && !entry.IsDir() {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
	}
	for _, file := range files {
		if err := p.readFile(file, tier); err != nil {
			return &host.FileError{File: file, Err: err}
		}
	}
	return nil
}

// A written rule is a table in a policy file.
type written struct {
	ToolName      any      `toml:"toolName"`
	MCPName       string   `toml:"mcpName,omitempty"`
	Subagent      string   `toml:"subagent,omitempty"`
	CommandPrefix any      `toml:"commandPrefix,omitempty"`
	CommandRegex  string   `toml:"commandRegex,omitempty"`
	ArgsPattern   string   `toml:"argsPattern,omitempty"`
	Decision      string   `toml:"decision"`
	Priority      int      `toml:"priority"`
	Modes         []string `toml:"modes,omitempty"`
	Interactive   *bool    `toml:"interactive,omitempty"`

	Redirects      bool `toml:"allowRedirection,omitempty"`
	Substitutes    bool `toml:"allowCommandSubstitution,omitempty"`
	OldRedirects   bool `toml:"allow_redirection,omitempty"`
	OldSubstitutes bool `toml:"allow_command_substitution,omitempty"`
}

type policyFile struct {
	Rules    []written `toml:"rule"`
	Checkers []written `toml:"safety_checker,omitempty"`
}

func (p *Policy) readFile(path string, tier int) error {
	var file policyFile
	data, err := host.ReadTOML(path, &file)
	if err != nil {
		return err
	}
	for i, w := range append(file.Rules, file.Checkers...) {
		if w.MCPName != "" || w.ToolName != nil && !slices.ContainsFunc(oneOrMany(w.ToolName), isShell) {
			continue
		}
		r := rule{
			decision: w.Decision, rank: tier + w.Priority, regex: w.CommandRegex, modes: w.Modes,
			interactive: w.Interactive, subagent: w.Subagent,
			redirects: w.Redirects || w.OldRedirects, substitutes: w.Substitutes || w.OldSubstitutes,
			maybe: tier < userTier || w.Subagent != "", twin: IsTwins(data),
		}
		if tier == adminTier && r.decision == allow { // Gemini skips an administrator's folder that others can write
			r.maybe = true
		}
		if i >= len(file.Rules) { // a checker can refuse whatever the rules allow
			r.decision, r.rank, r.maybe = deny, adminTier+maxPriority, true
		}
		if r.leniency() < 0 {
			return errors.New("a rule's decision is not allow, ask_user or deny")
		}
		if w.CommandRegex != "" {
			w.ArgsPattern = commandKey + "(?:" + w.CommandRegex + ")"
		}
		if w.ArgsPattern != "" {
			r.pattern, err = regexp.Compile(w.ArgsPattern)
			if err != nil {
				return err
			}
		}
		if w.CommandPrefix == nil || w.CommandPrefix == "" {
			p.rules = append(p.rules, r)
			continue
		}
		for _, r.prefix = range oneOrMany(w.CommandPrefix) {
			r.pattern = prefixPattern(r.prefix)
			p.rules = append(p.rules, r)
		}
	}
	return nil
}

func oneOrMany(value any) (texts []string) {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	for _, item := range list {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
