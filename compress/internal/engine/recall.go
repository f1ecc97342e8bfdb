package engine

import "fmt"

// A Recall words the commands that fetch parts of a saved original.
type Recall struct {
	ID   string
	Most int // the bytes that a suggested command may print
}

// The bounds of Recall.Most. Agents show about 30,000 characters, and a very small part is not worth a request.
const leastFetched, mostFetched = 8_000, 24_000

// FetchSize returns Recall.Most for a reader with that size limit.
func FetchSize(limit int) int { return min(max(limit, leastFetched), mostFetched) }

// Fetch returns the command that prints place.
func (r Recall) Fetch(place Span) string {
	return fmt.Sprintf("rtk recall %s --from %d --lines %d", r.ID, place.First, place.Lines())
}

// Search returns the command that finds lines anywhere, and prints a bounded number.
func (r Recall) Search() string { return "rtk recall " + r.ID + " --grep PATTERN -n -C 2 --lines 100" }

// Notice says what was cut from place, and how to see it, or to search it if it is large or unknown.
func (r Recall) Notice(what string, place Span) string {
	if place.First == 0 || place.Size() > r.Most && place.Lines() > 1 {
		return "[cut " + what + ". To search: " + r.Search() + "]"
	}
	return r.LineNotice(what, place, 0)
}

// LineNotice is Notice for a place that may be one huge line, of which the reader has seen some bytes.
func (r Recall) LineNotice(what string, place Span, seen int) string {
	switch {
	case place.First > 0 && place.Size() <= r.Most:
		return "[cut " + what + ". To see (" + place.SizeText() + "): " + r.Fetch(place) + "]"
	case place.First == 0 || place.Lines() > 1:
		return r.Notice(what, place)
	}
	from := max(0, min(seen, place.Size()-r.Most-1))
	return fmt.Sprintf("[cut %s. To see a part (%s): %s | cut -b %d-%d]",
		what, Span{End: r.Most}.SizeText(), r.Fetch(place), from+1, from+r.Most)
}
