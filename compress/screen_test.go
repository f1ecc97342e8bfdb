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

func TestLogLineKeepsEveryByte(t *testing.T) {
	for _, text := range []string{
		"2026-03-04T10:15:00.123+01:00  INFO 7 --- [main] Shop : up",
		"[2026-03-04 10:15:00,123] INFO up",
		`time="2026-03-04T10:15:00Z" level=info msg=up`,
		`10.0.0.7 - - [04/Mar/2026:10:15:00 +0000] "GET / HTTP/1.1" 200`,
		"Mar  4 10:15:00 till-2 shopd[8]: up",
		"web-1  | 2026/03/04 10:15:00 up",
	} {
		l, ok := parseLogLine(text)
		if !ok || !strings.HasPrefix(l.clock, "10:15:00") || l.source+l.opener+l.date+l.clock+l.closer+l.rest != text {
			t.Errorf("%q was read as %q, %v", text, l, ok)
		}
	}
}

func BenchmarkScreen(b *testing.B) {
	for name, format := range map[string]string{
		"log":   "2026-03-04 10:15:%02d,100 INFO shop.http: GET /orders/%d 200",
		"table": "web-%02d    Running    %d",
		"prose": "line %d of some text: nothing to fold in %d",
	} {
		lines, size := []string{"NAME      STATUS     AGE"}, 0
		for i := range 5000 {
			lines = append(lines, fmt.Sprintf(format, i%60, i))
			size += len(lines[i+1]) + 1
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				new(screen).fold(lines, &sink{lines: make([]line, 0, len(lines))})
			}
		})
	}
}
