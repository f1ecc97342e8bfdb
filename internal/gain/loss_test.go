package gain

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/screen"
)

func TestLossIsExplainedAndNoLoserIsHidden(t *testing.T) {
	var m meter.Report
	add := func(command string, c meter.Counts) {
		row := meter.Row{Counts: c}
		row.Command = command
		m.Rows = append(m.Rows, row)
		m.Add(c)
	}
	for i := range 40 {
		add(fmt.Sprint("tool", i), meter.Counts{Outputs: 1, TokensBefore: 20, TokensAfter: 10})
	}
	add("git diff", meter.Counts{Outputs: 2, TokensBefore: 100, TokensAfter: 350, TokensRecalled: 300})
	expect := func(patterns ...string) string {
		t.Helper()
		text := New(m, Views{}).Text()
		for _, pattern := range patterns {
			if !regexp.MustCompile(pattern).MatchString(text) {
				t.Errorf("no %q in:\n%s", pattern, text)
			}
		}
		for line := range strings.SplitSeq(text, "\n") {
			if screen.Width(line) > lineWidth {
				t.Errorf("too wide: %q", line)
			}
		}
		return text
	}
	if strings.Contains(expect(`git diff +recalls of what was cut +2 +250\n`, `and 30 more`), "rtk added") {
		t.Error("a saving is explained as a loss")
	}
	add("schema", meter.Counts{TokensAfter: 200, TokensOverhead: 200})
	expect(`rtk added 50 tokens more`, `300 tokens went on recalls`, `200 tokens went on overhead`, `saved 450 tokens`)
	add("go test", meter.Counts{Outputs: 1, TokensBefore: 500, TokensAfter: 2e9})
	expect(`1,999,999,050 tokens went on showing more`, `go test +showing more.*\ngit diff .*\nschema +text that rtk`)
}
