package meter

import (
	"maps"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/state"
)

// JournalAge is how far back single events are surely still there.
const JournalAge = 89 * day

// Events visits the offers and runs from since on, oldest first. If tail is not
// 0, it reads only that many bytes from the end of each file.
func Events(since time.Time, tail int64, visit func(Event)) {
	parts := listParts(state.Dirs()...)
	for _, date := range slices.Sorted(maps.Keys(parts)) {
		if _, start, _ := dateOf(date); since.Before(start.Add(day)) {
			scan(parts[date], tail, func(e *entry) {
				if (e.Kind == Offer || e.Kind == Run) && !e.Time.Before(since) {
					visit(e.Event)
				}
			})
		}
	}
}

// SeenLately reports whether one of the last week's offers and runs matches. Of a busy day, it reads only the end.
func SeenLately(matches func(Event) bool) (seen bool) {
	const lately, tailBytes = 7 * day, 1 << 20
	Events(time.Now().Add(-lately), tailBytes, func(e Event) { seen = seen || matches(e) })
	return seen
}
