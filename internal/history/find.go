package history

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find is [FindIn] for one folder.
func Find(dir string, suffixes ...string) []File { return FindIn([]string{dir}, suffixes...) }

// FindIn returns the files below dirs whose paths end in one of the suffixes, newest first. It follows links,
// returns a file once however many lead to it, and passes over what it cannot read.
func FindIn(dirs []string, suffixes ...string) []File {
	s := search{suffixes: suffixes, waiting: slices.Clone(dirs), seen: map[string]bool{}}
	for i := 0; i < len(s.waiting); i++ {
		path := s.waiting[i]
		target, err := filepath.EvalSymlinks(path)
		if err == nil && path != "" {
			s.visit(path, target)
		}
	}
	slices.SortFunc(s.found, func(a, b File) int {
		return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Path, b.Path))
	})
	return s.found
}

type search struct {
	suffixes []string
	waiting  []string        // links wait until last, so that a file is found under its own name if it can be
	seen     map[string]bool // paths without links
	found    []File
}

// visit looks at path, which is target without its links.
func (s *search) visit(path, target string) {
	info, err := os.Stat(path)
	if err != nil || s.seen[target] {
		return
	}
	if info.Mode().IsRegular() && s.wants(path) {
		s.seen[target] = true
		s.found = append(s.found, File{Path: path, Size: info.Size(), Modified: info.ModTime()})
	}
	if !info.IsDir() {
		return
	}
	s.seen[target] = true
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		below := filepath.Join(path, entry.Name())
		if entry.Type()&fs.ModeSymlink != 0 {
			s.waiting = append(s.waiting, below)
		} else if entry.IsDir() || s.wants(below) {
			s.visit(below, filepath.Join(target, entry.Name()))
		}
	}
}

func (s *search) wants(path string) bool {
	return slices.ContainsFunc(s.suffixes, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
}
