package recall

import (
	"io"
	"math"
	"regexp"
	"strings"
	"testing"
)

func TestFlagsPickLinesAsGrepDoes(t *testing.T) {
	long := strings.Repeat("x", 3*bufferSize)
	text := "a\nhit\nc\nd\n" + long + "\nhit\nhit\nh\ni\nlast"
	for _, c := range []struct {
		flags Flags
		want  string // with a space for each newline
	}{
		{Flags{Grep: "hit"}, "hit hit hit "},
		{Flags{Grep: "hit", LineNumber: true}, "2:hit 6:hit 7:hit "},
		{Flags{Grep: "hit", After: new(0)}, "hit -- hit hit "},
		{Flags{Grep: "hit", After: new(1), LineNumber: true}, "2:hit 3-c -- 6:hit 7:hit 8-h "},
		{Flags{Grep: "hit", Context: new(1)}, "a hit c -- " + long + " hit hit h "},
		{Flags{Grep: "hit", Context: new(2), After: new(1)}, "a hit c d " + long + " hit hit h "},
		{Flags{Grep: "^[di]", Context: new(1), After: new(0), LineNumber: true}, "3-c 4:d -- 8-h 9:i "},
		{Flags{Grep: "hit", Context: new(math.MaxInt)}, strings.ReplaceAll(text, "\n", " ") + " "},
		{Flags{Grep: "^i", Before: new(5), From: new(8)}, "h i "},
		{Flags{Grep: "hit", After: new(1), Lines: new(3)}, "hit c -- hit "},
		{Flags{Grep: "^d", Before: new(3), Lines: new(2)}, "a hit "},
		{Flags{From: new(3), Lines: new(2), LineNumber: true}, "3:c 4:d "},
		{Flags{From: new(10), LineNumber: true}, "10:last "},
		{Flags{From: new(10)}, "last"},
	} {
		sel, err := c.flags.Selection()
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		src := io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
		err = copyLines(&out, src, sel, regexp.MustCompile(sel.Grep))
		got := strings.ReplaceAll(out.String(), "\n", " ")
		if err != nil || got != c.want {
			t.Errorf("%+v: got %.60q, %v; want %.60q", sel, got, err, c.want)
		}
	}
}
