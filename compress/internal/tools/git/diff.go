package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A differ folds unified diffs and the tables of --stat. Any compressor whose
// output may hold a patch can keep one and offer it each line with take.
type differ struct {
	call engine.Call
	// statsOnly says that the command prints no patch. One in its output is then
	// another command's, and is left to the compressor that knows its arguments.
	statsOnly bool

	file      diffFile // whose hunks are passing
	generated bool     // they may be cut
	left      hunkSize // what the current hunk has still to show

	// The records for the size limit that are open. Each may be nil.
	commitRecord, fileRecord, hunkRecord *engine.Record
}

func startDiff(c engine.Call) engine.Compressor {
	if diffByWords(c) {
		return nil
	}
	summary := c.HasFlag("--stat", "--shortstat", "--numstat", "--name-only", "--name-status", "--check")
	return &differ{call: c, statsOnly: summary && !diffAsksForPatch(c)}
}

// diffByWords reports the forms in which a line's first column means nothing.
func diffByWords(c engine.Call) bool {
	return c.HasFlag("--word-diff", "--word-diff-regex", "--color-words", "--side-by-side") ||
		c.Name == "diff" && c.HasFlag("-y")
}

func diffAsksForPatch(c engine.Call) bool {
	return c.HasFlag("-p", "-u", "-U", "-L", "--patch", "--unified", "--patch-with-stat", "--cc")
}

func diffMachine(c engine.Call) bool {
	return c.HasFlag("-z", "--numstat", "--name-only", "--name-status", "--raw", "--binary", "--full-index")
}

func (d *differ) Fold(lines []string, out *engine.Sink) { engine.FoldRecords(lines, out, d.take) }

func (d *differ) take(lines []string, out *engine.Sink) int {
	out.Within(d.commitRecord)
	if d.statsOnly {
		if n := takeDiffStat(lines, out); n > 0 {
			return n
		}
		out.Within(nil) // the patch is another command's
		return passPatch(lines, out)
	}
	if n := d.takeHunks(lines, out); n > 0 {
		return n
	}
	if file, n := parseDiffHeader(lines); n > 0 {
		d.file, d.left = file, hunkSize{}
		d.generated = isGeneratedFile(file.name) && d.mayCut()
		d.beginFile(out)
		return n
	}
	if !d.file.owns(lines[0]) {
		d.generated = false // what follows a strange line may be another command's
	}
	if n := takeDiffStat(lines, out); n > 0 {
		return n
	}
	return d.takeLoose(lines, out)
}

func (d *differ) beginFile(out *engine.Sink) {
	name := d.file.name
	d.fileRecord = &engine.Record{Parent: d.commitRecord, Name: name, Unit: "changed line", Rank: engine.RankOf(name)}
	if d.commitRecord != nil {
		d.commitRecord.Count++
	}
	out.Begin(d.fileRecord, d.file.heading())
}

// takeLoose claims changed lines that stand in no hunk, as they do behind tail
// and in diff's normal format, where the rules for any output would alter them.
func (d *differ) takeLoose(lines []string, out *engine.Sink) int {
	text := lines[0]
	expected := d.call.Fragment || d.call.Name == "diff"
	if !expected || !scan.HasAnyPrefix(text, "+", "-", "< ", "> ") {
		return 0
	}
	n := scan.RunLength(lines, func(next string) bool { return next == text })
	if n == 1 && !strings.Contains(text, "\r") {
		return 0
	}
	out.Quote(lines[:n]...)
	return n
}

// passPatch hands on a patch untouched, so that no line of the user's code is
// taken for one of git's messages.
func passPatch(lines []string, out *engine.Sink) int {
	if !scan.HasAnyPrefix(lines[0], "@@ -", "@@@ -") {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], scan.StartsWith(" ", "+", "-", `\`))
	out.Pass(lines[:n]...)
	return n
}
