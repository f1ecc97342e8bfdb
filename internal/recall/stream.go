package recall

import (
	"bytes"
	"io"

	"github.com/rtk/rtk/internal/secret"
)

// A stream is one of a command's outputs. Each has a masker of its own, so that
// a secret on stdout is recognised even if stderr prints in the middle of it.
type stream struct {
	saver  *Saver
	masker secret.Masker
	gaps   []gap // oldest first
}

// A gap keeps the place of text that a masker still held when another stream wrote.
type gap struct {
	offset int64
	size   int
}

// Stream returns a writer for one of the command's outputs. Its Write never
// fails: trouble shows in the next Save.
func (s *Saver) Stream() io.Writer {
	s.mu.Lock()
	defer s.mu.Unlock()
	st := &stream{saver: s}
	s.streams = append(s.streams, st)
	return st
}

func (st *stream) Write(p []byte) (int, error) {
	st.saver.mu.Lock()
	defer st.saver.mu.Unlock()
	for _, other := range st.saver.streams {
		if other != st {
			other.leaveGap()
		}
	}
	st.store(st.masker.Next(p))
	return len(p), nil
}

// leaveGap makes room for the held text that has none yet, so that the order of writing is kept.
func (st *stream) leaveGap() {
	size := st.masker.Held()
	for _, g := range st.gaps {
		size -= g.size
	}
	if size > 0 {
		st.gaps = append(st.gaps, gap{st.saver.size, size})
		st.saver.keep(bytes.Repeat([]byte("*"), size))
	}
}

// store puts text from the masker in the stream's gaps, and the rest at the end.
func (st *stream) store(text []byte) {
	if st.masker.Found() {
		st.saver.markMasked()
	}
	for len(st.gaps) > 0 && len(text) > 0 {
		g := &st.gaps[0]
		n := min(g.size, len(text))
		st.saver.overwrite(g.offset, text[:n])
		text, g.offset, g.size = text[n:], g.offset+int64(n), g.size-n
		if g.size == 0 {
			st.gaps = st.gaps[1:]
		}
	}
	st.saver.keep(text)
}
