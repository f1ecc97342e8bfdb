package compress

import (
	"fmt"
	"slices"
	"strings"
)

// A folder turns each batch of raw text into the lines to show: compressed if
// that is worth it and goes well, else as they came.
type folder struct {
	pipeline *pipeline
	cuts     cuts
	ledger   ledger
	summary  Summary
	limit    int // see Options.limit

	readEnd, readFromEnd int // see readSpan
	seen                 int // lines of earlier batches
}

func newFolder(opts Options) *folder {
	var sources []engineSource
	for _, src := range opts.Sources {
		sources = append(sources, engineSource(src))
	}
	base := call{catalog: catalog(), level: engineLevel(opts.Level), reshape: opts.Reshape}
	f := &folder{pipeline: newPipeline(sources, base), limit: opts.limit()}
	f.readEnd, f.readFromEnd = readSpan(opts.Sources)
	follows := slices.ContainsFunc(opts.Sources, func(s Source) bool { return s.Follow })
	if opts.Level != Lossless && !follows {
		f.cuts.save = opts.Save
	}
	return f
}

// fold compresses whole lines. Only the last batch may lack its final newline.
func (f *folder) fold(raw string, last bool) []line {
	texts := splitLines(raw)
	earlierCuts := slices.Clone(f.cuts.tally)
	lines := f.compress(f.protectReads(texts, last), last)
	// One notice when cutting starts and one at the end: a notice at every flush
	// would cost a slow command more than the cuts save.
	announce := len(f.cuts.tally) > 0 && (last || !f.summary.Cut)
	if announce {
		lines = append(lines, f.cuts.notice())
	}
	endLike(lines, raw)

	// Output that will be cut changes anyway, and its marks say what to keep.
	whole := last && f.seen == 0 && (f.limit == 0 || len(raw) <= f.limit)
	if shown := render(lines); lines == nil || shown == raw || !f.ledger.accept(raw, shown, whole) {
		f.cuts.tally = earlierCuts
		lines = marked(texts, f.rawMark())
		endLike(lines, raw)
		announce = false
	} else {
		f.summary.Changed = true
	}
	if announce {
		f.summary.Cut, f.cuts.tally = true, nil
	}
	f.seen += len(texts)
	return lines
}

// compress returns nil once a compressor has panicked.
func (f *folder) compress(lines []line, last bool) (result []line) {
	if f.summary.Fault != nil {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			f.summary.Fault, result = fmt.Errorf("a compressor panicked: %v", r), nil
		}
	}()
	return f.pipeline.run(lines, &f.cuts, last)
}

// unfinished returns the length of the part of raw that is whole records.
func (f *folder) unfinished(raw string) (whole int) {
	whole = len(raw)
	defer func() { _ = recover() }() // holding nothing back is always right
	texts := splitLines(raw)
	held := 0
	for _, text := range texts[f.pipeline.unfinished(texts):] {
		held += len(text) + 1
	}
	return whole - held
}

// foldPiece shows part of a line, such as a prompt that waits for an answer.
func (f *folder) foldPiece(raw string) []line {
	text, ended := strings.CutSuffix(raw, "\n")
	piece := line{text: text, mark: f.rawMark(), unended: !ended}
	if f.seen >= f.readEnd && !f.pipeline.onlyQuotes {
		shown := asDisplayed(text)
		if strings.Contains(text, "\r") && !ended {
			shown += "\r" // the next frame must not run on from this one
		}
		if len(shown) < len(text) {
			piece.text, f.summary.Changed = shown, true
		}
	}
	if ended {
		f.seen++
	}
	return []line{piece}
}

func (f *folder) rawMark() mark {
	if f.pipeline.onlyQuotes {
		return quoted
	}
	return open
}

// protectReads claims the lines that could belong to a file read.
func (f *folder) protectReads(texts []string, last bool) []line {
	lines := marked(texts, open)
	from := 0
	if last {
		from = max(0, len(lines)-f.readFromEnd)
	}
	for i := from; i < min(len(lines), f.readEnd-f.seen); i++ {
		lines[i].mark = quoted
	}
	return lines
}

func splitLines(raw string) []string {
	if raw == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(raw, "\n"), "\n")
}

// endLike leaves off the final newline if raw has none.
func endLike(lines []line, raw string) {
	if len(lines) > 0 && raw != "" && !strings.HasSuffix(raw, "\n") {
		lines[len(lines)-1].unended = true
	}
}
