// Package paths says lists of names and paths briefly.
package paths

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// NameLineWidth ends a line of names, so that the size limit can cut between
// lines instead of inside one.
const NameLineWidth = 400

// asFolderOf returns path with the separator that follows it in inner, if inner lies in it.
func asFolderOf(path, inner string) (folder string, holds bool) {
	name := strings.TrimRight(path, separators(inner))
	rest, ok := strings.CutPrefix(inner, name)
	if !ok || len(rest) < 2 || !strings.Contains(separators(inner), rest[:1]) {
		return "", false
	}
	return name + rest[:1], true
}

// ParentFolder returns the folder that holds path, with its separator, or "".
func ParentFolder(path string) string {
	return path[:strings.LastIndexAny(path[:max(len(path)-1, 0)], separators(path))+1]
}

// separators returns what divides path. Beside slashes, and with no drive, a backslash may be part of a name.
func separators(path string) string {
	if strings.Contains(path, "/") && scan.DriveLength(path) == 0 {
		return "/"
	}
	return `/\`
}

// Group writes the neighbouring paths of one folder on one line, as in
// "src/api/: a.go b.go". The paths keep their order. Each line holds its whole
// folder, so it depends on no other line, and needs nothing to close it.
func Group(paths []string, out *engine.Sink) {
	for _, run := range scan.GroupNeighbours(paths, ParentFolder) {
		out.Quote(folderLines(run)...)
	}
}

// folderLines writes paths that share a folder.
func folderLines(paths []string) []string {
	folder := ParentFolder(paths[0])
	if len(paths) == 1 || folder == "" {
		return paths
	}
	names := scan.Map(paths, func(path string) string { return path[len(folder):] })
	return JoinNames(QuoteName(folder)+": ", names)
}

// JoinNames sets names side by side, on as many lines as they need. Each line
// starts with label.
func JoinNames(label string, names []string) (lines []string) {
	var b strings.Builder
	for i, name := range names {
		if b.Len() == 0 {
			b.WriteString(label)
		} else {
			b.WriteByte(' ')
		}
		b.WriteString(QuoteName(name))
		if b.Len()-len(label) >= NameLineWidth || i == len(names)-1 {
			lines = append(lines, b.String())
			b.Reset()
		}
	}
	return lines
}

// QuoteName quotes a name that could be misread beside other words.
func QuoteName(name string) string {
	needsEscape := func(r rune) bool { return r == '"' || !strconv.IsPrint(r) }
	isOdd := scan.HasAnySuffix(name, ":", "*") || strings.ContainsAny(name, " ,")
	switch {
	case strings.ContainsFunc(name, needsEscape), isOdd && !utf8.ValidString(name):
		return strconv.Quote(name)
	case isOdd:
		return `"` + name + `"` // escaping would double the backslashes of a Windows path
	}
	return name
}

// IsPlain reports text that can hardly be anything but a file's name or
// path, even among the lines of other commands.
func IsPlain(s string) bool {
	if scan.HasAnyPrefix(s, "-", "+", "[", "(", `\`) {
		return false
	}
	hasLetter := false
	for i := scan.DriveLength(s); i < len(s); i++ {
		switch c := s[i]; {
		case scan.IsLetter(c) || c >= utf8.RuneSelf:
			hasLetter = true
		case !scan.IsDigit(c) && strings.IndexByte(`/\._-@+~$[]()`, c) < 0:
			return false
		}
	}
	return hasLetter && !scan.ContainsAnyOf(s, "//", `\\`)
}

// CouldBeName reports a line that is a name or path if it stands in a list of
// them: not blank, not indented, and not a message such as "find: no such file".
func CouldBeName(s string) bool {
	return s != "" && s[0] != ' ' && !strings.Contains(s, ": ") && !strings.ContainsAny(s, "\t\r\"")
}
