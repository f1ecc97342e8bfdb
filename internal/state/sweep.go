package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/system"
)

const (
	datePattern     = `\d{4}-\d\d-\d\d`
	leftoverPattern = `\.[a-z]{8}\.tmp` // what [Replace] adds to a name
)

// ownNames gives the pattern of the names that rtk gives to files in each subfolder.
// Other programs and people may keep files there too, and those are never listed or removed.
var ownNames = map[string]string{
	".":           `trust\.json|reset`,
	"journal":     datePattern + `(\.[a-z]{8})?\.jsonl`,
	"totals":      datePattern + `\.[a-z]{8}\.json`,
	"summaries":   datePattern + `\.json`,
	"pending":     datePattern + `\.[a-z]{12}`,
	"saved":       `[a-z]{6}|[a-z]{12}\.part`,
	"expired":     datePattern,
	"schemas":     datePattern + `\.jsonl`,
	"scans":       `[0-9a-f]{32}\.json`,
	"installs":    `[a-z]+\.json`,
	"announced":   `([0-9a-f]{16}\.){2}\d+\.(once|loop)\.[a-z]{8}`,
	"unsupported": `[a-z]+`,
	tempNotes:     `[0-9a-f]{16}`,
}

// List returns the regular files that rtk named in the subfolder sub of each of dirs.
func List(sub string, dirs ...string) []File { return list(sub, "", dirs) }

func list(sub, suffixPattern string, dirs []string) (files []File) {
	for _, dir := range dirs {
		entries, _ := os.ReadDir(filepath.Join(dir, sub)) // an absent folder is an empty one
		if len(entries) == 0 {
			continue
		}
		own := regexp.MustCompile("^(" + ownNames[sub] + ")" + suffixPattern + "$")
		for _, e := range entries {
			path := filepath.Join(dir, sub, e.Name())
			info, err := os.Lstat(path) // on Windows, the entry's size and time lag while the file is open
			if err == nil && info.Mode().IsRegular() && own.MatchString(e.Name()) {
				files = append(files, File{info, path})
			}
		}
	}
	return files
}

// Sweep removes rtk's files from the subfolder sub of every state folder, if they were written more than age ago.
func Sweep(sub string, age time.Duration) { removeOld(List(sub, Dirs()...), age) }

// SweepMarks is [Sweep] for a folder whose files rtk leaves empty, so that one with content is another's.
func SweepMarks(sub string, age time.Duration) {
	for _, f := range List(sub, Dirs()...) {
		if f.Size() == 0 {
			removeOld([]File{f}, age)
		}
	}
}

// SweepLeftovers removes the temporary files of a [Replace] that was killed.
func SweepLeftovers() {
	dirs := Dirs()
	for sub := range ownNames {
		removeOld(list(sub, leftoverPattern, dirs), 24*time.Hour)
	}
}

// removeOld also removes files dated far ahead, which would otherwise stay for good once a wrong clock is put right.
func removeOld(files []File, age time.Duration) {
	for _, f := range files {
		if time.Since(f.ModTime()).Abs() > age {
			os.Remove(f.Path)
		}
	}
}

// Clear removes all of rtk's files from the subfolder sub of every state folder, and the subfolder if it is then empty.
func Clear(sub string) error {
	var errs []error
	for _, dir := range Dirs() {
		for _, f := range list(sub, "("+leftoverPattern+")?", []string{dir}) {
			errs = append(errs, os.Remove(f.Path))
		}
		_, err := os.ReadDir(filepath.Join(dir, sub)) // a folder that cannot be listed was not cleared
		errs = append(errs, err)
		_ = system.RemoveEmptyDir(filepath.Join(dir, sub))
	}
	return errors.Join(slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, fs.ErrNotExist) })...)
}
