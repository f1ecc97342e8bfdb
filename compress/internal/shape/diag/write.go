package diag

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// minFolded is how many diagnostics must say the very same before one stands for all.
	minFolded = 3
	// placesPerNote keeps a list of places well below the length at which a line is clipped.
	placesPerNote = 8
)

// Write shows every diagnostic in its order. Where several differ in nothing
// but their place, a note below the first lists the other places.
func Write(found []Diagnostic, out *engine.Sink) {
	folded := make([]bool, len(found))
	others := map[int][]int{} // by the diagnostic that stands for them
	for _, same := range scan.GroupIndexes(scan.Map(found, Diagnostic.text)) {
		if len(same) < minFolded {
			continue
		}
		others[same[0]] = same[1:]
		for _, i := range same[1:] {
			folded[i] = true
		}
	}
	var heading []string
	var file *engine.Record
	for i := range found {
		if folded[i] {
			continue
		}
		d := &found[i]
		file = d.countIn(file)
		out.Begin(&engine.Record{Parent: file})
		out.From(d.From)
		if !slices.Equal(d.Heading, heading) {
			heading = d.Heading
			out.Add(d.Mark(), heading)
		}
		d.write(d.Mark(), out)
		for some := range slices.Chunk(others[i], placesPerNote) {
			places := scan.Map(some, func(other int) string { return found[other].Location() })
			out.Add(d.Mark(), []string{"[this message also at " + strings.Join(places, ", ") + "]"})
		}
	}
	out.Within(nil)
}

// rank serves errors before warnings under the size limit.
func (d Diagnostic) rank() engine.Rank {
	if d.Minor {
		return engine.Code
	}
	return engine.Failure
}

// countIn counts d in the record of its file and severity: the latest, or a new one.
func (d Diagnostic) countIn(latest *engine.Record) *engine.Record {
	if latest == nil || latest.Name != d.File || latest.Rank != d.rank() {
		latest = &engine.Record{Name: d.File, Unit: "diagnostic", Rank: d.rank()}
	}
	latest.Count++
	return latest
}

func (d Diagnostic) write(m engine.Mark, out *engine.Sink) {
	out.Add(m, []string{d.File + ":" + d.Place + ": " + d.Message})
	out.Add(m, d.Excerpt)
	out.Add(m, d.Detail)
	out.Add(m, d.Sequel)
}
