package state

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Sweep removes the files that match pattern, such as "scans/*", in every state
// folder, if they were written more than age ago. It also removes those dated as
// far ahead, which would otherwise stay for good once a wrong clock is put right.
func Sweep(pattern string, age time.Duration) {
	for _, dir := range Dirs() {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // dir itself is no pattern
		for _, name := range names {
			path := filepath.Join(dir, name)
			info, err := os.Lstat(path)
			if err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()).Abs() > age {
				os.Remove(path)
			}
		}
	}
}

// SweepLeftovers removes the temporary files of a [Replace] that was killed.
func SweepLeftovers() {
	// The names are rtk's own, since other programs' files share the folder.
	targets := []string{"journal/*", "totals/*", "summaries/*", "scans/*", "installs/*", "trust.json", "reset"}
	for _, target := range targets {
		Sweep(target+".????????.tmp", 24*time.Hour)
	}
}
