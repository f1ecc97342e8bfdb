package filters

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/run"
)

// maxHeld bounds the output that waits, and the text that match_output reads.
const maxHeld = 1 << 20

// Options describe one stream of a command's output.
type Options struct {
	// MayCut is asked once, with the start of the output.
	MayCut func(start []byte) bool
	// Save makes the output so far recallable. It is called before each cut.
	Save func() (id string, ok bool)
	// Size returns the size of the output so far, which may hold another stream's too.
	Size func() int64
	// Failed is asked at the end, before a message replaces the output.
	Failed func() bool
	// Stderr marks a stream that carries only standard error.
	Stderr bool
}

// A Stream applies a filter to output as it arrives, and hands on the result.
type Stream struct {
	next run.Filter
	opts Options
	pass pass

	received int64 // bytes
	released int   // whole lines

	pending []byte
	stale   int  // how much of pending was already there at the last Flush
	midLine bool // the start of pending's first line has gone out
	begun   bool
	direct  bool // the rest goes on unfiltered

	id      string // set by the first cut
	tally          // of what was cut so far
	noticed int    // bytes cut when the last notice went out
	unended bool   // what went out last had no newline
}

// NewStream returns a Stream that writes to next, and flushes and closes it.
func (f *Filter) NewStream(next run.Filter, opts Options) *Stream {
	return &Stream{next: next, opts: opts, pass: pass{Filter: f}, direct: opts.Stderr && !f.def.FilterStderr}
}

// Cut reports whether anything was withheld.
func (s *Stream) Cut() bool { return s.id != "" }

func (s *Stream) Write(p []byte) (int, error) {
	s.received += int64(len(p))
	if s.direct && len(s.pending) == 0 {
		return s.next.Write(p)
	}
	s.pending = append(s.pending, p...)
	if len(s.pending) >= maxHeld {
		if err := s.release(bytes.IndexByte(s.pending, '\n') < 0, false); err != nil {
			return 0, err
		}
	}
	return len(p), nil
}

// Flush releases output at the second call that finds it waiting. That gives a
// quick command the time to end, and so to be filtered as a whole.
func (s *Stream) Flush() error {
	if s.stale == 0 {
		s.stale = len(s.pending)
		return s.next.Flush()
	}
	prompt := bytes.LastIndexByte(s.pending, '\n')+1 < s.stale // an unfinished line has waited too
	if err := s.release(prompt, false); err != nil {
		return err
	}
	s.stale = len(s.pending)
	// This text has had its wait, and next may hold text until its second Flush.
	if err := s.next.Flush(); err != nil {
		return err
	}
	return s.next.Flush()
}

// Close releases everything.
func (s *Stream) Close() error { return cmp.Or(s.release(true, true), s.next.Close()) }

// release filters the whole lines that wait. A part of a line, which a pattern
// could mistake for all of it, goes out as it is, and only if all is set.
func (s *Stream) release(all, last bool) error {
	whole := last && !s.begun
	if !s.begun {
		s.begun, s.direct = true, s.direct || !s.opts.MayCut(s.pending)
	}
	text := string(s.pending)
	s.pending, s.stale = s.pending[:0], 0
	if s.direct {
		return s.write(text)
	}
	var start, end string
	if s.midLine {
		n := strings.IndexByte(text, '\n') + 1
		s.midLine = n == 0
		if s.midLine {
			n = len(text)
		}
		start, text = text[:n], text[n:]
	}
	firstLine := s.released + strings.Count(start, "\n") + 1
	s.released = firstLine - 1 + strings.Count(text, "\n")
	if !last {
		n := strings.LastIndexByte(text, '\n') + 1
		text, end = text[:n], text[n:]
		if !all {
			s.pending, end = append(s.pending, end...), ""
		}
	}
	s.midLine = s.midLine || end != ""
	if start+end != "" {
		s.pass.spoke, s.pass.size = true, maxHeld // no message can speak for text that the steps did not see
	}
	if err := s.write(start); err != nil {
		return err
	}
	return s.write(s.filtered(text, firstLine, whole, last) + end)
}

// filtered returns what to show of text: the filter's result, if that is shorter
// even with its notice and the original is saved, or else text itself.
// firstLine is the number of text's first line in the stream.
func (s *Stream) filtered(text string, firstLine int, whole, last bool) string {
	rows, dropped := s.pass.run(text, func() bool { return last && !s.opts.Stderr && !s.opts.Failed() })
	result := s.render(rows, text, firstLine, anyID)
	shortened := s.shortened || slices.ContainsFunc(rows, func(r row) bool { return r.shortened })
	gapped := s.gapped || slices.ContainsFunc(rows, func(r row) bool { return r.gap })
	gapsSayAll := whole && gapped && s.knowsLineNumbers() && onlyGaps(rows, text)
	saved, announced := len(text)-len(result), result
	if s.id == "" && !gapsSayAll {
		announced += s.notice(tally{dropped, saved, shortened, gapped}, anyID, last)
	}
	pays := len(announced) < len(text)
	if whole {
		pays = compress.ClearlyShorter(text, announced)
	}
	id, ok := "", false
	if pays {
		id, ok = s.opts.Save()
	}
	if ok {
		s.id, s.tally = id, tally{s.lines + dropped, s.bytes + saved, shortened, gapped}
		result = s.render(rows, text, firstLine, id)
	} else {
		result, s.pass.spoke = text, s.pass.spoke || text != ""
	}
	if s.id == "" || gapsSayAll {
		return result
	}
	// The first cut is announced at once, and the total only if it pays for itself.
	notice := s.notice(s.tally, s.id, last)
	if s.noticed > 0 && (!last || s.bytes-s.noticed <= len(notice)+1) {
		return result
	}
	s.noticed = s.bytes
	endsMidLine := result != "" && !strings.HasSuffix(result, "\n")
	if endsMidLine || (result == "" && s.unended) {
		result += "\n"
	}
	return result + notice
}

func (s *Stream) write(text string) error {
	if text == "" {
		return nil
	}
	s.unended = !strings.HasSuffix(text, "\n")
	_, err := s.next.Write([]byte(text))
	return err
}
