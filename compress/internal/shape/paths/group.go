// Package paths says lists of names and paths briefly.
package paths

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// MaxDepth is how many folders above a path are worth looking at.
	MaxDepth = 8
	// NameLineWidth ends a line of names, so that the size limit can cut between
	// lines instead of inside one.
	NameLineWidth = 400
)

func isInFolder(path, folder string) bool {
	return len(path) > len(folder) && strings.HasPrefix(path, folder)
}

// ParentFolder returns the folder that holds path, with its slash, or "".
func ParentFolder(path string) string {
	return path[:strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1]
}

// Group writes the neighbouring paths of one folder on one line, as in
// "src/api/: a.go b.go". The paths keep their order. Each line holds its whole
// folder, so it depends on no other line, and needs nothing to close it.
func Group(paths []string, out *engine.Sink) {
	for _, run := range Neighbours(paths) {
		out.Quote(folderLines(run)...)
	}
}

// Neighbours splits paths into the runs that lie in one folder.
func Neighbours(paths []string) (runs [][]string) {
	for len(paths) > 0 {
		folder := ParentFolder(paths[0])
		n := scan.RunLength(paths, func(path string) bool { return ParentFolder(path) == folder })
		runs, paths = append(runs, paths[:n]), paths[n:]
	}
	return runs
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
	isOdd := func(r rune) bool { return r <= ' ' || r == '"' || r == ',' || !strconv.IsPrint(r) }
	if scan.HasAnySuffix(name, ":", "*") || strings.ContainsFunc(name, isOdd) {
		return strconv.Quote(name)
	}
	return name
}

// IsPlain reports text that can hardly be anything but a file's name or
// path, even among the lines of other commands.
func IsPlain(s string) bool {
	if scan.HasAnyPrefix(s, "-", "+", "[", "(") || strings.Contains(s, "//") {
		return false
	}
	hasLetter := false
	for i := range len(s) {
		switch c := s[i]; {
		case scan.IsLetter(c) || c >= utf8.RuneSelf:
			hasLetter = true
		case !scan.IsDigit(c) && strings.IndexByte("/._-@+~$[]()", c) < 0:
			return false
		}
	}
	return hasLetter
}

// CouldBeName reports a line that is a name or path if it stands in a list of
// them: not blank, not indented, and not a message such as "find: no such file".
func CouldBeName(s string) bool {
	return s != "" && s[0] != ' ' && !strings.Contains(s, ": ") && !strings.ContainsAny(s, "\t\r\"")
}
