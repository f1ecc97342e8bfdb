package causes

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// modestPlaces is the most places that a run's failures may name for all of them to stay.
const modestPlaces = 40

func placesIn(lines []engine.Line) (places []string) {
	for _, l := range lines {
		if strings.Contains(l.Text, ":") {
			places = append(places, anyPlace.Get().FindAllString(l.Text[:min(len(l.Text), maxText)], -1)...)
		}
	}
	return places
}

// notePlaces remembers the project's places in a failure, until the run has too many.
func (s *Set) notePlaces(k *kind, lines []engine.Line) {
	if s.places > modestPlaces {
		return
	}
	language := path.Ext(fileOf(k.first.Place))
	for _, place := range placesIn(lines) {
		inLibrary := scan.ContainsAnyOf(scan.WithSlashes(place),
			"node_modules", "site-packages", "/pkg/mod/", "/rustc/", ".cargo/")
		if inLibrary || path.Ext(fileOf(place)) != language || slices.Contains(k.places, place) {
			continue
		}
		if !slices.ContainsFunc(s.kinds, func(other *kind) bool { return slices.Contains(other.places, place) }) {
			s.places++
		}
		if s.places > modestPlaces {
			return
		}
		k.places = append(k.places, strings.Clone(place))
	}
}

// otherPlaces names, file by file, the places of a group that its shown lines do not.
func (s *Set) otherPlaces(g *group, shown []engine.Line, cause *engine.Record) []engine.Line {
	if s.places > modestPlaces {
		return nil
	}
	known := placesIn(shown)
	var others []string
	for _, k := range g.current() {
		for _, place := range k.places {
			if !slices.Contains(known, place) && !slices.Contains(others, place) {
				others = append(others, place)
			}
		}
	}
	if len(others) == 0 {
		return nil
	}
	files := scan.Map(scan.GroupInOrder(others, fileOf), func(places []string) string {
		file := fileOf(places[0])
		numbers := scan.Map(places, func(place string) string { return "line " + place[len(file)+1:] })
		return file + " " + strings.Join(numbers, ", ")
	})
	l := note("other places in this group's failures: %s", strings.Join(files, "; "))
	l.Record = cause
	return []engine.Line{l}
}
