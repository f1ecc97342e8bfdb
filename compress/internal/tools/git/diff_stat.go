package git

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A statRow is one file of a --stat table.
type statRow struct{ name, change string }

// takeDiffStat folds a --stat table and the --summary below it. Only the total
// proves that rows are a table's, so without it they stay as they are.
func takeDiffStat(lines []string, out *engine.Sink) int {
	rows := scan.ParseRun(lines, parseStatRow)
	n := len(rows)
	total := statTotal(scan.At(lines, n))
	if total == "" {
		out.Pass(lines[:n]...)
		return n
	}
	putStatRows(rows, out)
	out.Put(total)
	return n + 1 + takeDiffSummary(lines[n+1:], out)
}

func parseStatRow(text string) (statRow, bool) {
	if len(text) < 2 || text[0] != ' ' || text[1] == ' ' {
		return statRow{}, false
	}
	bar := strings.LastIndex(text, " | ")
	if bar < 1 {
		return statRow{}, false
	}
	row := statRow{readableName(strings.TrimSpace(text[:bar])), strings.TrimSpace(text[bar+3:])}
	if scan.HasAnyPrefix(row.change, "Bin", "Unmerged") {
		return row, true
	}
	count, graph, _ := strings.Cut(row.change, " ")
	if !scan.IsNumber(count) || strings.Trim(graph, "+-") != "" {
		return row, false
	}
	added := strings.Count(graph, "+")
	switch {
	case graph == "":
		row.change = "±" + count
	case added == len(graph):
		row.change = "+" + count
	case added == 0:
		row.change = "-" + count
	case strconv.Itoa(len(graph)) == count:
		row.change = "+" + strconv.Itoa(added) + " -" + strconv.Itoa(len(graph)-added)
	default: // a scaled graph does not say how the count divides
		row.change = "±" + count
	}
	return row, true
}

// putStatRows names a folder once, above its files.
func putStatRows(rows []statRow, out *engine.Sink) {
	for len(rows) > 0 {
		dir, n := plainFolder(rows[0].name), 1
		for dir != "" && n < len(rows) && plainFolder(rows[n].name) == dir {
			n++
		}
		if n == 1 {
			out.Quote(rows[0].name + " " + rows[0].change)
		} else {
			out.Quote(dir)
			for _, row := range rows[:n] {
				out.Quote(" " + row.name[len(dir):] + " " + row.change)
			}
		}
		rows = rows[n:]
	}
}

var statTotalLine = scan.Lazy(`^ (\d+ files? changed)(?:, (\d+) insertions?\(\+\))?(?:, (\d+) deletions?\(-\))?$`)

// statTotal shortens a table's last line, or returns "" for any other.
func statTotal(text string) string {
	if len(text) < 2 || text[0] != ' ' || !scan.IsDigit(text[1]) {
		return ""
	}
	m := statTotalLine.Groups(text)
	if m == nil {
		return ""
	}
	total := m[1]
	if m[2] != "" {
		total += " +" + m[2]
	}
	if m[3] != "" {
		total += " -" + m[3]
	}
	return total
}

// takeDiffSummary folds the "create mode" and "delete mode" lines into lists.
func takeDiffSummary(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines,
		scan.StartsWith(" create mode ", " delete mode ", " rename ", " copy ", " mode change ", " rewrite "))
	var labels, others []string
	names := map[string][]string{}
	for _, text := range lines[:n] {
		verb, rest, _ := strings.Cut(text[1:], " mode ")
		mode, name, named := strings.Cut(rest, " ")
		if verb != "create" && verb != "delete" || !named {
			others = append(others, text[1:])
			continue
		}
		label := verb + "d" + oddMode(mode) + ": "
		if names[label] == nil {
			labels = append(labels, label)
		}
		names[label] = append(names[label], name)
	}
	for _, label := range labels {
		putNames(label, names[label], out)
	}
	out.Quote(others...)
	return n
}
