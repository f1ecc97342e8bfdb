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
		"markdown": "| name                  | price             |\n|-----------------------|-------------------|\n" + rows,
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
