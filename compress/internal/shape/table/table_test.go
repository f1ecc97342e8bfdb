package table

import (
	"cmp"
	"strings"
	"testing"

	"github.com/rtk/rtk/compress/internal/engine"
)

// fold hands over the parts between form feeds one by one, as flushes would.
func fold(c engine.Compressor, input string) string {
	var out engine.Sink
	for part := range strings.SplitSeq(input, "\f") {
		c.Fold(strings.Split(part, "\n"), &out)
	}
	return strings.TrimSuffix(engine.Render(out.Lines), "\n")
}

func TestTightCellsKeepTheirColumns(t *testing.T) {
	const header = "Name  Sent State   Run by\n"
	const plain = "Name Sent State Run by\n"
	for name, c := range map[string]struct{ input, want string }{
		"a blank cell":         {header + "a        1         b c", plain + `a 1 "" b c`},
		"a blank last cell":    {header + "a        1 up", plain + "a 1 up"},
		"a cell of two words":  {header + "é       10 [ up ]  b", plain + `é 10 "[ up ]" b`},
		"a quote in a cell":    {header + `a        1 "       b`, "Name | Sent | State | Run by\n" + `a | 1 | " | b`},
		"rows after a flush":   {header + "a        1 up\fb        2 up", plain + "a 1 up\n" + plain + "b 2 up"},
		"a cell that runs on":  {header + "abcdefgh 1 up      b", ""},
		"a word between names": {"Name   Sent\na    b c", ""},
		"details below a row":  {header + "a        1 up\n\tmore\nb        2         c", ""},
	} {
		tight := &Tight{
			IsHeader: func(text string) bool { return strings.HasPrefix(text, "Name") },
			IsRow:    func(text string) bool { return strings.Contains(text, " ") },
			Names:    []string{"Run by"},
		}
		if got, want := fold(tight, c.input), cmp.Or(c.want, c.input); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestPaddedTableOfTwoColumns(t *testing.T) {
	const table = "NAME    PORT\ncart    80\npay     81\nmail    25"
	for name, c := range map[string]struct{ input, want string }{
		"three rows":         {table, "NAME PORT\ncart 80\npay 81\nmail 25"},
		"too few rows":       {"NAME    PORT\ncart    80\npay     81", ""},
		"a blank first cell": {table + "\n        26", ""},
		"a misfit":           {table + "\nwarehouse  9", ""},
	} {
		if got, want := fold(new(Padded), c.input), cmp.Or(c.want, c.input); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}
