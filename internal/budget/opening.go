package budget

import (
	"slices"
	"time"

	"github.com/rtk/rtk/internal/host"
)

// An Opening is the size of a conversation's first request, which holds little but what every request holds.
type Opening struct {
	Tokens        int64 `json:"tokens"`        // the median
	Conversations int   `json:"conversations"` // of so many; 0 if there was none
}

// Opening measures the latest few conversations that began from one time to before another,
// which is zero for no end.
func (r Report) Opening(from, to time.Time) Opening {
	const latest = 5 // enough that one long first message does not decide it
	main, _ := bySubagent(r.threads)
	slices.SortFunc(main, func(a, b thread) int { return b.First.Compare(a.First) })
	var sizes []int64
	for _, t := range main {
		inRange := !t.First.Before(from) && (to.IsZero() || t.First.Before(to))
		if inRange && t.Opening > 0 && len(sizes) < latest {
			sizes = append(sizes, t.Opening)
		}
	}
	if len(sizes) == 0 {
		return Opening{}
	}
	slices.Sort(sizes)
	return Opening{sizes[len(sizes)/2], len(sizes)}
}

// An Aside is what `rtk budget --apply` keeps out of the agent's requests.
type Aside struct {
	Since     time.Time    `json:"since"`
	Groups    []host.Offer `json:"groups"`
	Predicted int64        `json:"predicted"` // the tokens that a request should have lost
	Before    Opening      `json:"before"`
	After     Opening      `json:"after"`
}
