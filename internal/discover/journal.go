package discover

import (
	"slices"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

// A journal is what rtk's own record says that it was offered. A history keeps
// the command as the model typed it, so it cannot tell.
type journal struct {
	calls []uint64 // sorted
	// nameless has, by command, the sorted times of rewrites that came with no call's ID.
	nameless map[string][]int64
}

func readJournal(since time.Time) journal {
	j := journal{nameless: map[string][]int64{}}
	meter.Events(since.Add(-history.Window), 0, func(e meter.Event) {
		switch {
		case e.Kind != meter.Offer:
		case e.Call != "":
			j.calls = append(j.calls, history.Hash(e.Session, e.Call))
		case e.Rewritten:
			j.nameless[e.Command] = append(j.nameless[e.Command], e.Time.Unix())
		}
	})
	slices.Sort(j.calls)
	for _, times := range j.nameless {
		slices.Sort(times)
	}
	return j
}

func (j journal) has(c call) bool {
	_, found := slices.BinarySearch(j.calls, c.offer)
	return found
}

// claim uses up a nameless rewrite of the command near that time, if there is one.
func (j journal) claim(command string, at int64) bool {
	times, seconds := j.nameless[command], int64(history.Window.Seconds())
	i, _ := slices.BinarySearch(times, at-seconds)
	if i == len(times) || times[i] > at+seconds {
		return false
	}
	j.nameless[command] = slices.Delete(times, i, i+1)
	return true
}
