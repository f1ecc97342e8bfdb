package scan

import "strings"

// DriveLength measures the "C:" of a path that starts with a drive's root, or returns 0.
func DriveLength(path string) int {
	if len(path) > 2 && IsLetter(path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/') {
		return 2
	}
	return 0
}

// CutAfterPath cuts text at the first colon that is not a drive's.
func CutAfterPath(text string) (path, rest string, found bool) {
	drive := DriveLength(text)
	path, rest, found = strings.Cut(text[drive:], ":")
	return text[:drive+len(path)], rest, found
}

// WithSlashes returns path with slashes for its backslashes. It is for comparing, never for showing.
func WithSlashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }

// CutFileScheme returns the path in a URL such as file:///src/a.js or file:///C:/src/a.js.
func CutFileScheme(url string) (path string, found bool) {
	path, found = strings.CutPrefix(url, "file://")
	if found && strings.HasPrefix(path, "/") && DriveLength(path[1:]) > 0 {
		return path[1:], true
	}
	return path, found
}

// AllCRLF reports whether a carriage return stands before every newline of text.
func AllCRLF(text string) bool { return strings.Count(text, "\r\n") == strings.Count(text, "\n") }
