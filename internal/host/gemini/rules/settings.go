package rules

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

// Dirs are the folders that Gemini reads. One that is empty is passed over.
type Dirs struct{ System, User, Project string }

// Locate returns the folders for a Gemini that was started in dir.
func Locate(dir string) Dirs {
	d := Dirs{System: "/etc/gemini-cli"}
	if runtime.GOOS == "darwin" {
		d.System = "/Library/Application Support/GeminiCli"
	}
	if home := cmp.Or(os.Getenv("GEMINI_CLI_HOME"), os.Getenv("HOME")); home != "" {
		d.User, _ = filepath.Abs(filepath.Join(home, ".gemini"))
	}
	if project, _ := filepath.Abs(filepath.Join(dir, ".gemini")); dir != "" && project != d.User {
		d.Project = project
	}
	return d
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
		items = append(items, item.String())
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
