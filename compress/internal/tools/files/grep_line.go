package files

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// grepGap stands between lines of context that are not neighbours.
const grepGap = "--"

// A grepLine is a hit or a line of context. The zero value is any other line.
type grepLine struct {
	file   string // empty if the search names no files
	number int    // 0 if the search numbers no lines
	kind   byte   // ':' for a hit, '-' for context
	text   string
}

// label returns what stands before the text under a heading.
func (l grepLine) label() string {
	if l.number == 0 {
		return ""
	}
	return strconv.Itoa(l.number) + string(l.kind)
}

// parse finds the hits, and then the context by its place beside them: dashes
// and digits are too common in names for such a line to be split by itself.
func (g *grep) parse(lines []string) []grepLine {
	parsed := make([]grepLine, len(lines))
	for i, text := range lines {
		if i > 0 {
			parsed[i] = parsed[i-1].neighbour(text, +1)
		}
		if parsed[i].kind == 0 {
			parsed[i] = g.parseHit(text)
		}
	}
	for i := len(lines) - 2; i >= 0; i-- {
		if before := parsed[i+1].neighbour(lines[i], -1); before.kind != 0 {
			parsed[i] = before
		}
	}
	return parsed
}

// neighbour parses text as the line of context that lies step lines from l.
func (l grepLine) neighbour(text string, step int) grepLine {
	number := l.number + step
	if l.number == 0 || number == 0 {
		return grepLine{}
	}
	if l.file != "" {
		before, after, found := strings.Cut(text, l.file+"-")
		// An agent's own search may shorten the path of a hit, and not that of its context.
		root := scan.WithSlashes(before[scan.DriveLength(before):])
		isRoot := scan.HasEnds(root, "/", "/") && !strings.Contains(root, ":")
		if !found || before != "" && !isRoot {
			return grepLine{}
		}
		text = after
	}
	printed, rest := cutLineNumber(text, '-')
	if printed != number {
		return grepLine{}
	}
	return grepLine{file: l.file, number: number, kind: '-', text: rest}
}

// cutLineNumber splits "12:text", or returns 0.
func cutLineNumber(s string, separator byte) (number int, rest string) {
	n := scan.LeadingDigits(s)
	if n == 0 || n > 9 || n == len(s) || s[n] != separator || s[0] == '0' {
		return 0, s
	}
	number, _ = strconv.Atoi(s[:n])
	return number, s[n+1:]
}

func (g *grep) parseHit(text string) grepLine {
	file, rest, ok := g.args.cutFile(text)
	if !ok {
		return grepLine{}
	}
	if !g.numbered {
		// In a chain, a number after the name is another command's.
		foreign := !g.args.Alone && scan.LeadingDigits(rest) > 0
		if g.context || foreign || !paths.IsPlain(file) || !g.args.searched(file) {
			return grepLine{}
		}
		return grepLine{file: file, kind: ':', text: rest}
	}
	switch {
	case scan.IsNumber(file):
		file, rest = "", text
	case !g.isFile(file):
		return grepLine{}
	case g.args.Name == "git grep":
		if inRevision, after, _ := strings.Cut(rest, ":"); paths.IsPlain(inRevision) && g.args.Alone {
			file, rest = text[:len(file)+1+len(inRevision)], after
		}
	}
	number, rest := cutLineNumber(rest, ':')
	if number == 0 || !g.args.Alone && readsLikeAnotherTool(rest) {
		return grepLine{}
	}
	return grepLine{file: file, number: number, kind: ':', text: rest}
}

func (g *grep) isFile(s string) bool {
	if g.args.Alone {
		return paths.IsPlain(s) || !g.context && paths.CouldBeName(s)
	}
	startsLikeDate := scan.LeadingDigits(s) > 0 && !strings.ContainsAny(s, `./\`)
	return paths.IsPlain(s) && !startsLikeDate
}

// readsLikeAnotherTool reports what follows "file:12:" in a compiler's message,
// or "12:" in a time of day.
func readsLikeAnotherTool(rest string) bool {
	return scan.LeadingDigits(rest) > 0 || len(rest) > 1 && rest[0] == ' ' && scan.IsLetter(rest[1])
}
