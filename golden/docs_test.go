package golden

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/rewrite"
)

func TestCommandsPageFollowsTheTable(t *testing.T) {
	const path = "../docs/commands.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	var listed []string
	for line := range strings.Lines(string(page)) {
		if rest, ok := strings.CutPrefix(line, "| `"); ok {
			cells := strings.SplitN(rest, " | ", 3)
			tool := strings.TrimSuffix(cells[0], "`")
			listed, line = append(listed, tool), "| `"+tool+"` | "+commandsOf(tool)+" | "+cells[2]
		}
		want.WriteString(line)
	}
	slices.Sort(listed)
	if diff := cmp.Diff(slices.Sorted(slices.Values(compress.Tools())), listed); diff != "" {
		t.Errorf("compressors (-built +documented):\n%s", diff)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want.String(), string(page)); diff != "" {
		t.Errorf("run with -update (-want +got):\n%s", diff)
	}
}

// commandsOf lists a tool's rows, but for those that only narrow an earlier one.
func commandsOf(tool string) string {
	var shown, cells []string
	for _, row := range rewrite.Table() {
		startsRow := func(s string) bool { return strings.HasPrefix(row.Words, s+" ") }
		if row.Tool == tool && !slices.ContainsFunc(shown, startsRow) {
			shown, cells = append(shown, row.Words), append(cells, "`"+strings.ReplaceAll(row.Words, "|", `\|`)+"`")
		}
	}
	if len(cells) == 0 {
		return "By content"
	}
	return strings.Join(cells, ", ")
}
