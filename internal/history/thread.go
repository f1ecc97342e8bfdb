package history

import (
	"slices"

	"github.com/rtk/rtk/internal/tokens"
)

// A Thread turns the rows of one conversation into its events. It remembers the
// size of each piece since the last compaction, so that a reader can take some back.
type Thread struct {
	ID    string
	Visit func(Event)

	pieces  []marked
	held    []Event
	holding bool
}

type marked struct {
	mark int
	Event
}

// Emit passes an event on, or keeps it for [Thread.Release].
func (t *Thread) Emit(e Event) {
	e.Thread = t.ID
	if t.holding {
		t.held = append(t.held, e)
	} else {
		t.Visit(e)
	}
}

// Add emits a piece. mark is the reader's own number for where it came from.
func (t *Thread) Add(mark int, piece Event) {
	piece = Sized(piece)
	if piece.Standing {
		t.Emit(piece)
	} else if piece.Tokens > 0 {
		t.pieces = append(t.pieces, marked{mark, piece})
		t.Emit(piece)
	}
}

// Sized returns a piece that has its count in place of its text.
func Sized(piece Event) Event {
	piece.Kind = Piece
	if piece.Text != "" {
		piece.Tokens, piece.Text = tokens.Count(piece.Text), ""
	}
	return piece
}

// Hold keeps back the events that follow. Agents record a reply before its
// usage, but the request did not hold its own reply.
func (t *Thread) Hold() { t.holding = true }

// Release emits the request, if there is one, and then what was held.
func (t *Thread) Release(request *Event) {
	t.holding = false
	if request != nil {
		request.Kind = Request
		t.Emit(*request)
	}
	for _, e := range t.held {
		t.Visit(e)
	}
	t.held = t.held[:0]
}

// Drop takes pieces back, and returns them.
func (t *Thread) Drop(gone func(mark int) bool) (dropped []Event) {
	t.pieces = slices.DeleteFunc(t.pieces, func(p marked) bool {
		if !gone(p.mark) {
			return false
		}
		dropped = append(dropped, p.Event)
		p.Tokens = -p.Tokens
		t.Emit(p.Event)
		return true
	})
	return dropped
}

// Compact drops all but the standing pieces.
func (t *Thread) Compact() {
	t.pieces = t.pieces[:0]
	t.Emit(Event{Kind: Compact})
}
