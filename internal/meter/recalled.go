package meter

import (
	"time"

	"github.com/rtk/rtk/internal/state"
)

// Recalled returns the IDs of the saved outputs that were fetched on the day of since, or later.
func Recalled(since time.Time) map[string]bool {
	ids := map[string]bool{}
	for date, parts := range listParts(state.Dirs()...) {
		_, start, _ := dateOf(date)
		if since.Before(start.Add(day)) {
			scan(parts, 0, func(e *entry) {
				if e.Kind == Recall {
					ids[e.RecallID] = true
				}
			})
		}
	}
	return ids
}
