package python

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

func isMypyLine(text string) bool {
	return strings.HasSuffix(text, "]") && strings.Contains(text, ".py:") && strings.Contains(text, ": error: ")
}

func splitMypy(text string) (diag.Diagnostic, bool) {
	d, ok := diag.Split(text)
	return d, ok && isPythonFile(d.File) && scan.HasAnyPrefix(d.Message, "error: ", "note: ", "warning: ")
}

// parseMypy reads an error with the notes that explain it.
func parseMypy(lines []string) (d diag.Diagnostic, n int) {
	d, ok := splitMypy(lines[0])
	// Under --pretty a message goes on in the next lines, and must not move away from them.
	goesOn := ok && len(lines) > 1 && !strings.HasSuffix(d.Message, "]") && isMypyContinuation(lines[1])
	if !ok || goesOn {
		return d, 0
	}
	for n = 1; n < len(lines); n++ {
		note, ok := splitMypy(lines[n])
		if !ok || !strings.HasPrefix(note.Message, "note: ") || strings.HasPrefix(note.Message, "note: Revealed ") {
			break
		}
		if note.Location() == d.Location() && d.Sequel == nil {
			d.Detail = append(d.Detail, "  "+note.Message)
		} else {
			d.Sequel = append(d.Sequel, lines[n])
		}
	}
	return d, n
}

func isMypyContinuation(text string) bool {
	_, ok := splitMypy(text)
	return !ok && !scan.HasAnyPrefix(text, "Found ", "Success: ")
}
