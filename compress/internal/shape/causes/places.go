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

// maxExtension is the most letters after the dot in the name of a source file.
const maxExtension = 6

func placesIn(lines []engine.Line) (places []string) {
	for i := range lines {
		text := lines[i].Text[:min(len(lines[i].Text), maxText)]
		for place, rest := cutPlace(text); place != ""; place, rest = cutPlace(rest) {
			places = append(places, place)
		}
	}
	return places
}

// cutPlace returns the first "file.ext:line" in text, and what follows it. It reads
// backwards from each colon, which is many times faster than a regular expression.
func cutPlace(text string) (place, rest string) {
	for from := 0; ; {
		i := strings.IndexByte(text[from:], ':')
		if i < 0 {
			return "", ""
		}
		from += i + 1
		end := from + scan.LeadingDigits(text[from:])
		if end == from {
			continue
		}
		if start := fileStart(text[:from-1]); start >= 0 {
			return text[start:end], text[end:]
		}
	}
}

// fileStart returns where the path of a file that ends text starts, with any drive, or -1.
func fileStart(text string) int {
	dot := runStart(text, scan.IsLetter) - 1
	extension := len(text) - dot - 1
	if dot < 0 || text[dot] != '.' || extension == 0 || extension > maxExtension {
		return -1
	}
	start := runStart(text[:dot], func(c byte) bool { return scan.IsNameByte(c) || c == '\\' || c == '@' })
	if start == dot {
		return -1
	}
	drive := start - len("C:")
	hasDrive := drive >= 0 && scan.IsLetter(text[drive]) && scan.HasAnyPrefix(text[drive+1:], ":/", `:\`)
	if hasDrive && dot > start+1 && (drive == 0 || !scan.IsWordByte(text[drive-1])) {
		return drive
	}
	return start
}

// runStart returns where the bytes at the end of text that match begin.
func runStart(text string, match func(byte) bool) int {
	i := len(text)
	for i > 0 && match(text[i-1]) {
		i--
	}
	return i
}

// notePlaces remembers the project's places in a failure, until the run has too many.
func (s *Set) notePlaces(k *kind, lines []engine.Line) {
	if s.places > modestPlaces {
		return
	}
	language := path.Ext(fileOf(k.first.Place))
	for _, place := range placesIn(lines) {
		if path.Ext(fileOf(place)) != language || slices.Contains(k.places, place) {
			continue
		}
		inLibrary := scan.ContainsAnyOf(scan.WithSlashes(place),
			"node_modules", "site-packages", "/pkg/mod/", "/rustc/", ".cargo/")
		if inLibrary {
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
