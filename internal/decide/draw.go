package decide

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// DrawAfter makes the trial's draw for a finished call. It follows from the
// call's ID, so that every hook that sees the call draws the same.
func DrawAfter(agent, session, call string) meter.Draw {
	if config.Current().Trial == 0 {
		return meter.Draw{}
	}
	if call == "" {
		return drawFrom(state.RandomName(16))
	}
	return drawFrom(agent, session, call)
}

// DrawRun makes the trial's draw for a command that runs under rtk, or is piped into it.
// The line cannot carry a draw, since permission rules match its text. So the
// run looks up the hook's offer, which all the commands of the line share.
func DrawRun(job shrink.Job) meter.Draw {
	if config.Current().Trial == 0 {
		return meter.Draw{}
	}
	offer := openOffer(job.Reader, shrink.Principal(job.Commands).Name)
	if offer.Draw == "" {
		return DrawAfter("", "", "")
	}
	d := drawn(offer.Draw)
	d.Session, d.Call = offer.Session, offer.Call
	return d
}

// Announced adds to the offer of a rewritten line what its runs need for [DrawRun].
func Announced(offer meter.Event, wrapped []rewrite.Command) meter.Event {
	offer.Draw = DrawAfter(offer.Agent, offer.Session, offer.Call).ID
	if offer.Draw == "" {
		return offer
	}
	var names []string
	for _, c := range wrapped {
		names = append(names, c.Name)
	}
	offer.Wrapped = strings.Join(names, ",")
	return offer
}

// openOffer returns the latest offer to r that still waits for a run of that command, or the zero value.
func openOffer(r shrink.Reader, command string) meter.Event {
	const (
		longestWait = 30 * time.Minute // the user may have been asked for approval
		journalTail = 64 << 10
	)
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	var offers []meter.Event
	runs := map[string]int{} // by draw
	meter.Events(time.Now().Add(-longestWait), journalTail, func(e meter.Event) {
		if e.Kind == meter.Run && e.Command == command {
			runs[e.Draw]++
		} else if e.Wrapped != "" && agree(e.Agent, r.Agent) && agree(e.Session, r.Session) {
			offers = append(offers, e)
		}
	})
	isOther := func(name string) bool { return name != command }
	for _, offer := range slices.Backward(offers) {
		expected := slices.DeleteFunc(strings.Split(offer.Wrapped, ","), isOther)
		if len(expected) > runs[offer.Draw] {
			return offer
		}
	}
	return meter.Event{}
}

// drawFrom hashes its seed, so that IDs which merely count up give independent draws.
func drawFrom(seed ...string) meter.Draw {
	sum := sha256.Sum256([]byte(strings.Join(seed, "\x00")))
	return drawn(hex.EncodeToString(sum[:8]))
}

// drawn reads the start of a draw's ID as a number from 0 up to 1, and holds the call back if that is below the share.
func drawn(id string) meter.Draw {
	var number [4]byte
	digits, _ := hex.DecodeString(id) // a damaged ID counts as far as it goes
	copy(number[:], digits)
	share := config.Current().Trial
	return meter.Draw{Share: share, ID: id, Held: float64(binary.BigEndian.Uint32(number[:]))/(1<<32) < share}
}
