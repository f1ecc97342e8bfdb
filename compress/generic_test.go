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
	const note = "[all 6 rows below also have NODE=pool-a.shop.example]\n"
	if !strings.Contains(got, note) || !strings.HasSuffix(got, header+late) {
		t.Errorf("got:\n%s", got)
	}
}

func TestDocumentsAndPathsAreNeverRestated(t *testing.T) {
	const dir = "/srv/exports/2026-03-04/run-7f3a91c2/ledgers/"
	service := "  environment:\n" + numbered("    LEDGER_%d: "+dir+"all.csv", 6) + "  ports:\n"
	for name, output := range map[string]string{
		"YAML":   "web:\n" + service + "    - 80\nworker:\n" + service + "    - 81\n",
		"paths":  numbered("writing to "+dir+"part%d.csv", 12),
		"source": "func warm() {\n" + strings.Repeat("\tcache.Load(ledger, everything)\n", 8) + "}\n\n\n\n// end\n",
	} {
		if got := foldedAs(output); got != output {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
}

func TestLogLinesAreTheNoteAndThenTheRest(t *testing.T) {
	output := "2026/03/04 10:15:00 till-2 shopd[8]: opened\n" +
		numbered("2026/03/04 10:16:%02[1]d till-2 shopd[8]: sold item %[1]d", 29)
	note, rest, _ := strings.Cut(foldedAs(output), "\n")
	if note != `[the next 30 log lines each start with "2026/03/04 "]` {
		t.Fatalf("got the note %q", note)
	}
	if want := strings.ReplaceAll(output, "2026/03/04 ", ""); rest != want {
		t.Errorf("got:\n%s", rest)
	}
}
