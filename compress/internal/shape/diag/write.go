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
	texts := scan.Map(found, Diagnostic.text)
	places := map[string][]string{}
	for i, d := range found {
		places[texts[i]] = append(places[texts[i]], d.Location())
	}
	var heading []string
	var file *engine.Record
	for i, d := range found {
		same, due := places[texts[i]]
		if !due {
			continue
		}
		file = d.countIn(file)
		out.Begin(&engine.Record{Parent: file})
		out.From(d.From)
		if !slices.Equal(d.Heading, heading) {
			heading = d.Heading
			out.Add(d.Mark(), heading)
		}
		if len(same) < minFolded {
			out.Add(d.Mark(), d.lines())
			continue
		}
		delete(places, texts[i])
		lines := d.lines()
		for some := range slices.Chunk(same[1:], placesPerNote) {
			lines = append(lines, "[this message also at "+strings.Join(some, ", ")+"]")
		}
		out.Add(d.Mark(), lines)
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

func (d Diagnostic) lines() []string {
	return slices.Concat([]string{d.Location() + ": " + d.Message}, d.Excerpt, d.Detail, d.Sequel)
}
