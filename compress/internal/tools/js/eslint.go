package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

func isESLintLine(text string) bool {
	_, ok := parseESLintRow(text)
	return ok
}

// eslintMachine reports any format but the default one.
func eslintMachine(c engine.Call) bool {
	format := c.FlagValue("-f", "--format")
	return format != "" && format != "stylish" || c.HasFlag("--print-config")
}

// parseESLintRow reads "  4:25  error  message  rule".
func parseESLintRow(text string) (d diag.Diagnostic, ok bool) {
	at := scan.IndentOf(text)
	if at < 2 || scan.LeadingDigits(text[at:]) == 0 {
		return d, false
	}
	place, rest, _ := strings.Cut(text[at:], "  ")
	severity, rest, _ := strings.Cut(strings.TrimLeft(rest, " "), "  ")
	row, column, _ := strings.Cut(place, ":")
	isFinding := severity == "error" || severity == "warning"
	if !isFinding || !scan.IsNumber(row) || !scan.IsNumber(column) {
		return d, false
	}
	message := strings.TrimSpace(rest)
	if gap := strings.LastIndex(message, "  "); gap >= 0 && !strings.Contains(message[gap+2:], " ") {
		message = strings.TrimRight(message[:gap], " ") + " (" + message[gap+2:] + ")"
	}
	return diag.Diagnostic{Place: place, Message: severity + " " + message, Minor: severity == "warning"}, true
}

// takeESLintFiles takes files whose every row is in sight, since rows that came
// later would stand under the wrong heading. Paths are absolute, so naming them
// after each message pays only if the files share their messages.
func takeESLintFiles(lines []string, out *engine.Sink) int {
	var found []diag.Diagnostic
	var byFile, byMessage engine.Sink
	n := 0
	for n < len(lines) && paths.IsPlain(lines[n]) {
		rows := scan.ParseRun(lines[n+1:], parseESLintRow)
		end := n + 1 + len(rows)
		if len(rows) == 0 || end == len(lines) || lines[end] != "" {
			break
		}
		byFile.Alert(lines[n])
		writeESLintRows(rows, &byFile)
		for _, d := range rows {
			d.File = lines[n]
			found = append(found, d)
		}
		n = end + 1
	}
	if n == 0 {
		return 0
	}
	diag.Write(found, &byMessage)
	if len(engine.Render(byMessage.Lines)) < len(engine.Render(byFile.Lines)) {
		byFile = byMessage
	}
	out.Lines = append(out.Lines, byFile.Lines...)
	return n
}

func takeESLintRows(lines []string, out *engine.Sink) int {
	rows := scan.ParseRun(lines, parseESLintRow)
	writeESLintRows(rows, out)
	return len(rows)
}

// writeESLintRows says each of one file's messages once, after its places.
func writeESLintRows(rows []diag.Diagnostic, out *engine.Sink) {
	for _, same := range scan.GroupInOrder(rows, diag.Diagnostic.Wording) {
		places := scan.Map(same, func(d diag.Diagnostic) string { return d.Place })
		out.Add(same[0].Mark(), []string{" " + strings.Join(places, ", ") + ": " + same[0].Message})
	}
}
