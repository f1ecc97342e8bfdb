package compress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

// A batcher turns each batch of raw text into the lines to show: compressed if
// that is worth it and goes well, else as they came.
type batcher struct {
	pipeline *engine.Pipeline
	cuts     engine.Cuts
	ledger   ledger
	origin   *origin
	summary  Summary
	limit    int  // see Options.limit
	sawLF    bool // a line has ended in a bare newline, so CRLF is not simply how this output ends its lines

	readEnd, readFromEnd int // see readSpan
	seen                 int // lines of earlier batches
}

func newBatcher(opts Options, from *origin) *batcher {
	sources := scan.Map(opts.Sources, func(s Source) engine.Source { return engine.Source(s) })
	base := engine.Call{
		Catalog: catalog().Without(opts.Disabled), Level: engine.Level(opts.Level), Reshape: opts.Reshape,
	}
	b := &batcher{pipeline: engine.NewPipeline(sources, base), limit: opts.limit(), origin: from}
	b.cuts.Recall.Most = engine.FetchSize(cmp.Or(opts.Limit, DefaultLimit))
	b.readEnd, b.readFromEnd = readSpan(opts.Sources)
	follows := slices.ContainsFunc(opts.Sources, func(s Source) bool { return s.Follow })
	if opts.Level != Lossless && !follows {
		b.cuts.Save = opts.Save
	}
	return b
}

// keepFormat leaves only the rules that keep a machine format and its values.
func (b *batcher) keepFormat(minify bool) {
	if minify {
		// Beside a tool that quotes, what looks like part of a document may be the context of a patch.
		b.pipeline.Narrow(jsonfold.Minifier)
	} else {
		b.pipeline.Narrow(func(bool) engine.Compressor { return engine.FoldFunc(engine.QuoteAll) })
	}
	b.cuts.Save = nil
}

// fold compresses whole lines. Only the last batch may lack its final newline.
func (b *batcher) fold(raw string, last bool) []engine.Line {
	texts := scan.SplitLines(raw)
	earlierCuts := b.cuts
	earlierCuts.Tally = slices.Clone(b.cuts.Tally)
	places := b.origin.passLines(raw)
	lines := placed(b.protectReads(texts, last), places)
	b.sawLF = b.sawLF || !scan.AllCRLF(raw)
	if !b.sawLF && !b.pipeline.MayEndInData(texts) {
		trimReturns(lines)
	}
	lines = b.compress(lines, last)
	// One notice when cutting starts and one at the end: a notice at every flush
	// would cost a slow command more than the cuts save.
	announce := len(b.cuts.Tally) > 0 && (last || !b.summary.Cut)
	owed := 0
	if announce {
		lines = append(lines, b.cuts.Notice())
	} else if len(b.cuts.Tally) > 0 {
		owed = len(b.cuts.Notice().Text) + len("\n")
	}
	endLike(lines, raw)

	// Output that will be cut changes anyway, and its marks say what to keep.
	fits := b.limit == 0 || len(raw) <= b.limit
	whole := last && b.seen == 0 && fits
	shown := engine.Render(lines)
	if lines != nil && shown != raw && b.ledger.accept(raw, shown, whole, owed) {
		b.summary.Changed = true
		if announce {
			b.summary.Cut, b.cuts.Tally, b.cuts.Place = true, nil, engine.Span{}
		}
	} else {
		b.cuts = earlierCuts
		if shown != raw { // else the lines are the original, and still know their records
			lines = b.unfolded(raw, places, lines)
		}
	}
	b.seen += len(texts)
	return lines
}

// trimReturns takes the CR of CRLF from the lines that are no file's. A second one is data, and stays.
func trimReturns(lines []engine.Line) {
	for i, l := range lines {
		if l.Mark == engine.Open {
			lines[i].Text = strings.TrimSuffix(l.Text, "\r")
		}
	}
}

// compress returns nil once a compressor has panicked.
func (b *batcher) compress(lines []engine.Line, last bool) (result []engine.Line) {
	if b.summary.Fault != nil {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			b.summary.Fault, result = faultOf(r), nil
		}
	}()
	return b.pipeline.Run(lines, &b.cuts, last)
}

func faultOf(panicked any) error { return fmt.Errorf("a compressor panicked: %v", panicked) }

// unfinished returns the length of the part of raw that is whole records.
func (b *batcher) unfinished(raw string) (whole int) {
	whole = len(raw)
	defer func() {
		if r := recover(); r != nil { // holding nothing back is always right
			b.summary.Fault = faultOf(r)
		}
	}()
	texts := scan.SplitLines(raw)
	for _, text := range texts[b.pipeline.Unfinished(texts):] {
		whole -= len(text) + 1
	}
	return whole
}

// foldPiece shows part of a line, such as a prompt that waits for an answer.
func (b *batcher) foldPiece(raw string) []engine.Line {
	text, ended := strings.CutSuffix(raw, "\n")
	piece := engine.Line{Text: text, Mark: b.rawMark(), Unended: !ended, Place: b.origin.pass(raw)}
	if b.seen >= b.readEnd && !b.pipeline.OnlyQuotes {
		shown := scan.AsDisplayed(text)
		if strings.Contains(text, "\r") && !ended {
			shown += "\r" // the next frame must not run on from this one
		}
		if len(shown) < len(text) {
			piece.Text, b.summary.Changed = shown, true
		}
	}
	if ended {
		b.seen++
	}
	return []engine.Line{piece}
}

// unfolded returns the lines of raw as they came, in the records of the rejected lines that were made from them.
func (b *batcher) unfolded(raw string, places []engine.Span, rejected []engine.Line) []engine.Line {
	lines := placed(engine.Marked(scan.SplitLines(raw), b.rawMark()), places)
	engine.CopyRecords(lines, rejected)
	endLike(lines, raw)
	return lines
}

func placed(lines []engine.Line, places []engine.Span) []engine.Line {
	for i := range min(len(lines), len(places)) {
		lines[i].Place = places[i]
	}
	return lines
}

func (b *batcher) rawMark() engine.Mark {
	if b.pipeline.OnlyQuotes {
		return engine.Quoted
	}
	return engine.Open
}

// protectReads claims the lines that could belong to a file read.
func (b *batcher) protectReads(texts []string, last bool) []engine.Line {
	lines := engine.Marked(texts, engine.Open)
	from := 0
	if last {
		from = max(0, len(lines)-b.readFromEnd)
	}
	for i := from; i < min(len(lines), b.readEnd-b.seen); i++ {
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
