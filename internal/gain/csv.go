package gain

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/screen"
)

// CSV returns the report's tables, each under a line that starts with #.
func (r Report) CSV() string {
	const figures = "commands,input_tokens,output_tokens,saved_tokens,savings_pct,total_time_ms,avg_time_ms"
	var all sections
	overview := r.views.overview()
	all.add(overview, section("Summary", figures, []summary{r.Summary}, summary.cells))
	all.add(overview, section("By Command", "command,"+figures, r.Commands, group.cells))
	all.add(overview, section("By Project", "project,"+figures, r.Projects, group.cells))
	all.add(r.Daily != nil, section("Daily Data", "date,"+figures, r.Daily, group.cells))
	all.add(r.Weekly != nil, section("Weekly Data", "week_start,week_end,"+figures, r.Weekly, group.weekCells))
	all.add(r.Monthly != nil, section("Monthly Data", "month,"+figures, r.Monthly, group.cells))
	all.add(overview || r.views.Recalls, section("By Compressor", compressorColumns, r.Compressors, compressor.cells))
	all.add(r.History != nil, section("History", outputColumns, r.History, output.cells))
	all.add(r.Failures != nil, section("Failures", "cause,name,count", r.Failures, failure.cells))
	all.add(r.LeftAlone != nil, section("Left Alone", leftAloneColumns, r.LeftAlone, leftAlone.cells))
	return strings.Join(all, "\n")
}

func (s summary) cells() []any {
	return []any{s.Commands, s.Input, s.Output, s.Saved, s.SavedPercent, s.TotalTime, s.AverageTime}
}

const compressorColumns = "compressor,commands,cuts,recalls,recall_pct,recalled_tokens,saved_tokens"

func (c compressor) cells() []any {
	return []any{c.Name, c.Commands, c.Cuts, c.Recalls, c.RecallPercent, c.Recalled, c.Saved}
}

const outputColumns = "time,agent,project,command,input_tokens,output_tokens,saved_tokens,savings_pct"

func (o output) cells() []any {
	return []any{o.Time.Format(time.RFC3339), o.Agent, o.Project, o.Command, o.Input, o.Output, o.Saved, o.SavedPercent}
}

func (f failure) cells() []any { return []any{f.Cause, f.Name, f.Count} }

func (g group) weekCells() []any { return slices.Insert(g.cells(), 1, any(g.WeekEnd)) }

func (g group) cells() []any {
	return []any{g.key, g.Commands, g.Input, g.Output, g.Saved, g.SavedPercent, g.TotalTime, g.AverageTime}
}

func section[T any](title, header string, rows []T, cells func(T) []any) string {
	var records [][]string
	for _, row := range rows {
		var record []string
		for _, cell := range cells(row) {
			switch cell := cell.(type) {
			case string:
				record = append(record, inert(cell))
			case float64:
				record = append(record, fmt.Sprintf("%.1f", cell))
			default:
				record = append(record, fmt.Sprint(cell))
			}
		}
		records = append(records, record)
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(records) // a Builder takes everything
	return "# " + title + "\n" + header + "\n" + b.String()
}

// inert keeps a spreadsheet from taking text for a formula, and a script from taking it for a title.
func inert(text string) string {
	text = screen.Plain(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠#") == 0 {
		return "'" + text
	}
	return text
}
