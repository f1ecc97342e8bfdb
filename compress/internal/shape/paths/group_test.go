package paths

import (
	"slices"
	"strings"
	"testing"
)

func TestNestPathsKeepsEveryPathInOrder(t *testing.T) {
	paths := []string{
		"./a/b/c", "./a/b/", "./a/b/d/e", "./a/f", "g", "/", "/h/i", "/h/j", "//k/l", "//k/m", "../n", "../o", "",
	}
	for maxDepth := range 4 {
		var folders, got []string
		for _, row := range Nest(paths, maxDepth) {
			folders = append(folders[:row.Depth], row.Name)
			if !row.IsFolder() {
				got = append(got, strings.Join(folders, ""))
			}
		}
		if !slices.Equal(got, paths) {
			t.Errorf("at depth %d the rows spell %q", maxDepth, got)
		}
	}
}
