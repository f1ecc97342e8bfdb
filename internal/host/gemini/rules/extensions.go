package rules

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
)

// readExtensions adds the rules of each installed extension, enabled or not.
func (p *Policy) readExtensions(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !host.Absent(err) {
		return &host.FileError{File: dir, Err: err}
	}
	for _, entry := range entries {
		if err := p.readExtension(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	// Gemini lets no extension allow anything.
	p.rules = slices.DeleteFunc(p.rules, func(r rule) bool { return r.rank < projectTier && r.decision == allow })
	return nil
}

func (p *Policy) readExtension(dir string) error {
	install, err := readJSON(filepath.Join(dir, ".gemini-extension-install.json"))
	if err != nil {
		return err
	}
	if install.Get("type").Str == "link" { // `gemini extensions link` leaves the files where they are
		dir = install.Get("source").Str
	}
	manifest, err := readJSON(filepath.Join(dir, "gemini-extension.json"))
	if err != nil {
		return err
	}
	excluded := oneOrMany(manifest.Get("excludeTools").Value())
	p.addTools(excluded, rule{decision: deny, rank: adminTier + maxPriority, maybe: true, ofExtension: true})
	return p.readPath(filepath.Join(dir, "policies"), extensionTier)
}

func readJSON(file string) (gjson.Result, error) {
	data, err := host.ReadFile(file, host.MaxConfigBytes)
	if len(data) > 0 && !gjson.ValidBytes(data) {
		err = errors.New("not valid JSON")
	}
	if err != nil {
		return gjson.Result{}, &host.FileError{File: file, Err: err}
	}
	return gjson.ParseBytes(data), nil
}
