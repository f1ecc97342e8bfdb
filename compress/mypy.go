package compress

import "strings"

func foldMypy(lines []string, out *sink) { foldRecords(lines, out, takeDiagnostics(parseMypy)) }

func isMypyLine(text string) bool {
	return strings.HasSuffix(text, "]") && strings.Contains(text, ".py:") && strings.Contains(text, ": error: ")
}

func splitMypy(text string) (diagnostic, bool) {
	d, ok := splitDiagnostic(text)
	return d, ok && isPythonFile(d.file) && hasAnyPrefix(d.message, "error: ", "note: ", "warning: ")
}

// parseMypy reads an error with the notes that explain it.
func parseMypy(lines []string) (d diagnostic, n int) {
	d, ok := splitMypy(lines[0])
	// Under --pretty a message goes on in the next lines, and must not move away from them.
	if !ok || len(lines) > 1 && !strings.HasSuffix(d.message, "]") && isMypyContinuation(lines[1]) {
		return d, 0
	}
	for n = 1; n < len(lines); n++ {
		note, ok := splitMypy(lines[n])
		if !ok || !strings.HasPrefix(note.message, "note: ") || strings.HasPrefix(note.message, "note: Revealed ") {
			break
		}
		if note.location() == d.location() {
			d.detail = append(d.detail, "  "+note.message)
		} else {
			d.detail = append(d.detail, "  "+lines[n])
		}
	}
	return d, n
}

func isMypyContinuation(text string) bool {
	_, ok := splitMypy(text)
	return !ok && !hasAnyPrefix(text, "Found ", "Success: ")
}
