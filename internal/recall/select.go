package recall

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"unicode/utf8"

	"github.com/rtk/rtk/internal/meter"
)

// errNoMatch is returned when a pattern selects no line.
var errNoMatch = errors.New("no line matches")

// A Selection picks lines of an output. The zero value picks all of it.
type Selection struct {
	From  int    // the first line to look at, counting from 1
	Grep  string // only lines that match this regular expression
	Lines int    // at most this many lines
}

// Fetch writes the selected lines of the output id to w, byte for byte, and
// books them against the saving of the compressor that cut it.
func Fetch(w io.Writer, id string, sel Selection) error {
	if sel.From < 0 || sel.Lines < 0 {
		return errors.New("the first line and the number of lines cannot be negative")
	}
	re, err := regexp.Compile(sel.Grep)
	if err != nil {
		return fmt.Errorf("bad pattern: %w", err)
	}
	o, err := Find(id)
	if err != nil {
		return err
	}
	f, err := os.Open(o.path)
	if err != nil {
		return err
	}
	defer f.Close()

	fetched := &sample{room: cmp.Or(o.Limit, meter.DefaultLimit) * utf8.UTFMax}
	out := bufio.NewWriterSize(io.MultiWriter(w, fetched), bufferSize)
	err = copyLines(out, io.NewSectionReader(f, o.start, o.Size), sel, re)
	err = cmp.Or(err, out.Flush())
	if fetched.size > 0 {
		meter.Record(meter.Event{
			Kind: meter.Recall, RecallID: o.ID, BytesAfter: fetched.size, Shown: fetched.text, Limit: o.Limit,
			Agent: o.Agent, Session: o.Session, Project: o.Project, Command: o.Command, Compressor: o.Compressor,
		})
	}
	return err
}

const bufferSize = 64 << 10

func copyLines(w io.Writer, src *io.SectionReader, sel Selection, re *regexp.Regexp) error {
	r := bufio.NewReaderSize(src, bufferSize)
	var lines, copied int
	for offset := int64(0); offset < src.Size() && (sel.Lines == 0 || copied < sel.Lines); {
		l, err := readLine(r, src, offset)
		if err != nil {
			return err
		}
		offset += l.size
		lines++
		if lines < sel.From || (sel.Grep != "" && !l.matches(re)) {
			continue
		}
		if err := l.writeTo(w); err != nil {
			return err
		}
		copied++
	}
	switch {
	case lines < sel.From:
		return fmt.Errorf("there is no line %d: the output ends at line %d", sel.From, lines)
	case sel.Grep != "" && copied == 0:
		return fmt.Errorf("%w %#q", errNoMatch, sel.Grep)
	}
	return nil
}

// A line is held in text if it fits the buffer, and is otherwise read again from src.
type line struct {
	text         []byte
	src          io.ReaderAt
	offset, size int64
	ending       int64 // the size of its line ending
}

func readLine(r *bufio.Reader, src io.ReaderAt, offset int64) (line, error) {
	l := line{src: src, offset: offset}
	for {
		chunk, err := r.ReadSlice('\n')
		l.size += int64(len(chunk))
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil && (l.size == 0 || !errors.Is(err, io.EOF)) {
			return l, fmt.Errorf("reading saved output: %w", err)
		}
		if l.size == int64(len(chunk)) {
			l.text = chunk
		}
		l.ending = int64(len(chunk) - len(bytes.TrimSuffix(bytes.TrimSuffix(chunk, []byte("\n")), []byte("\r"))))
		return l, nil
	}
}

func (l line) matches(re *regexp.Regexp) bool {
	if l.text != nil {
		return re.Match(l.text[:l.size-l.ending])
	}
	return re.MatchReader(bufio.NewReader(io.NewSectionReader(l.src, l.offset, l.size-l.ending)))
}

func (l line) writeTo(w io.Writer) (err error) {
	if l.text != nil {
		_, err = w.Write(l.text)
	} else {
		_, err = io.Copy(w, io.NewSectionReader(l.src, l.offset, l.size))
	}
	return err
}

// A sample keeps the start of what is written to it, and the size of the whole.
type sample struct {
	text []byte
	room int
	size int64
}

func (s *sample) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	s.text = append(s.text, p[:max(0, min(len(p), s.room-len(s.text)))]...)
	return len(p), nil
}
