package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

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
	out.Quote(rows...)
	out.Put(total)
	return n + 1 + takeDiffSummary(lines[n+1:], out)
}

// parseStatRow returns a file's row without its padding.
func parseStatRow(text string) (row string, ok bool) {
	bar := strings.LastIndex(text, " | ")
	if bar < 1 || text[0] != ' ' || text[1] == ' ' {
		return "", false
	}
	name, change := readableName(strings.TrimSpace(text[:bar])), strings.TrimSpace(text[bar+3:])
	count, graph, _ := strings.Cut(change, " ")
	counted := scan.IsNumber(count) && strings.Trim(graph, "+-") == ""
	return name + " | " + change, counted || scan.HasAnyPrefix(change, "Bin", "Unmerged")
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

// takeDiffSummary drops an ordinary file's mode from the "create mode" and "delete mode" lines.
func takeDiffSummary(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines,
		scan.StartsWith(" create mode ", " delete mode ", " rename ", " copy ", " mode change ", " rewrite "))
	for _, text := range lines[:n] {
		verb, name, ordinary := strings.Cut(text[1:], " mode "+ordinaryMode+" ")
		if ordinary && (verb == "create" || verb == "delete") {
			out.Quote(verb + "d " + readableName(name))
		} else {
			out.Quote(text[1:])
		}
	}
	return n
}
