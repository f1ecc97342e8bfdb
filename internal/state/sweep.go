package state

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Sweep removes the files that match pattern, such as "scans/*", in every state
// folder, if they were written more than age ago. So it does with those dated as
// far ahead, which a clock that was put right would leave for good.
func Sweep(pattern string, age time.Duration) {
	for _, dir := range Dirs() {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // dir itself is no pattern
		for _, name := range names {
			path := filepath.Join(dir, name)
			if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()).Abs() > age {
				os.Remove(path)
			}
		}
	}
}

// SweepLeftovers removes the temporary files of a [Replace] that was killed.
func SweepLeftovers() {
	// The names are rtk's own, since other programs' files share the folder.
	for _, target := range []string{"journal/*", "totals/*", "summaries/*", "scans/*", "installs/*", "trust.json", "reset"} {
		Sweep(target+".????????.tmp", 24*time.Hour)
	}
}
