package rules

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/rtk/rtk/internal/host"
)

// A Source is a settings file, which need not exist.
type Source struct {
	File    string
	Project string // the folder that must be trusted, if the file is a project's
	Managed bool
	// Doubtful says that Claude Code may not be reading the file. It can then restrict, but not allow.
	Doubtful bool
}

// Sources lists the settings files. A later one overrides an earlier one. With
// an error, which is about a folder that cannot be listed, it returns the rest.
func (d Dirs) Sources() (sources []Source, err error) {
	add := func(s Source, dir string, names ...string) {
		if dir != "" {
			s.File = host.Below(dir, names...)
			sources = append(sources, s)
		}
	}
	for _, dir := range d.OtherProjects {
		add(Source{Project: dir, Doubtful: true}, dir, ".claude", "settings.json")
		add(Source{Project: dir, Doubtful: true}, dir, ".claude", "settings.local.json")
	}
	add(Source{}, d.User, "settings.json")
	add(Source{Project: d.Project}, d.Project, ".claude", "settings.json")
	add(Source{Project: d.Project}, d.Project, ".claude", "settings.local.json")
	if !host.SameFile(d.Repository, d.Project) {
		add(Source{Project: d.Repository}, d.Repository, ".claude", "settings.local.json")
	}
	for _, dir := range append([]string{d.Managed}, d.OtherManaged...) {
		if dir == "" {
			continue
		}
		doubtful := dir != d.Managed
		add(Source{Managed: true, Doubtful: doubtful}, dir, "managed-settings.json")
		dropIns := filepath.Join(dir, "managed-settings.d")
		entries, listErr := os.ReadDir(dropIns)
		if listErr != nil && !host.Absent(listErr) {
			err = &host.FileError{File: dropIns, Err: listErr}
		}
		for _, entry := range entries {
			hidden := strings.HasPrefix(entry.Name(), ".")
			if filepath.Ext(entry.Name()) == ".json" {
				add(Source{Managed: true, Doubtful: doubtful || hidden}, dropIns, entry.Name())
			}
		}
	}
	// The cache stays on disk after a change of account or provider, where it no longer applies.
	add(Source{Managed: true, Doubtful: true}, d.User, serverCache)
	return sources, err
}

// serverCache holds the settings that an organisation's server last sent.
const serverCache = "remote-settings.json"
