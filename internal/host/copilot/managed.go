package copilot

import (
	"encoding/json"
	"strings"

	"github.com/rtk/rtk/internal/host"
	clauderules "github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/system"
)

// managedFile returns the file in which an administrator keeps Copilot's settings.
func managedFile() string {
	if system.Current() == system.MacOS {
		return "/Library/Application Support/GitHubCopilot/managed-settings.json"
	}
	return "/etc/github-copilot/managed-settings.json"
}

// managedRules reads the deny and ask rules for shell commands in an administrator's file.
func managedRules(file string) (clauderules.Rules, error) {
	err := host.CheckNoProfile(host.Profiles("com.github.copilot"))
	if err != nil {
		return clauderules.Rules{}, err
	}
	var settings struct{ Permissions struct{ Deny, Ask []string } }
	data, err := host.ReadFile(file, host.MaxConfigBytes)
	if err == nil && len(data) > 0 {
		err = json.Unmarshal(data, &settings)
	}
	if err != nil {
		return clauderules.Rules{}, &host.FileError{File: file, Err: err}
	}
	var entries []string
	for _, entry := range append(settings.Permissions.Deny, settings.Permissions.Ask...) {
		// Copilot writes Shell(git push *) where Claude Code writes Bash(git push *).
		tool, _, _ := strings.Cut(entry, "(")
		if strings.EqualFold(tool, "Shell") || strings.EqualFold(tool, "Bash") {
			entries = append(entries, "Bash"+entry[len(tool):])
		}
	}
	return clauderules.Denying(entries, file), nil
}

// restricted reports whether a rule that rtk can see denies one of lines, or asks about it.
// Upstream's users keep their rules in Claude Code's settings, so those count too.
func restricted(dir string, lines ...string) (bool, error) {
	managed, err := managedRules(managedFile())
	if err != nil {
		return false, err
	}
	claude, err := clauderules.Load(clauderules.Locate(dir))
	for _, line := range lines {
		if managed.Restricted(line) || claude.Restricted(line) {
			return true, err
		}
	}
	return false, err
}
