package compress

import "strings"

func foldPyright(lines []string, out *sink) { foldRecords(lines, out, takeDiagnostics(parsePyright)) }

func pyrightMachine(c call) bool { return c.hasFlag("--outputjson") }

func isPyrightLine(text string) bool {
	_, ok := splitPyright(text)
	return ok
}

// splitPyright parses "  file:line:column - error: message".
func splitPyright(text string) (d diagnostic, ok bool) {
	if !strings.HasPrefix(text, "  ") || indentOf(text) != 2 {
		return d, false
	}
	location, message, _ := strings.Cut(text[2:], " - ")
	if !hasAnyPrefix(message, "error: ", "warning: ", "information: ") {
		return d, false
	}
	d.message, d.minor = message, message[0] != 'e'
	d.file, d.place, ok = splitLocation(location)
	return d, ok && isPythonFile(d.file)
}

func parsePyright(lines []string) (d diagnostic, n int) {
	if len(lines) > 1 && isPythonFile(lines[0]) {
		if next, ok := splitPyright(lines[1]); ok && next.file == lines[0] {
			return d, 1 // the file's heading
		}
	}
	d, ok := splitPyright(lines[0])
	if !ok {
		return diagnostic{}, 0
	}
	// Pyright indents a reason with no-break spaces, which cost a token each.
	for n = 1; n < len(lines) && hasAnyPrefix(lines[n], "    ", "  \u00a0"); n++ {
		reason := strings.TrimLeft(lines[n], " \u00a0")
		margin := strings.TrimSuffix(lines[n], reason)
		d.detail = append(d.detail, strings.ReplaceAll(margin, "\u00a0", " ")+reason)
	}
	return d, n
}
