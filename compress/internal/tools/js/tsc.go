package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

func isTscLine(text string) bool {
	return strings.Contains(text, " error TS") && parseTscHeading(text).File != ""
}

// parseTscHeading reads "a.ts(1,2): error TS1: …" or, with --pretty,
// "a.ts:1:2 - error TS1: …".
func parseTscHeading(text string) (d diag.Diagnostic) {
	at := strings.Index(text, " error TS")
	if at < 0 || scan.IndentOf(text) > 0 {
		return d
	}
	location := text[:at]
	if pretty, ok := strings.CutSuffix(location, " -"); ok {
		d.File, d.Place, _ = diag.SplitLocation(pretty)
	} else if plain, ok := strings.CutSuffix(location, "):"); ok {
		open := strings.LastIndexByte(plain, '(')
		row, column, _ := strings.Cut(plain[open+1:], ",")
		if open > 0 && scan.IsNumber(row) && scan.IsNumber(column) && !strings.ContainsAny(plain, " \t") {
			d.File, d.Place = plain[:open], row+":"+column
		}
	}
	d.Message = text[at+1:]
	return d
}

func parseTsc(lines []string) (d diag.Diagnostic, n int) {
	d = parseTscHeading(lines[0])
	if d.File == "" {
		return d, 0
	}
	n = 1 + scan.RunLength(lines[1:], scan.StartsWith("  "))
	d.Detail = lines[1:n:n]
	for source := tscExcerptAt(lines[n:]); source != ""; source = tscExcerptAt(lines[n:]) {
		if scan.LeadingDigits(source) > 0 {
			d.Sequel = append(d.Sequel, source)
			n += 3
		} else { // a related place, with its own excerpt
			d.Sequel = append(d.Sequel, source, lines[n+2])
			n += 4
		}
	}
	if d.Sequel != nil && n < len(lines) && lines[n] == "" {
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
	isOwn := scan.LeadingDigits(lines[1]) > 0 && underlines(2)
	isRelated := scan.IndentOf(lines[1]) == 2 && scan.IndentOf(lines[2]) >= 4 && underlines(3)
	if isOwn || isRelated {
		return lines[1]
	}
	return ""
}
