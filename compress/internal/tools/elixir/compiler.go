package elixir

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// maxDiagnosticLines bounds the search for a diagnostic's place.
const maxDiagnosticLines = 60

// diagnosticPlace ends a diagnostic: "  lib/shop.ex:2: Shop.total/1". Newer versions draw a corner before it.
var diagnosticPlace = scan.Lazy(`^(?:  | +└─ )((?:\(\w+ [^)]+\) )?\S+\.(?:exs?|h?eex)):(\d+(?::\d+)?)(?:: \S.*)?$`)

// sourceLine is " 12 │ code", which newer versions print above the place.
var sourceLine = scan.Lazy(`^ *\d+ │`)

func isMessage(text string) bool {
	return scan.HasAnyPrefix(scan.Unindent(text), "warning: ", "error: ")
}

// isDrawing reports the empty margin and the underline around a line of source.
func isDrawing(text string) bool { return strings.Trim(text, " ~^") == "│" }

// parseDiagnostic reads a message, its details, its source, its place and a
// blank line. One with several places is left as it is.
func parseDiagnostic(lines []string) (d diag.Diagnostic, n int) {
	if !isMessage(lines[0]) {
		return d, 0
	}
	lines = lines[:min(len(lines), maxDiagnosticLines)]
	at := 1 + slices.IndexFunc(lines[1:], func(text string) bool {
		return diagnosticPlace.Matches(text) || isMessage(text)
	})
	place := diagnosticPlace.Groups(lines[at])
	if place == nil || at+1 == len(lines) || lines[at+1] != "" {
		return d, 0
	}
	d = diag.Diagnostic{File: place[1], Place: place[2], Message: scan.Unindent(lines[0])}
	d.Minor = strings.HasPrefix(d.Message, "warning: ")
	body := slices.DeleteFunc(slices.Clone(lines[1:at]), isDrawing)
	source := scan.Trailing(body, len(body), sourceLine.Matches)
	detail := body[scan.RunLength(body[:source], scan.IsBlank):source]
	d.Detail, d.Sequel = detail[:scan.Trailing(detail, len(detail), scan.IsBlank)], body[source:]
	return d, at + 2
}
