package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// A Record is a part of the output that the size limit treats as one thing: a
// commit, a file in it, a hunk, a folder, a cause of failure, one failure. A
// compressor that keeps the pointer can go on with it in a later batch, and can
// raise its Count.
type Record struct {
	// Parent is the record that holds this one. If it is nil, the record goes
	// into whatever an earlier compressor put the same lines in.
	Parent *Record
	// Name stands for the record in the outline if all its lines are cut: a whole
	// path, or a commit with its subject. A record without a name, such as a hunk,
	// is never taken up again after a gap, where its heading might be untrue.
	Name string
	// Count says in the outline how many of Unit it holds. Unit is a singular
	// whose plural ends in s, such as "hit".
	Count int
	Unit  string
	Rank  Rank
}

// A Rank says which records the size limit serves first: the lowest.
type Rank int8

// The ranks. A record that has the zero rank takes its parent's.
const (
	Failure Rank = iota - 1
	Code
	Prose
	Generated
)

// RankOf ranks a file by its path.
func RankOf(file string) Rank {
	file = "/" + strings.ToLower(scan.WithSlashes(file))
	name := path.Base(file)
	switch {
	case scan.ContainsAnyOf(file, "/node_modules/", "/vendor/", "/dist/", "/generated/", "/__generated__/"),
		scan.HasAnySuffix(name, ".lock", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".min.css", ".map", ".snap",
			".svg", ".pb.go", "_pb2.py", ".golden"),
		scan.ContainsAnyOf(name, ".generated.", "_generated.", ".gen."):
		return Generated
	case name == "cmakelists.txt", strings.HasPrefix(name, "requirements"):
		return Code
	case scan.HasAnySuffix(name, ".md", ".mdx", ".rst", ".txt", ".adoc", ".po"),
		path.Ext(name) == "" && scan.HasAnyPrefix(name, "readme", "license", "changelog", "notice", "authors"):
		return Prose
	}
	return Code
}

// Begin starts the record r and writes its heading, which the size limit shows
// above any line of r. What is written next belongs to r, as after [Sink.Within].
func (s *Sink) Begin(r *Record, heading ...string) {
	s.record = r
	for _, text := range heading {
		s.Lines = append(s.Lines, Line{Text: text, Mark: Vital, Heading: true, Record: r})
	}
}

// Within says that what is written next belongs to r, or to no record if r is
// nil. That holds until the [Taker], or else Fold or Finish, returns.
func (s *Sink) Within(r *Record) { s.record = r }

// Holds reports whether inner is r or lies in it.
func (r *Record) Holds(inner *Record) bool {
	for inner != nil && inner != r {
		inner = inner.Parent
	}
	return inner == r
}

// nest puts l into outer, the record of the line that it was made from.
func (l *Line) nest(outer *Record) {
	if l.Record == nil {
		l.Record = outer
		return
	}
	root := l.Record
	for root.Parent != nil {
		root = root.Parent
	}
	if outer != nil && !root.Holds(outer) {
		root.Parent = outer
	}
}

// CopyRecords puts the lines of an original into the records of the folded lines
// that were made from them. A line stays a heading if only a heading was made from it.
func CopyRecords(original, folded []Line) {
	for _, f := range folded {
		if f.Record == nil || f.Place.First == 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(original, f.Place.First, func(l Line, n int) int { return l.Place.First - n })
		for i := at; i < min(len(original), at+longestHeading) && original[i].Place.Last <= f.Place.Last; i++ {
			if l := &original[i]; l.Record == nil || f.Place.Lines() == 1 {
				l.Record, l.Heading, l.Mark = f.Record, f.Heading, f.Mark
			}
		}
	}
}

// longestHeading bounds the lines of the original that CopyRecords takes one folded line to stand for.
const longestHeading = 8
