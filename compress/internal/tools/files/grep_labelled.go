package files

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// foldOther handles what is no hit as grep prints it, and counts the lines that it took.
func (g *grep) foldOther(lines []string, out *engine.Sink) int {
	file := labelledFile(lines)
	// Without numbers, or beside another command, such lines may be a file's text.
	if len(file.printed) == 0 || !g.numbered || !g.args.Alone {
		out.Pass(lines[0])
		return 1
	}
	out.From(file.printed)
	g.writeUnderHeading(file, out)
	out.From(nil)
	out.Within(nil)
	return len(file.printed)
}

// labelledFile reads one file of a search in the layout of OpenCode's grep tool: "PATH:", then
// "  Line 12: TEXT" for each hit, with empty lines between them. It has no lines if that is not what comes.
func labelledFile(lines []string) grepFile {
	name, isHeading := strings.CutSuffix(lines[0], ":")
	if !isHeading || labelledHit(name, scan.At(lines, 1)).kind == 0 {
		return grepFile{}
	}
	file := grepFile{name: name, printed: lines[:1]}
	for _, text := range lines[1:] {
		hit := labelledHit(name, text)
		if hit.kind != 0 {
			file.parsed = append(file.parsed, hit)
		} else if text != "" {
			break
		}
		file.printed = lines[:len(file.printed)+1]
	}
	return file
}

func labelledHit(file, text string) grepLine {
	rest, labelled := strings.CutPrefix(text, "  Line ")
	number, rest := cutLineNumber(rest, ':')
	rest, spaced := strings.CutPrefix(rest, " ")
	if !labelled || number == 0 || !spaced {
		return grepLine{}
	}
	return grepLine{file: file, number: number, kind: ':', text: rest}
}
