package compress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A batcher turns each batch of raw text into the lines to show: compressed if
// that is worth it and goes well, else as they came.
type batcher struct {
	pipeline *engine.Pipeline
	cuts     engine.Cuts
	ledger   ledger
	summary  Summary
	limit    int // see Options.limit

	readEnd, readFromEnd int // see readSpan
	seen                 int // lines of earlier batches
}

func newBatcher(opts Options) *batcher {
	var sources []engine.Source
	for _, src := range opts.Sources {
		sources = append(sources, engine.Source(src))
	}
	base := engine.Call{Catalog: catalog(), Level: engine.Level(opts.Level), Reshape: opts.Reshape}
	f := &batcher{pipeline: engine.NewPipeline(sources, base), limit: opts.limit()}
	f.readEnd, f.readFromEnd = readSpan(opts.Sources)
	follows := slices.ContainsFunc(opts.Sources, func(s Source) bool { return s.Follow })
	if opts.Level != Lossless && !follows {
		f.cuts.Save = opts.Save
	}
	return f
}

// fold compresses whole lines. Only the last batch may lack its final newline.
func (f *batcher) fold(raw string, last bool) []engine.Line {
	texts := scan.SplitLines(raw)
	earlierCuts := slices.Clone(f.cuts.Tally)
	lines := f.compress(f.protectReads(texts, last), last)
	// One notice when cutting starts and one at the end: a notice at every flush
	// would cost a slow command more than the cuts save.
	announce := len(f.cuts.Tally) > 0 && (last || !f.summary.Cut)
	if announce {
		lines = append(lines, f.cuts.Notice())
	}
	endLike(lines, raw)

	// Output that will be cut changes anyway, and its marks say what to keep.
	whole := last && f.seen == 0 && (f.limit == 0 || len(raw) <= f.limit)
	if shown := engine.Render(lines); lines == nil || shown == raw || !f.ledger.accept(raw, shown, whole) {
		f.cuts.Tally = earlierCuts
		lines = engine.Marked(texts, f.rawMark())
		endLike(lines, raw)
		announce = false
	} else {
		f.summary.Changed = true
	}
	if announce {
		f.summary.Cut, f.cuts.Tally = true, nil
	}
	f.seen += len(texts)
	return lines
}

// compress returns nil once a compressor has panicked.
func (f *batcher) compress(lines []engine.Line, last bool) (result []engine.Line) {
	if f.summary.Fault != nil {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			f.summary.Fault, result = fmt.Errorf("a compressor panicked: %v", r), nil
		}
	}()
	return f.pipeline.Run(lines, &f.cuts, last)
}

// unfinished returns the length of the part of raw that is whole records.
func (f *batcher) unfinished(raw string) (whole int) {
	whole = len(raw)
	defer func() { _ = recover() }() // holding nothing back is always right
	texts := scan.SplitLines(raw)
	held := 0
	for _, text := range texts[f.pipeline.Unfinished(texts):] {
		held += len(text) + 1
	}
	return whole - held
}

// foldPiece shows part of a line, such as a prompt that waits for an answer.
func (f *batcher) foldPiece(raw string) []engine.Line {
	text, ended := strings.CutSuffix(raw, "\n")
	piece := engine.Line{Text: text, Mark: f.rawMark(), Unended: !ended}
	if f.seen >= f.readEnd && !f.pipeline.OnlyQuotes {
		shown := scan.AsDisplayed(text)
		if strings.Contains(text, "\r") && !ended {
			shown += "\r" // the next frame must not run on from this one
		}
		if len(shown) < len(text) {
			piece.Text, f.summary.Changed = shown, true
		}
	}
	if ended {
		f.seen++
	}
	return []engine.Line{piece}
}

func (f *batcher) rawMark() engine.Mark {
	if f.pipeline.OnlyQuotes {
		return engine.Quoted
	}
	return engine.Open
}

// protectReads claims the lines that could belong to a file read.
func (f *batcher) protectReads(texts []string, last bool) []engine.Line {
	lines := engine.Marked(texts, engine.Open)
	from := 0
	if last {
		from = max(0, len(lines)-f.readFromEnd)
	}
	for i := from; i < min(len(lines), f.readEnd-f.seen); i++ {
		lines[i].Mark = engine.Quoted
	}
	return lines
}

// endLike leaves off the final newline if raw has none.
func endLike(lines []engine.Line, raw string) {
	if len(lines) > 0 && raw != "" && !strings.HasSuffix(raw, "\n") {
		lines[len(lines)-1].Unended = true
	}
}
