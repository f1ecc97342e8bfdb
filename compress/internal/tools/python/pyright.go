package python

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

func pyrightMachine(c engine.Call) bool { return c.HasFlag("--outputjson") }

func isPyrightLine(text string) bool {
	_, ok := splitPyright(text)
	return ok
}

// splitPyright parses "  file:line:column - error: message".
func splitPyright(text string) (d diag.Diagnostic, ok bool) {
	if !strings.HasPrefix(text, "  ") || scan.IndentOf(text) != 2 {
		return d, false
	}
	location, message, _ := strings.Cut(text[2:], " - ")
	if !scan.HasAnyPrefix(message, "error: ", "warning: ", "information: ") {
		return d, false
	}
	d.Message, d.Minor = message, message[0] != 'e'
	d.File, d.Place, ok = diag.SplitLocation(location)
	return d, ok && isPythonFile(d.File)
}

func parsePyright(lines []string) (d diag.Diagnostic, n int) {
	if isPythonFile(lines[0]) {
		if next, ok := splitPyright(scan.At(lines, 1)); ok && next.File == lines[0] {
			return d, 1 // the file's heading
		}
	}
	d, ok := splitPyright(lines[0])
	if !ok {
		return diag.Diagnostic{}, 0
	}
	// Pyright indents a reason with no-break spaces, which cost a token each.
	for n = 1; scan.HasAnyPrefix(scan.At(lines, n), "    ", "  \u00a0"); n++ {
		reason := strings.TrimLeft(lines[n], " \u00a0")
		margin := strings.TrimSuffix(lines[n], reason)
		d.Detail = append(d.Detail, strings.ReplaceAll(margin, "\u00a0", " ")+reason)
	}
	return d, n
}
