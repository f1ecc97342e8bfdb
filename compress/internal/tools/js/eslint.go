package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

type eslint struct{ diag.Report }

func startESLint(engine.Call) engine.Compressor { return &eslint{} }

func (e *eslint) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, e.takeFiles, takeESLintRows)
}

func isESLintLine(text string) bool {
	_, _, _, ok := splitESLintRow(text)
	return ok
}

// eslintMachine reports any format but the default one.
func eslintMachine(c engine.Call) bool {
	format := c.FlagValue("-f", "--format")
	return format != "" && format != "stylish" || c.HasFlag("--print-config")
}

// splitESLintRow reads "  4:25  error  message  rule".
func splitESLintRow(text string) (place, severity, rest string, ok bool) {
	at := scan.IndentOf(text)
	if at < 2 || scan.LeadingDigits(text[at:]) == 0 {
		return "", "", "", false
	}
	place, rest, _ = strings.Cut(text[at:], "  ")
	severity, rest, _ = strings.Cut(strings.TrimLeft(rest, " "), "  ")
	row, column, _ := strings.Cut(place, ":")
	isFinding := severity == "error" || severity == "warning"
	return place, severity, rest, isFinding && scan.IsNumber(row) && scan.IsNumber(column)
}

func parseESLintRow(text string) (d diag.Diagnostic, ok bool) {
	place, severity, rest, ok := splitESLintRow(text)
	if !ok {
		return d, false
	}
	message, rule := strings.TrimSpace(rest), ""
	if gap := strings.LastIndexByte(message, ' ') - 1; gap >= 0 && message[gap] == ' ' {
		message, rule = strings.TrimRight(message[:gap], " "), message[gap:]
	}
	return diag.Diagnostic{Place: place, Message: severity + "  " + message + rule, Minor: severity == "warning"}, true
}

// takeFiles takes files whose every row is in sight, since rows that came later
// would stand under the wrong heading.
func (e *eslint) takeFiles(lines []string, out *engine.Sink) int {
	n, total := 0, 0
	for n < len(lines) && paths.IsPlain(lines[n]) {
		rows := scan.RunLength(lines[n+1:], isESLintLine)
		end := n + 1 + rows
		if rows == 0 || end == len(lines) || lines[end] != "" {
			break
		}
		n, total = end+1, total+rows
	}
	if n == 0 {
		return 0
	}
	found, file := make([]diag.Diagnostic, 0, total), ""
	for i, text := range lines[:n] {
		if d, isRow := parseESLintRow(text); isRow {
			d.File, d.From = file, lines[i:i+1]
			found = append(found, d)
		} else {
			file = text
		}
	}
	e.Write(found, out, writeESLintBriefly)
	return n
}

// writeESLintBriefly takes the shorter layout. Paths are absolute, so naming one
// for each finding pays only if many findings are the same.
func writeESLintBriefly(found []diag.Diagnostic, out *engine.Sink) {
	start := len(out.Lines)
	diag.Write(found, out)
	if engine.Size(out.Lines[start:]) >= sizeOfESLintFiles(found) {
		out.Lines = out.Lines[:start]
		writeESLintFiles(found, out)
	}
}

// sizeOfESLintFiles returns how many bytes writeESLintFiles would write.
func sizeOfESLintFiles(found []diag.Diagnostic) (size int) {
	for i, d := range found {
		if i == 0 || d.File != found[i-1].File {
			size += len(d.File) + len("\n\n")
		}
		size += len(d.Place) + len(d.Message) + len("    \n")
	}
	return size
}

// writeESLintFiles keeps ESLint's own layout, without its padding.
func writeESLintFiles(found []diag.Diagnostic, out *engine.Sink) {
	for _, rows := range scan.GroupNeighbours(found, func(d diag.Diagnostic) string { return d.File }) {
		file := &engine.Record{Name: rows[0].File, Count: len(rows), Unit: "problem"}
		if slices.ContainsFunc(rows, func(d diag.Diagnostic) bool { return !d.Minor }) {
			file.Rank = engine.Failure
		}
		out.From(rows[0].From)
		out.Begin(file, file.Name)
		writeESLintRows(rows, out)
		out.Put("")
	}
}

func takeESLintRows(lines []string, out *engine.Sink) int {
	rows := scan.ParseRun(lines, parseESLintRow)
	writeESLintRows(rows, out)
	return len(rows)
}

func writeESLintRows(rows []diag.Diagnostic, out *engine.Sink) {
	for _, d := range rows {
		out.From(d.From)
		out.Add(d.Mark(), []string{"  " + d.Place + "  " + d.Message})
	}
}
