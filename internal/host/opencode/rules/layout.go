package rules

import (
	"os"
	"strings"

	"github.com/rtk/rtk/internal/host"
)

// A Layout says where OpenCode, or an agent built from its source, keeps its files.
// In each list, a later entry overrides an earlier one.
type Layout struct {
	Name           string   // of its folders, and in capitals the start of its variables
	Stems          []string // STEM.json and STEM.jsonc are read in the user's folder and in a project
	Folders        []string // those in a project or the home that hold settings, agents and plugins
	FolderFiles    []string // the settings in such a folder, and in the administrator's
	SharesMainTree bool     // a linked git working tree also gets the Folders of the main one
	Unruled        string   // the verdict on a call of rtk that no rule matches
}

// UserDir returns the folder of the user's settings.
func (in Layout) UserDir() string {
	return host.Below(host.ConfigDir("XDG_CONFIG_HOME", ".config"), in.Name)
}

// DataDir returns the folder of the history, the logins and whole outputs.
func (in Layout) DataDir() string {
	return host.Below(host.ConfigDir("XDG_DATA_HOME", ".local", "share"), in.Name)
}

// Variable returns the full name of one of the agent's variables: OPENCODE_DB for DB.
func (in Layout) Variable(name string) string { return strings.ToUpper(in.Name) + "_" + name }

// Getenv returns the value of a [Layout.Variable].
func (in Layout) Getenv(name string) string { return os.Getenv(in.Variable(name)) }

// Flag reports whether a [Layout.Variable] is on.
func (in Layout) Flag(name string) bool {
	value := strings.ToLower(in.Getenv(name))
	return value == "1" || value == "true"
}
