package compress

import "strings"

func isESLintLine(text string) bool {
	_, ok := parseESLintRow(text)
	return ok
}

// eslintMachine reports any format but the default one.
func eslintMachine(c call) bool {
	format := c.flagValue("-f", "--format")
	return format != "" && format != "stylish" || c.hasFlag("--print-config")
}

// parseESLintRow reads "  4:25  error  message  rule".
func parseESLintRow(text string) (d diagnostic, ok bool) {
	at := indentOf(text)
	if at < 2 || leadingDigits(text[at:]) == 0 {
		return d, false
	}
	place, rest, _ := strings.Cut(text[at:], "  ")
	severity, rest, _ := strings.Cut(strings.TrimLeft(rest, " "), "  ")
	if row, column, _ := strings.Cut(place, ":"); !isNumber(row) || !isNumber(column) || severity != "error" && severity != "warning" {
		return d, false
	}
	message := strings.TrimSpace(rest)
	if gap := strings.LastIndex(message, "  "); gap >= 0 && !strings.Contains(message[gap+2:], " ") {
		message = strings.TrimRight(message[:gap], " ") + " (" + message[gap+2:] + ")"
	}
	return diagnostic{place: place, message: severity + " " + message, minor: severity == "warning"}, true
}

func foldESLint(lines []string, out *sink) { foldRecords(lines, out, takeESLintFiles, takeESLintRows) }

// takeESLintFiles takes files whose every row is in sight, since rows that came
// later would stand under the wrong heading. Paths are absolute, so naming them
// after each message pays only if the files share their messages.
func takeESLintFiles(lines []string, out *sink) int {
	var found []diagnostic
	var byFile, byMessage sink
	n := 0
	for n < len(lines) && isPlainPath(lines[n]) {
		rows := eslintRows(lines[n+1:])
		end := n + 1 + len(rows)
		if len(rows) == 0 || end == len(lines) || lines[end] != "" {
			break
		}
		byFile.alert(lines[n])
		writeESLintRows(rows, &byFile)
		for _, d := range rows {
			d.file = lines[n]
			found = append(found, d)
		}
		n = end + 1
	}
	if n == 0 {
		return 0
	}
	writeDiagnostics(found, &byMessage)
	if len(render(byMessage.lines)) < len(render(byFile.lines)) {
		byFile = byMessage
	}
	out.lines = append(out.lines, byFile.lines...)
	return n
}

func takeESLintRows(lines []string, out *sink) int {
	rows := eslintRows(lines)
	writeESLintRows(rows, out)
	return len(rows)
}

func eslintRows(lines []string) (rows []diagnostic) {
	for _, text := range lines {
		d, ok := parseESLintRow(text)
		if !ok {
			break
		}
		rows = append(rows, d)
	}
	return rows
}

// writeESLintRows says each of one file's messages once, after its places.
func writeESLintRows(rows []diagnostic, out *sink) {
	if len(rows) == 0 {
		return
	}
	for _, same := range groupInOrder(rows, diagnostic.wording) {
		places := make([]string, len(same))
		for i, d := range same {
			places[i] = d.place
		}
		out.add(same[0].mark(), []string{" " + strings.Join(places, ", ") + ": " + same[0].message})
	}
}
