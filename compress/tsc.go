package compress

import "strings"

func isTscLine(text string) bool {
	return strings.Contains(text, " error TS") && parseTscHeading(text).file != ""
}

func foldTsc(lines []string, out *sink) { foldRecords(lines, out, takeDiagnostics(parseTsc)) }

// parseTscHeading reads "a.ts(1,2): error TS1: …" or, with --pretty,
// "a.ts:1:2 - error TS1: …".
func parseTscHeading(text string) (d diagnostic) {
	at := strings.Index(text, " error TS")
	if at < 0 || indentOf(text) > 0 {
		return d
	}
	location := text[:at]
	if pretty, ok := strings.CutSuffix(location, " -"); ok {
		d.file, d.place, _ = splitLocation(pretty)
	} else if plain, ok := strings.CutSuffix(location, "):"); ok {
		open := strings.LastIndexByte(plain, '(')
		row, column, _ := strings.Cut(plain[open+1:], ",")
		if open > 0 && isNumber(row) && isNumber(column) && !strings.ContainsAny(plain, " \t") {
			d.file, d.place = plain[:open], row+":"+column
		}
	}
	d.message = text[at+1:]
	return d
}

func parseTsc(lines []string) (d diagnostic, n int) {
	if d = parseTscHeading(lines[0]); d.file == "" {
		return d, 0
	}
	n = 1 + runLength(lines[1:], func(text string) bool { return strings.HasPrefix(text, "  ") })
	d.detail = lines[1:n:n]
	for source := tscExcerptAt(lines[n:]); source != ""; source = tscExcerptAt(lines[n:]) {
		if leadingDigits(source) > 0 {
			d.excerpt = append(d.excerpt, "  "+source)
			n += 3
		} else { // a related place, with its own excerpt
			d.detail = append(d.detail, source, lines[n+2])
			n += 4
		}
	}
	if d.excerpt != nil && n < len(lines) && lines[n] == "" {
		n++
	}
	return d, n
}

// tscExcerptAt returns the first line of the underlined excerpt that follows a
// blank line in --pretty output, or "".
func tscExcerptAt(lines []string) string {
	underlines := func(i int) bool {
		return i < len(lines) && strings.HasSuffix(lines[i], "~") && strings.Trim(lines[i], " ~") == ""
	}
	if len(lines) < 3 || lines[0] != "" {
		return ""
	}
	if leadingDigits(lines[1]) > 0 && underlines(2) || indentOf(lines[1]) == 2 && indentOf(lines[2]) >= 4 && underlines(3) {
		return lines[1]
	}
	return ""
}
