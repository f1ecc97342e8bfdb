package meter

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// maxLine is the longest line that is read; a longer one counts as torn.
const maxLine = 64 << 10

// A part is one file of a day's journal: DATE.jsonl while it is being written
// to, DATE.NAME.jsonl once it is sealed. Copies of a sealed part share its name.
type part struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	Time int64  `json:"time"` // of the last write, in nanoseconds
}

func (p part) name() string { return filepath.Base(p.Path) }
func (p part) sealed() bool { return len(p.name()) > len(time.DateOnly+journalExt) }

// dateOf returns the date that a file's name starts with.
func dateOf(name string) (date string, start time.Time, ok bool) {
	date, _, _ = strings.Cut(name, ".")
	start, err := time.Parse(time.DateOnly, date)
	return date, start, err == nil
}

func dayBefore(date string) string {
	_, start, _ := dateOf(date)
	return start.Add(-day).Format(time.DateOnly)
}

// listParts returns the journal files in dirs by date, sealed ones first. Of
// the copies of a sealed part it keeps the longest.
func listParts(dirs ...string) map[string][]part {
	days := map[string][]part{}
	for _, f := range state.List(journalDir, dirs...) {
		date, _, ok := dateOf(f.Name())
		if !ok {
			continue
		}
		p := part{f.Path, f.Size(), f.ModTime().UnixNano()}
		twin := slices.IndexFunc(days[date], func(q part) bool { return p.sealed() && p.name() == q.name() })
		switch {
		case twin < 0 && p.sealed():
			days[date] = slices.Insert(days[date], 0, p)
		case twin < 0:
			days[date] = append(days[date], p)
		case p.Size > days[date][twin].Size:
			days[date][twin] = p
		}
	}
	return days
}

// Skipped counts what a report could not read.
type Skipped struct {
	Torn    int64 `json:"torn"`            // damaged lines
	Unknown int64 `json:"unknown_version"` // lines of another version, or of an unknown kind
	Files   int64 `json:"files"`           // whole files
}

func (s *Skipped) add(t Skipped) {
	s.Torn += t.Torn
	s.Unknown += t.Unknown
	s.Files += t.Files
}

// A scanner reads the entries of one part.
type scanner struct {
	r       *bufio.Reader
	queue   []entry
	skipped *Skipped
}

// peek returns the next entry, or nil at the end.
func (s *scanner) peek() *entry {
	for len(s.queue) == 0 {
		line, err := s.r.ReadSlice('\n')
		// A write that was cut short has no newline, so the next event shares its line.
		for rest := bytes.TrimSpace(line); len(rest) > 0; {
			end := bytes.Index(rest[1:], []byte(entryStart)) + 1
			if end == 0 {
				end = len(rest)
			}
			s.parse(rest[:end])
			rest = rest[end:]
		}
		if err != nil && len(line) == 0 {
			return nil
		}
	}
	return &s.queue[0]
}

func (s *scanner) parse(text []byte) {
	s.queue = append(s.queue, entry{}) // decoded in place, to spare an allocation a line
	e := &s.queue[len(s.queue)-1]
	err := decode(text, e)
	switch {
	case e.Version > version:
		s.skipped.Unknown++
	case err != nil || e.Version != version || min(e.BytesBefore, e.BytesAfter, e.TokensBefore, e.TokensAfter) < 0:
		s.skipped.Torn++
	case !slices.Contains([]Kind{Offer, Run, Recall, Missing, Overhead, count}, e.Kind):
		s.skipped.Unknown++
	default:
		return
	}
	s.queue = s.queue[:len(s.queue)-1]
}

// scan visits the entries in the last tail bytes of each part, or all if tail
// is 0. Parts are interleaved by time, but within one the order of writing
// holds, whatever the clock said.
func scan(parts []part, tail int64, visit func(*entry)) (skipped Skipped) {
	var scanners []*scanner
	for _, p := range parts {
		f, err := system.OpenFile(p.Path, os.O_RDONLY)
		if err != nil {
			skipped.Files++
			continue
		}
		defer f.Close()
		var from int64
		if tail > 0 {
			from = max(0, p.Size-tail)
		}
		r := bufio.NewReaderSize(io.NewSectionReader(f, from, p.Size-from), maxLine)
		scanners = append(scanners, &scanner{r: r, skipped: &skipped})
	}
	for {
		var first *scanner
		for _, s := range scanners {
			if e := s.peek(); e != nil && (first == nil || e.Time.Before(first.peek().Time)) {
				first = s
			}
		}
		if first == nil {
			return skipped
		}
		visit(first.peek())
		first.queue = slices.Delete(first.queue, 0, 1)
	}
}
