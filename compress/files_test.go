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

func TestSearchEndsItsLastFile(t *testing.T) {
	search := Source{Tool: "grep", Name: "git grep", Args: []string{"-n", "retry"}}
	got := foldedAs(numbered("services/billing/client.go:%d:\t\tretry()", 9), search)
	if want := "services/billing/client.go\n" + numbered("%d:\t\tretry()", 9) + "\n"; got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestSearchJoinsContextUnderAnAbsolutePath(t *testing.T) {
	const output = `/home/dev/shop/src/till.rs-6-    let a = 1;
src/till.rs:7:    pay(a);
/home/dev/shop/src/till.rs-8-}
--
/home/dev/shop/src/till.rs-20-
src/till.rs:21:fn pay() {
--
src/tax.rs:1:use pay;
/home/dev/shop/src/tax.rs-2-use fee;
`
	const want = `src/till.rs
6-    let a = 1;
7:    pay(a);
8-}
--
20-
21:fn pay() {

src/tax.rs
1:use pay;
2-use fee;

`
	if got := foldedAs(output, Source{Tool: "grep", Name: "rg", Args: []string{"-n", "-C1", "pay"}}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestLongHitKeepsEverySearchTerm(t *testing.T) {
	filler := strings.Repeat("x=1;", 200)
	line := "app.js:1:" + strings.Repeat("open();"+filler, 20) + "close();" + filler + "\n"
	search := func(args ...string) Source {
		return Source{Tool: "grep", Name: "grep", Args: append([]string{"-rn"}, args...)}
	}
	for name, sources := range map[string][]Source{
		"basic":    {search(`open\|close`)},
		"in group": {search("-E", `\b(op[e|]n|close)\(`)},
		"two -e":   {search("-F", "-e", "open(", "-e", "close(")},
		"chain":    {search("open"), search("close")},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := Text(line, Options{Sources: sources, Save: saved})
			wantAll(t, got, "open();", "close();", "[the next 5 lines are parts of one line", "16 more matches]")
		})
	}
}

func TestLongListingShowsWhatStandsOut(t *testing.T) {
	output := "total 36\n" + numbered("-rwxr-xr-x  1 dev  staff  512 Jun  7 10:21 job%d", 6) +
		"-rwxr-xr-x  1 dev  staff  512 Jun  7 10:22 same\n" +
		"-rwxr-xr-x  1 dev  staff  512 Jun  7 18:03 rebuilt\n" +
		"-rwxrwxr-x  1 dev  staff  512 Jun  7 10:21 shared\n"
	want := "\n[where no date is shown, it is about Jun 7 10:21; executables that show no mode have -rwxr-xr-x]\n" +
		numbered("job%d* 512", 6) + "same* 512\nrebuilt* 512 (Jun 7 18:03)\nshared* 512 -rwxrwxr-x\n\n"
	if got := foldedAs(output, Source{Tool: "ls", Name: "ls", Args: []string{"-l", "bin"}}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTreeLeavesAnotherCommandsDrawing(t *testing.T) {
	crates := "till v0.1.0\n" + numbered("├── dep%d v1.0.0", 5)
	output := "src\n├── api\n" + numbered("│   ├── route%d.rs", 9) + "└── now -> ../v2/lib.rs\n" + crates
	got := foldedAs(output, Source{Tool: "tree", Name: "tree", Args: []string{"src"}}, Source{})
	wantAll(t, got, "src/api/: route1.rs route2.rs ", "\nsrc/now -> ../v2/lib.rs\n", crates)
}

func TestTopLevelFilesDoNotSplitAList(t *testing.T) {
	output := strings.Repeat("services/billing/internal/handlers/api.go\nMakefile\n", 5)
	want := "[grouped by folder]\nservices/billing/internal/handlers/: api.go api.go api.go api.go api.go\n" +
		strings.Repeat("Makefile\n", 5)
	if got := foldedAs(output, Source{Tool: "paths", Name: "fd"}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestLongListingSaysWhoseModeIsUsual(t *testing.T) {
	output := "total 56\n" + numbered("-rw-r--r-- 1 dev dev 512 Jun  7 10:21 note%d", 6) +
		"-rw-rw-r-- 1 dev dev 512 Jun  7 10:21 shared\n" +
		numbered("drwxr-xr-x 2 dev dev 4096 Jun  7 10:21 part%d", 6) +
		"drwxrwxr-x 2 dev dev 4096 Jun  7 10:21 team\n"
	wantAll(t, foldedAs(output, Source{Tool: "ls", Name: "ls", Args: []string{"-l"}}),
		"[plain files that show no mode have -rw-r--r--; folders that show no mode have drwxr-xr-x]\n")
}

func TestLongListingEndsBeforeOtherNames(t *testing.T) {
	listing := "total 24\n" + numbered("-rw-r--r-- 1 dev dev 512 Jun  7 10:21 note%d", 6)
	long := Source{Tool: "ls", Name: "ls", Args: []string{"-l"}}
	wantAll(t, foldedAs(listing, long), "note6 512\n\n")
	wantAll(t, foldedAs(listing+"draft\n", long, Source{Tool: "ls", Name: "ls"}), "10:21)\n\ndraft\n")
}

func TestCutSearchNamesEveryFile(t *testing.T) {
	var output strings.Builder
	for file := range 300 {
		for _, line := range []int{40, 90, 7} {
			fmt.Fprintf(&output, "lib/unit%d.rb:%d:  %s\n", file, line, strings.Repeat("legacy(call) ", 8))
		}
	}
	search := Source{Tool: "grep", Name: "git grep", Args: []string{"-n", "legacy"}}
	got, _ := Text(output.String(), Options{Sources: []Source{search}, Save: saved})
	wantAll(t, got, ".rb (3 hits)")
	for file := range 300 {
		wantAll(t, got, fmt.Sprintf("lib/unit%d.rb", file))
	}
}
