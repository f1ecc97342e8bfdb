package rules

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system"
)

// Dirs are the folders that Gemini reads. One that is empty is passed over.
type Dirs struct{ System, User, Project string }

// Locate returns the folders for a Gemini that was started in dir.
func Locate(dir string) Dirs {
	d := Dirs{System: "/etc/gemini-cli"}
	if system.Current() == system.MacOS {
		d.System = "/Library/Application Support/GeminiCli"
	}
	if home() != "" {
		d.User, _ = filepath.Abs(filepath.Join(home(), ".gemini"))
	}
	if project, _ := filepath.Abs(filepath.Join(dir, ".gemini")); dir != "" && !host.SameFile(project, d.User) {
		d.Project = project
	}
	return d
}

func home() string { return cmp.Or(os.Getenv("GEMINI_CLI_HOME"), os.Getenv("HOME")) }

// Runtime returns the folders of Gemini's chats and of its lists of projects: the usual one, and that of
// sessions in macOS's sandbox.
func (d Dirs) Runtime() (usual, sandboxed string) {
	if d.User == "" {
		return "", ""
	}
	return d.User, filepath.Join(filepath.Dir(d.User), ".cache", ".gemini")
}

// origin returns the .gemini folder in which `gemini --worktree` made the project, or "".
func (d Dirs) origin() string {
	worktrees := filepath.Dir(filepath.Dir(d.Project))
	if !strings.HasSuffix(filepath.ToSlash(worktrees), "/.gemini/worktrees") {
		return ""
	}
	return filepath.Dir(worktrees)
}

// SystemSettings is the administrator's file, which overrides the others.
func (d Dirs) SystemSettings() string {
	return cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), host.Below(d.System, "settings.json"))
}

// Settings are the settings files. A later one overrides an earlier one.
type Settings []settingsFile

type settingsFile struct {
	path string
	json []byte
}

// ReadSettings returns the files that could be read, and an error for one that could not.
func ReadSettings(d Dirs) (s Settings, failed error) {
	system := d.SystemSettings()
	beside := filepath.Join(filepath.Dir(system), "system-defaults.json")
	defaults := cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), beside)
	user, project := host.Below(d.User, "settings.json"), host.Below(d.Project, "settings.json")
	for _, path := range []string{defaults, user, project, system} {
		data, err := edit.Read(path)
		if path == "" || err == nil && data == nil {
			continue
		}
		var doc *edit.JSON
		if err == nil {
			doc, err = edit.ParseJSON(data, true)
		}
		if err != nil {
			failed = &host.FileError{File: path, Err: err}
			continue
		}
		s = append(s, settingsFile{path, doc.Standard()})
	}
	return s, failed
}

// Get returns the value in force, and its file.
func (s Settings) Get(key string) (value gjson.Result, file string) {
	for _, f := range s {
		if v := gjson.GetBytes(f.json, key); v.Exists() {
			value, file = v, f.path
		}
	}
	return value, file
}

// list returns a list that each file replaces.
func (s Settings) list(key string) (items []string) {
	value, _ := s.Get(key)
	for _, item := range value.Array() {
		items = append(items, expand(item.String()))
	}
	return items
}

// Union returns a list to which each file adds.
func (s Settings) Union(key string) (items []string) {
	for i := range s {
		items = append(items, s[i:i+1].list(key)...)
	}
	return items
}

var variable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$(?:(\w+)|\{([^}]+?)(:-[^}]*)?\})`)
})

// expand replaces $NAME, ${NAME} and ${NAME:-default}, as Gemini does in all settings. It keeps one that is not set.
func expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	return variable().ReplaceAllStringFunc(text, func(found string) string {
		parts := variable().FindStringSubmatch(found)
		value, set := os.LookupEnv(parts[1] + parts[2])
		if fallback, has := strings.CutPrefix(parts[3], ":-"); has {
			return cmp.Or(value, fallback)
		}
		if !set {
			return found
		}
		return value
	})
}

// checkVariables refuses a list of rules or of their files that rtk cannot expand. Gemini may be able to,
// since it keeps some variables from its hooks.
func (s Settings) checkVariables() error {
	keys := []string{
		"policyPaths", "adminPolicyPaths", "tools.allowed", "tools.core", "tools.exclude", "tools.confirmationRequired",
	}
	for _, f := range s {
		for _, key := range keys {
			for _, item := range gjson.GetBytes(f.json, key).Array() {
				if name := unsetVariable(item.String()); name != "" {
					return &host.FileError{File: f.path, Err: fmt.Errorf("%s has %s, which is not set", key, name)}
				}
			}
		}
	}
	return nil
}

func unsetVariable(text string) string {
	if !strings.Contains(text, "$") {
		return ""
	}
	for _, found := range variable().FindAllString(text, -1) {
		if expand(found) == found {
			return found
		}
	}
	return ""
}
