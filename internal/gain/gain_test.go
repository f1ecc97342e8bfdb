package gain

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func reportOf(t *testing.T, v Views, names ...string) Report {
	systemtest.SetHome(t, t.TempDir())
	systemtest.SetTemp(t, t.TempDir())
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	for i, s := range names {
		meter.Record(meter.Event{
			Kind: meter.Run, Time: time.Now().AddDate(0, 0, -i),
			Agent: s, Project: s, Command: s, Compressor: s, RecallID: "abcdef",
			BytesBefore: 4e8, BytesAfter: 8e8, Limit: 1e9,
		})
	}
	return New(meter.Read(meter.Filter{}), v)
}

func TestNamesStayTextInCSV(t *testing.T) {
	for given, want := range map[string]string{
		"=cmd()": "'=cmd()", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)",
		" =cmd()": "' =cmd()", "# Daily Data": "'# Daily Data",
		"\t=cmd()": `\t=cmd()`, "\r=cmd()": `\x0d=cmd()`, `a,"b"`: `a,"b"`, "\x1b[31m商店\n": `\x1b[31m商店\n`,
	} {
		r := csv.NewReader(strings.NewReader(reportOf(t, Views{History: true}, given).CSV()))
		r.FieldsPerRecord = -1
		records, err := r.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		cells := map[string]int{}
		for _, record := range records {
			for _, cell := range record {
				cells[cell]++
			}
		}
		// A name is in three tables and three columns of the history. A loss stays a number.
		if cells[want] != 6 || cells["-100000000"] != 5 {
			t.Errorf("%q: want six of %q and five losses in %q", given, want, records)
		}
	}
}

func TestTextIsPlainAndLinesUp(t *testing.T) {
	names := []string{
		"ls", "商店", "/tmp/" + strings.Repeat("很长的名字", 30), "\x1b[2J\u202e\nx", strings.Repeat("/deep", 30) + "/shop",
	}
	for _, v := range []Views{{Graph: true, History: true}, {Daily: true, Weekly: true, Monthly: true, Recalls: true}} {
		text := reportOf(t, v, names...).Text()
		if strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, `\x1b[2J\u202e\nx`) ||
			!strings.Contains(text, "/deep/shop") {
			t.Errorf("a name is lost or not plain:\n%s", text)
		}
		for _, table := range strings.Split(text, "\n\n")[2:] {
			table, _, _ = strings.Cut(table, "A compressor is")
			header, _, _ := strings.Cut(table, "\n")
			for line := range strings.Lines(table) {
				if width := screen.Width(line); width > lineWidth || width != screen.Width(header) {
					t.Errorf("%d columns in %q, under %q", width, line, header)
				}
			}
		}
	}
}
