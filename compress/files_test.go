package compress

import (
	"fmt"
	"strings"
	"testing"
)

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
	benchmarkListing(b, Source{Tool: "ls", Args: []string{"-la"}},
		"-rw-r--r--  1 dev staff %6d Mar  4 05:06 invoice%d.go")
}

func BenchmarkPaths(b *testing.B) {
	benchmarkListing(b, Source{Tool: "paths"}, "./services/billing/store%d/invoice%d.go")
}

func BenchmarkTree(b *testing.B) {
	benchmarkListing(b, Source{Tool: "tree"}, "│   │   ├── invoice%d-%d.go")
}

func BenchmarkGrep(b *testing.B) {
	benchmarkListing(b, Source{Tool: "grep", Args: []string{"-rn", "wrap"}},
		"services/billing/invoice%d.go:%d:\t\treturn wrap(err, %[2]d)")
}
