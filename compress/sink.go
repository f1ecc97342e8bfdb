package compress

import (
	"strings"

	"github.com/dustin/go-humanize"
)

// A mark says what may still happen to a line.
type mark uint8

const (
	open   mark = iota // unclaimed: the next compressor sees it
	folded             // claimed; the size limit keeps it if it reads like an error
	quoted             // claimed, and the user's own text, so never taken for an error
	vital              // claimed; the size limit keeps it before any other
)

// A line is one line of a result, without its newline.
type line struct {
	text    string
	mark    mark
	unended bool // no newline follows
}

// A sink takes a compressor's result. A line for which a compressor writes
// nothing is dropped, so it must be noise, or counted, or cut.
type sink struct {
	lines []line
	cuts  *cuts
}

// pass hands on lines that the compressor does not recognise.
func (s *sink) pass(texts ...string) { s.add(open, texts) }

// put writes a tool's own words.
func (s *sink) put(texts ...string) { s.add(folded, texts) }

// quote writes the user's text: names, search hits, the lines of a diff.
func (s *sink) quote(texts ...string) { s.add(quoted, texts) }

// alert writes what must outlast the size limit: a failure, or a heading
// without which the reader would not know what was cut.
func (s *sink) alert(texts ...string) { s.add(vital, texts) }

func (s *sink) add(m mark, texts []string) {
	for _, text := range texts {
		s.lines = append(s.lines, line{text: text, mark: m})
	}
}

// cut asks to withhold n things, named in the plural ("lines of lock files").
// If it returns true the caller leaves them out, and a notice will say so. If
// not, the caller must show them. The notice costs about 20 tokens.
func (s *sink) cut(n int, what string) bool {
	if s.cuts.save == nil {
		return false
	}
	id, ok := s.cuts.save()
	if ok {
		s.cuts.id = id
		s.cuts.record(n, what)
	}
	return ok
}

// cuts tallies what compressors withheld since the last notice.
type cuts struct {
	save  func() (string, bool) // nil if nothing may be cut
	id    string
	tally []cutCount
}

type cutCount struct {
	n    int
	what string
}

func (c *cuts) record(n int, what string) {
	for i := range c.tally {
		if c.tally[i].what == what {
			c.tally[i].n += n
			return
		}
	}
	c.tally = append(c.tally, cutCount{n, what})
}

func (c *cuts) notice() line {
	parts := make([]string, len(c.tally))
	for i, t := range c.tally {
		parts[i] = humanize.Comma(int64(t.n)) + " " + t.what
	}
	return line{text: cutNotice(strings.Join(parts, ", "), c.id), mark: vital}
}

func cutNotice(what, id string) string {
	return "[cut " + what + ": rtk recall " + id + "]"
}

func marked(texts []string, m mark) []line {
	s := sink{lines: make([]line, 0, len(texts))}
	s.add(m, texts)
	return s.lines
}

func render(lines []line) string {
	size := 0
	for _, l := range lines {
		size += len(l.text) + 1
	}
	var b strings.Builder
	b.Grow(size)
	for _, l := range lines {
		b.WriteString(l.text)
		if !l.unended {
			b.WriteByte('\n')
		}
	}
	return b.String()
}
