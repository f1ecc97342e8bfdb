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
	// MaxDepth is the deepest nesting of folders in a result. Below it a
	// name keeps the rest of its path.
	MaxDepth = 8
	// NameLineWidth ends a line of names, so that the size limit can cut between
	// lines instead of inside one.
	NameLineWidth = 400
)

// A Row is a folder that several paths share, or what is left of one path
// below the folders above it.
type Row struct {
	Depth int
	Name  string
	Index int // of the path, or -1 for a folder
}

// IsFolder tells a shared folder from a path.
func (r Row) IsFolder() bool { return r.Index < 0 }

// Indent returns the spaces that show the row's depth.
func (r Row) Indent() string { return strings.Repeat(" ", r.Depth) }

// Nest names each folder once for the neighbouring paths that share it, at
// most maxDepth deep. The paths keep their order.
func Nest(paths []string, maxDepth int) []Row {
	rows := make([]Row, 0, len(paths))
	var nest func(from, to, named, depth int)
	nest = func(from, to, named, depth int) {
		for from < to {
			folder, n := "", 1
			if depth < maxDepth {
				folder, n = sharedFolder(paths[from:to], named)
			}
			if n == 1 {
				rows = append(rows, Row{depth, paths[from][named:], from})
			} else {
				rows = append(rows, Row{depth, folder[named:], -1})
				nest(from, from+n, len(folder), depth+1)
			}
			from += n
		}
	}
	nest(0, len(paths), 0, 0)
	return rows
}

// sharedFolder counts the paths at the start that lie in the same folder below
// their first named bytes, and returns the deepest folder that holds them all.
func sharedFolder(paths []string, named int) (folder string, n int) {
	folder = ParentFolder(paths[0])
	start := named
	if named == 0 { // "./" and "/" are not worth a level of their own
		start = len(folder) - len(strings.TrimPrefix(strings.TrimPrefix(folder, "./"), "/"))
	}
	if len(folder) <= start {
		return "", 1
	}
	top := folder[:start+strings.IndexByte(folder[start:], '/')+1]
	for n = 1; n < len(paths) && isInFolder(paths[n], top); n++ {
		for len(folder) > len(top) && !isInFolder(paths[n], folder) {
			folder = ParentFolder(folder)
		}
	}
	return folder, n
}

func isInFolder(path, folder string) bool {
	return len(path) > len(folder) && strings.HasPrefix(path, folder)
}

// ParentFolder returns the folder that holds path, with its slash, or "".
func ParentFolder(path string) string {
	return path[:strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1]
}

// Group writes paths as an indented tree with the names of one folder on
// one line, as in "src/: a.go b.go". The paths keep their order.
func Group(paths []string, out *engine.Sink) {
	rows := Nest(paths, MaxDepth)
	for len(rows) > 0 {
		row := rows[0]
		if !row.IsFolder() && row.Depth == 0 {
			out.Quote(row.Name)
			rows = rows[1:]
			continue
		}
		depth := row.Depth
		if row.IsFolder() {
			rows, depth = rows[1:], depth+1
		}
		var names []string
		for ; len(rows) > 0 && !rows[0].IsFolder() && rows[0].Depth == depth; rows = rows[1:] {
			names = append(names, rows[0].Name)
		}
		lines := JoinNames(strings.Repeat(" ", depth), names)
		if row.IsFolder() {
			heading := row.Indent() + QuoteName(row.Name)
			if len(lines) > 0 {
				heading, lines = heading+": "+lines[0][depth:], lines[1:]
			}
			if len(lines) > 0 || len(rows) > 0 && rows[0].Depth == depth {
				out.Alert(heading) // later lines depend on it
			} else {
				out.Quote(heading)
			}
		}
		out.Quote(lines...)
	}
}

// JoinNames sets names side by side, on as many indented lines as they need.
func JoinNames(indent string, names []string) (lines []string) {
	var b strings.Builder
	for i, name := range names {
		if b.Len() == 0 {
			b.WriteString(indent)
		} else {
			b.WriteByte(' ')
		}
		b.WriteString(QuoteName(name))
		if b.Len() >= NameLineWidth || i == len(names)-1 {
			lines = append(lines, b.String())
			b.Reset()
		}
	}
	return lines
}

// QuoteName quotes a name that could be misread beside other words.
func QuoteName(name string) string {
	isOdd := func(r rune) bool { return r <= ' ' || r == '"' || !strconv.IsPrint(r) }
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
