package compress

import (
	"bytes"
	"io"
	"slices"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/limit"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// maxBatch bounds memory: this much is compressed without waiting for more.
	maxBatch = 1 << 20
	// maxBatchLines does the same for short lines, which cost more than their text.
	maxBatchLines = 50_000
	// Compressing is given up for a plain search for errors once this much has
	// been cut, or, however well it folds, this much has been compressed.
	skimAfterCut    = 2 << 20
	skimAfterFolded = 4 << 20
	skimAfterLines  = 200_000
	// Diffs, logs of commits and searches go on for longer: they have no errors to
	// search for, and only their compressors know their outline.
	skimAfterQuoted = 32 << 20
)

// A Stream compresses output as it arrives, in bounded memory. It holds text
// back to see it in context, until [Stream.Flush] or [Stream.Close]. It is not
// safe for concurrent use.
type Stream struct {
	dst     io.Writer
	opts    Options
	batcher *batcher       // nil until there is output to judge
	skimmer *limit.Skimmer // nil until the output is huge
	taken   int            // bytes that have left pending
	limiter *limit.Limiter
	origin  origin
	direct  bool // the output is passed through untouched
	err     error

	pending []byte
	stale   int  // how much of pending was already there at the last Flush
	midLine bool // the start of pending's first line has gone out
}

// NewStream returns a Stream that writes the compressed output to dst.
func NewStream(dst io.Writer, opts Options) *Stream {
	opts = opts.sparingDisabled()
	limiter := limit.New(opts.limit(), opts.Save)
	return &Stream{dst: dst, opts: opts, limiter: limiter, origin: origin{unknown: opts.Edited}}
}

// Write takes more output. The only errors are those of the destination.
func (s *Stream) Write(p []byte) (int, error) {
	if s.direct {
		return s.dst.Write(p)
	}
	if s.opts.Position != nil {
		lines, offset := s.opts.Position()
		s.origin.jumps = append(s.origin.jumps, jump{s.taken + len(s.pending), lines, offset})
	}
	for rest := p; len(rest) > 0 && s.err == nil; {
		n := min(len(rest), maxBatch)
		s.pending, rest = append(s.pending, rest[:n]...), rest[n:]
		if len(s.pending) >= maxBatch && s.begin() {
			s.takeLines(s.wholeLines(), false)
			if len(s.pending) >= maxBatch {
				s.takePiece(pieceLength(s.pending))
			}
		}
	}
	if s.err != nil {
		return 0, s.err
	}
	return len(p), nil
}

// pieceLength says where to break a huge line: after a frame of redrawn progress,
// or else before the last character, which may be incomplete.
func pieceLength(text []byte) int {
	last := len(text) - 1
	from := max(0, last-limit.LongLine)
	if i := bytes.LastIndexByte(text[from:last], '\r'); i >= 0 {
		return from + i + 1
	}
	return scan.RuneStart(text, last)
}

// Flush releases the records that are whole. An unfinished record or line, such
// as a prompt, goes out at the second Flush that finds it, so calling Flush at
// intervals holds no text for more than two of them.
func (s *Stream) Flush() error {
	if len(s.pending) > 0 && s.begin() {
		lines := s.wholeLines()
		if s.skimmer == nil && !s.midLine && firstLines(s.pending[:lines], maxBatchLines) == lines {
			if whole := s.batcher.unfinished(string(s.pending[:lines])); whole >= s.stale {
				lines = whole
			}
		}
		s.takeLines(lines, false)
		if s.stale > 0 {
			s.takePiece(len(s.pending))
		}
		s.stale = len(s.pending)
	}
	s.emit(s.limiter.Flush())
	return s.err
}

// Close releases everything. It does not close the destination.
func (s *Stream) Close() error {
	if (s.batcher != nil || len(s.pending) > 0) && s.begin() {
		s.takeLines(len(s.pending), true)
		if len(s.batcher.cuts.Tally) > 0 { // the last batch went out raw, without the notice
			s.emit(s.limiter.Add([]engine.Line{s.batcher.cuts.Notice()}))
		}
	}
	s.emit(s.limiter.Close())
	return s.err
}

// Summary says what has become of the output so far.
func (s *Stream) Summary() Summary {
	if s.batcher == nil {
		return Summary{}
	}
	sum := s.batcher.summary
	sum.Picked = s.batcher.pipeline.FirstPicked
	if s.skimmer != nil && s.skimmer.Changed {
		sum.Changed = true
	}
	if s.limiter.Withheld > 0 {
		sum.Changed, sum.Cut = true, true
	}
	return sum
}

// begin judges the output by its start, and reports whether to compress it.
func (s *Stream) begin() bool {
	if s.batcher != nil {
		return true
	}
	if s.direct || untouchable(s.opts.Sources, s.pending) {
		s.direct = true
		s.write(s.pending)
		s.pending = s.pending[:0]
		return false
	}
	s.batcher = newBatcher(s.opts, &s.origin)
	if !s.opts.Reshape && isMachineFormat(s.opts.Sources, s.pending) {
		s.batcher.keepFormat(!slices.Contains(s.opts.Disabled, "json"))
		s.limiter.Lift()
	}
	return true
}

func (s *Stream) wholeLines() int { return bytes.LastIndexByte(s.pending, '\n') + 1 }

// takeLines compresses the first n bytes of pending.
func (s *Stream) takeLines(n int, last bool) {
	if s.midLine && n > 0 {
		rest := n
		if i := bytes.IndexByte(s.pending[:n], '\n'); i >= 0 {
			rest = i + 1
		}
		s.takePiece(rest)
		n -= rest
	}
	for more := n > 0 || last; more; more = n > 0 {
		if s.skims() {
			s.skim(s.take(n))
			return
		}
		batch := firstLines(s.pending[:n], maxBatchLines)
		n -= batch
		s.emit(s.limiter.Add(s.batcher.fold(s.take(batch), last && n == 0)))
	}
}

// firstLines measures at most n lines at the start of text.
func firstLines(text []byte, n int) (size int) {
	if bytes.Count(text, []byte{'\n'}) <= n {
		return len(text)
	}
	for range n {
		size += bytes.IndexByte(text[size:], '\n') + 1
	}
	return size
}

// skims reports whether the compressors are off, which is for good.
func (s *Stream) skims() bool {
	huge := s.limiter.Withheld > skimAfterCut || s.taken > skimAfterFolded || s.batcher.seen > skimAfterLines
	if s.batcher.pipeline.OnlyQuotes {
		huge = s.taken > skimAfterQuoted
	}
	if s.skimmer == nil && huge {
		s.skimmer = s.limiter.NewSkimmer(s.batcher.pipeline.OnlyQuotes, s.origin.pass)
	}
	return s.skimmer != nil
}

func (s *Stream) skim(raw string) {
	if s.limiter.Saved() {
		s.emit(s.skimmer.Add(raw))
	} else {
		s.emit(s.limiter.Add(s.batcher.unfolded(raw, s.origin.passLines(raw), nil)))
	}
}

// takePiece releases n bytes of one line. No compressor sees part of a line,
// which it could mistake for a whole one.
func (s *Stream) takePiece(n int) {
	s.midLine = s.pending[n-1] != '\n'
	s.emit(s.limiter.Add(s.batcher.foldPiece(s.take(n))))
}

func (s *Stream) take(n int) string {
	text := string(s.pending[:n])
	s.pending = s.pending[:copy(s.pending, s.pending[n:])]
	s.taken += n
	s.stale = max(0, s.stale-n)
	return text
}

func (s *Stream) emit(lines []engine.Line) {
	if text := engine.Render(lines); s.err == nil && text != "" {
		_, s.err = io.WriteString(s.dst, text)
	}
}

func (s *Stream) write(p []byte) {
	if s.err == nil && len(p) > 0 {
		_, s.err = s.dst.Write(p)
	}
}
