package compress

import (
	"fmt"
	"strings"
	"testing"
)

func TestLsShortSize(t *testing.T) {
	for size, want := range map[string]string{
		"0": "0", "1023": "1023", "1024": "1.0K", "9276": "9.1K", "10239": "10K",
		"1048575": "1.0M", "18446744073709551615": "16E", "2,7K": "2,7K",
	} {
		if got := lsShortSize(size); got != want {
			t.Errorf("lsShortSize(%s) = %s, want %s", size, got, want)
		}
	}
}

func TestNestPathsKeepsEveryPathInOrder(t *testing.T) {
	paths := []string{"./a/b/c", "./a/b/", "./a/b/d/e", "./a/f", "g", "/", "/h/i", "/h/j", "//k/l", "//k/m", "../n", "../o", ""}
	for maxDepth := range 4 {
		var folders, got []string
		for _, row := range nestPaths(paths, maxDepth) {
			if folders = append(folders[:row.depth], row.name); !row.isFolder() {
				got = append(got, strings.Join(folders, ""))
			}
		}
		if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", paths) {
			t.Errorf("at depth %d the rows spell %q", maxDepth, got)
		}
	}
}

// benchmarkListing compresses lines whose format takes a folder's number and a file's.
func benchmarkListing(b *testing.B, src Source, format string) {
	var output strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&output, format+"\n", i/10, i+1)
	}
	b.SetBytes(int64(output.Len()))
	for b.Loop() {
		if _, summary := Text(output.String(), Options{Sources: []Source{src}}); !summary.Changed {
			b.Fatal("nothing was compressed")
		}
	}
}

func BenchmarkLs(b *testing.B) {
	benchmarkListing(b, Source{Tool: "ls", Args: []string{"-la"}}, "-rw-r--r--  1 dev staff %6d Mar  4 05:06 invoice%d.go")
}

func BenchmarkPaths(b *testing.B) {
	benchmarkListing(b, Source{Tool: "paths"}, "./services/billing/store%d/invoice%d.go")
}

func BenchmarkTree(b *testing.B) {
	benchmarkListing(b, Source{Tool: "tree"}, "│   │   ├── invoice%d-%d.go")
}

func BenchmarkGrep(b *testing.B) {
	benchmarkListing(b, Source{Tool: "grep", Args: []string{"-rn", "wrap"}}, "services/billing/invoice%d.go:%d:\t\treturn wrap(err, %[2]d)")
}
