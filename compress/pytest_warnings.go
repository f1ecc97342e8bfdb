package compress

import "strings"

func takePytestWarnings(lines []string, out *sink) int {
	if strings.HasPrefix(lines[0], "-- Docs: https://docs.pytest.org/") {
		return 1
	}
	if n := takeDiagnostics(parsePytestWarning)(lines, out); n > 0 {
		return n
	}
	n := runLength(lines, isPytestWarner)
	out.put(lines[:n]...)
	return n
}

// isPytestWarner reports a line above a warning: a test, "file.py: 12 warnings",
// or the place of a warning that arose during collection.
func isPytestWarner(text string) bool {
	if isPytestID(text) || strings.Contains(text, ".py: ") && indentOf(text) == 0 && hasAnySuffix(text, " warning", " warnings") {
		return true
	}
	_, _, ok := splitLocation(text)
	return ok
}

func parsePytestWarning(lines []string) (d diagnostic, n int) {
	if lines[0] == "" {
		return d, 1
	}
	warners := runLength(lines, isPytestWarner)
	if warners == 0 || warners == len(lines) || indentOf(lines[warners]) != 2 {
		return d, 0
	}
	d, ok := splitDiagnostic(lines[warners][2:])
	if !ok {
		return d, 0
	}
	body := lines[warners+1:]
	body = body[:runLength(body, func(text string) bool { return indentOf(text) >= 2 })]
	var tests []string
	for _, text := range lines[:warners] {
		if !strings.HasSuffix(d.location(), strings.TrimLeft(text, "./")) {
			tests = append(tests, text)
		}
	}
	d.excerpt = append(append(d.excerpt, body...), joinPytestIDs("  from ", tests)...)
	d.minor = true
	return d, warners + 1 + len(body)
}
