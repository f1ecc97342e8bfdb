package compress

import (
	"fmt"
	"strings"
	"testing"
)

func TestScreenLeavesWhatMayBeQuoted(t *testing.T) {
	rule := strings.Repeat("─", 70)
	box := "┌" + rule + "┐\n│ a" + strings.Repeat(" ", 68) + "│\n└" + rule + "┘\n"
	var rows, fixtures string
	for i := range 9 {
		rows += fmt.Sprintf("| item %d                | 4                 |\n", i)
		fixtures += fmt.Sprintf("insert into t values (%d, '2026-03-04 10:15:0%d', 'new');\n", i, i)
	}
	for name, text := range map[string]string{
		"comment":  "// " + rule + "\nx  =  1   \n# " + rule + "\n",
		"fenced":   "```\n" + box + "```\n",
		"indented": "    " + strings.ReplaceAll(box, "\n", "\n    ") + "pass\n",
		"diagram":  "┌" + rule + "┐   ┌──┐\n│ a │──▶│ b │\n└" + rule + "┘   └──┘\n",
		"markdown": "| name                  | price             |\n" +
			"|-----------------------|-------------------|\n" + rows,
		"fixtures": fixtures,
	} {
		if got, _ := Text(text, Options{Reshape: true}); got != text {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
}

func TestLateRowGetsTheFullHeader(t *testing.T) {
	row := func(name, node string) string { return fmt.Sprintf("%-20s%-30s%s\n", name, node, "Running") }
	header := fmt.Sprintf("%-20s%-30s%s\n", "NAME", "NODE", "STATUS")
	text := header
	for i := range 6 {
		text += row(fmt.Sprint("web-", i), "pool-a.shop.example")
	}
	late := row("db-0", "pool-b.shop.example")
	got, _ := Text(text+"Warning: slow\n"+late, Options{})
	if !strings.Contains(got, "all 6 rows below: NODE=pool-a.shop.example\n") || !strings.HasSuffix(got, header+late) {
		t.Errorf("got:\n%s", got)
	}
}

func TestCodeIsNeverRestated(t *testing.T) {
	const dir = "/srv/exports/2026-03-04/run-7f3a91c2/ledgers/"
	block := numbered("copied ledger %d to "+dir+"all.csv in time", 6)
	got := foldedAs(block + block)
	if !strings.Contains(got, "the same 5 lines") || !strings.Contains(got, "…/ledgers/all.csv") {
		t.Fatalf("prose was not folded:\n%s", got)
	}
	statements := numbered("path%d = open('"+dir+"all.csv')", 6)
	changes := numbered("+copied %d to "+dir+"all.csv", 6)
	values := numbered(`"ledger%d": "`+dir+`all.csv",`, 6)
	for name, output := range map[string]string{
		"fenced":     "```\n" + block + block + "```\n",
		"statements": statements + statements,
		"diff":       "@@ -0,0 +1,12 @@\n" + changes + changes,
		"JSON":       "result:\n" + values + values,
	} {
		if got := foldedAs(output); got != output {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
	got = foldedAs(block+block, Source{Name: "cat", Read: true}, Source{Name: "make"})
	if got != block+block {
		t.Errorf("a file became:\n%s", got)
	}
}

func TestALibrarysFolderKeepsItsName(t *testing.T) {
	got := foldedAs(numbered("loaded /opt/vendor/registry/index-1949cf8c6b5b557f/tokio-1.52.3/src/part%d.rs again", 12))
	if !strings.Contains(got, "loaded …/tokio-1.52.3/src/part") {
		t.Errorf("got:\n%s", got)
	}
}
