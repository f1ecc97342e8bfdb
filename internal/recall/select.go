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
	"strconv"
	"unicode/utf8"

	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/system"
)

// errNoMatch is returned when a pattern selects no line.
var errNoMatch = errors.New("no line matches")

// A Selection picks lines of an output. The zero value picks all of it.
type Selection struct {
	From  int    // the first line to look at, counting from 1
	Grep  string // only lines that match this regular expression
	Lines int    // at most this many lines, with those around a match

	Before, After int  // also this many lines around each match
	Grouped       bool // a line "--" stands between lines that were not neighbours
	Numbered      bool // "N:" precedes each line, or "N-" one that is only near a match
}

// Fetch writes the selected lines of the output id to w, each as it was saved, and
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
	f, err := system.OpenFile(o.path, os.O_RDONLY)
	if err != nil {
		return err
	}
	defer f.Close()
	markInUse(f)

	fetched := &meter.Sample{Most: cmp.Or(o.Limit, meter.DefaultLimit) * utf8.UTFMax}
	out := bufio.NewWriterSize(io.MultiWriter(w, fetched), bufferSize)
	err = copyLines(out, io.NewSectionReader(f, o.start, o.Size), sel, re)
	err = cmp.Or(err, out.Flush())
	if fetched.Size > 0 {
		meter.Record(meter.Event{
			Kind: meter.Recall, RecallID: o.ID, BytesAfter: fetched.Size, Shown: fetched.Start, Limit: o.Limit,
			Agent: o.Agent, Session: o.Session, Project: o.Project, Command: o.Command, Compressor: o.Compressor,
		})
	}
	return err
}

const bufferSize = 64 << 10

func copyLines(w io.Writer, src *io.SectionReader, sel Selection, re *regexp.Regexp) error {
	// A second cursor follows the first to fetch the lines before a match, so that none has to be held.
	ahead, behind := newCursor(src), newCursor(src)
	p := printer{w: w, sel: sel}
	lastMatch := 0
	for !ahead.atEnd() && !p.full() {
		l, err := ahead.next()
		switch {
		case err != nil:
			return err
		case l.number < sel.From:
		case sel.Grep == "" || l.matches(re):
			lastMatch = l.number
			err = p.printMatch(l, behind)
		case lastMatch > 0 && l.number-lastMatch <= sel.After:
			err = p.print(l, contextMark)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case ahead.lines < sel.From:
		return fmt.Errorf("there is no line %d: the output ends at line %d", sel.From, ahead.lines)
	case sel.Grep != "" && lastMatch == 0:
		return fmt.Errorf("%w %#q", errNoMatch, sel.Grep)
	}
	return nil
}

// What grep puts after a line's number, and between groups of lines.
const (
	matchMark   = ":"
	contextMark = "-"
	groupBreak  = "--\n"
)

// A printer writes lines as grep does.
type printer struct {
	w       io.Writer
	sel     Selection
	printed int // how many lines
	last    int // the number of the latest
}

func (p *printer) full() bool { return p.sel.Lines > 0 && p.printed >= p.sel.Lines }

// printMatch prints a match, after the lines before it that are still due. It reads those from behind.
func (p *printer) printMatch(match line, behind *cursor) error {
	first := max(match.number-p.sel.Before, p.sel.From, p.last+1)
	for first < match.number && behind.lines+1 < match.number {
		l, err := behind.next()
		if err == nil && l.number >= first {
			err = p.print(l, contextMark)
		}
		if err != nil {
			return err
		}
	}
	return p.print(match, matchMark)
}

func (p *printer) print(l line, mark string) error {
	if p.full() {
		return nil
	}
	var prefix string
	if p.sel.Grouped && p.printed > 0 && l.number > p.last+1 {
		prefix = groupBreak
	}
	if p.sel.Numbered {
		prefix += strconv.Itoa(l.number) + mark
	}
	p.printed, p.last = p.printed+1, l.number
	_, err := io.WriteString(p.w, prefix)
	if err != nil {
		return err
	}
	err = l.writeTo(p.w)
	if err == nil && l.unended && (p.sel.Numbered || p.sel.Grouped) {
		_, err = io.WriteString(p.w, "\n")
	}
	return err
}

// A line is held in text if it fits the buffer, and is otherwise read again from src.
type line struct {
	text         []byte
	src          io.ReaderAt
	number       int
	offset, size int64
	ending       int64 // the size of its line ending
	unended      bool  // it is the last, and has no newline
}

// A cursor reads an output's lines in order.
type cursor struct {
	src    *io.SectionReader
	r      *bufio.Reader
	offset int64
	lines  int // read so far
}

func newCursor(src *io.SectionReader) *cursor {
	return &cursor{src: src, r: bufio.NewReaderSize(io.NewSectionReader(src, 0, src.Size()), bufferSize)}
}

func (c *cursor) atEnd() bool { return c.offset >= c.src.Size() }

// next returns a line whose text is good until the next call.
func (c *cursor) next() (line, error) {
	c.lines++
	l := line{src: c.src, number: c.lines, offset: c.offset}
	for {
		chunk, err := c.r.ReadSlice('\n')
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
		l.unended = err != nil
		c.offset += l.size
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
