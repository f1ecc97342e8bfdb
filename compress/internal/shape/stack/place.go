package stack

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// ProjectPlace returns "file:line" of the first frame in lines that is the
// project's own, or "". In a Node or Java trace that is the innermost one.
func ProjectPlace(lines []string) string {
	for _, text := range lines {
		text = strings.TrimSuffix(text, " {")
		f, ok := ParseFrame([]string{text})
		if ok && f.Library == "" {
			return placeOf(text)
		}
	}
	return ""
}

// placeOf takes "file:line" from a frame of Node or Java.
func placeOf(frame string) string {
	place := scan.AfterLast(frame, ' ')
	if open := strings.LastIndexByte(frame, '('); open >= 0 && !EndsInLineAndColumn(place) {
		place, _, _ = strings.Cut(frame[open+1:], ")")
	}
	if EndsInLineAndColumn(place) {
		place = place[:strings.LastIndexByte(place, ':')]
	}
	place, _ = scan.CutFileScheme(place)
	return place
}
