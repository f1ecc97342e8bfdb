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
	var sections []string
	if s := r.Summary; r.views.overview() {
		all := group{Commands: s.Commands, saving: saving{s.Input, s.Output, s.Saved, s.SavedPercent}, TotalTime: s.TotalTime, AverageTime: s.AverageTime}
		sections = append(sections,
			section("Summary", figures, []group{all}, func(g group) []any { return g.cells()[1:] }),
			section("By Command", "command,"+figures, r.Commands, group.cells),
			section("By Project", "project,"+figures, r.Projects, group.cells))
	}
	if r.Daily != nil {
		sections = append(sections, section("Daily Data", "date,"+figures, r.Daily, group.cells))
	}
	if r.Weekly != nil {
		sections = append(sections, section("Weekly Data", "week_start,week_end,"+figures, r.Weekly,
			func(g group) []any { return slices.Insert(g.cells(), 1, any(g.WeekEnd)) }))
	}
	if r.Monthly != nil {
		sections = append(sections, section("Monthly Data", "month,"+figures, r.Monthly, group.cells))
	}
	if r.views.overview() || r.views.Recalls {
		sections = append(sections, section("By Compressor", "compressor,commands,cuts,recalls,recall_pct,recalled_tokens,saved_tokens", r.Compressors,
			func(c compressor) []any {
				return []any{c.Name, c.Commands, c.Cuts, c.Recalls, c.RecallPercent, c.Recalled, c.Saved}
			}))
	}
	if r.History != nil {
		sections = append(sections, section("History", "time,agent,project,command,input_tokens,output_tokens,saved_tokens,savings_pct", r.History,
			func(o output) []any {
				return []any{o.Time.Format(time.RFC3339), o.Agent, o.Project, o.Command, o.Input, o.Output, o.Saved, o.SavedPercent}
			}))
	}
	if r.Failures != nil {
		sections = append(sections, section("Failures", "cause,name,count", r.Failures, func(f failure) []any { return []any{f.Cause, f.Name, f.Count} }))
	}
	return strings.Join(sections, "\n")
}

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
