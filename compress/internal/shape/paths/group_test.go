package paths

import (
	"fmt"
	"strings"
	"testing"
)

func TestNestPathsKeepsEveryPathInOrder(t *testing.T) {
	paths := []string{"./a/b/c", "./a/b/", "./a/b/d/e", "./a/f", "g", "/", "/h/i", "/h/j", "//k/l", "//k/m", "../n", "../o", ""}
	for maxDepth := range 4 {
		var folders, got []string
		for _, row := range Nest(paths, maxDepth) {
			if folders = append(folders[:row.Depth], row.Name); !row.IsFolder() {
				got = append(got, strings.Join(folders, ""))
			}
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", paths) {
			t.Errorf("at depth %d the rows spell %q", maxDepth, got)
		}
	}
}
