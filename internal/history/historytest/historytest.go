// Package historytest helps to test the readers of conversations.
package historytest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/history"
)

// File writes rows to a temporary file. "N words" in a row becomes a text of N tokens.
func File(t *testing.T, name string, rows ...string) history.File {
	t.Helper()
	text := strings.Join(rows, "\n") + "\n"
	for n := 99; n > 0; n-- {
		text = strings.ReplaceAll(text, fmt.Sprint(n, " words"), "a"+strings.Repeat(" a", n-1))
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return history.File{Path: path, Size: int64(len(text))}
}

// A Log describes events: a line for each start and use, and for each request
// its usage and the size of each layer in it.
type Log struct {
	Lines  []string
	pieces map[string][]history.Event
}

// Visit takes the next event.
func (l *Log) Visit(e history.Event) {
	if l.pieces == nil {
		l.pieces = map[string][]history.Event{}
	}
	var kept []history.Event
	var sizes [history.User + 1]int64
	for _, p := range l.pieces[e.Thread] {
		replaced := e.Standing && p.Standing && p.Layer == e.Layer && p.Name == e.Name
		sizes[p.Layer] += p.Tokens
		if !replaced && (p.Standing || e.Kind != history.Compact) {
			kept = append(kept, p)
		}
	}
	l.pieces[e.Thread] = kept
	switch e.Kind {
	case history.Start:
		line := fmt.Sprint("start ", e.Session, " subagent=", e.Subagent, " unrecorded=", e.Unrecorded)
		l.Lines = append(l.Lines, line)
	case history.Piece:
		l.pieces[e.Thread] = append(kept, e)
		if e.Part != history.Plain && e.Tokens > 0 {
			l.Lines = append(l.Lines, strings.TrimSpace("has "+e.Name+" "+e.Group))
		}
	case history.Use:
		l.Lines = append(l.Lines, "use "+e.Name)
	case history.Request:
		l.Lines = append(l.Lines, fmt.Sprint(e.Usage, sizes))
	case history.Compact, history.Totals:
	}
}

// RequestSizes returns a visitor that notes how many tokens each request held.
func RequestSizes(sizes *[]int64) func(history.Event) {
	var held int64
	return func(e history.Event) {
		held += e.Tokens
		switch e.Kind {
		case history.Compact:
			held = 0
		case history.Request:
			*sizes = append(*sizes, held)
		default:
		}
	}
}
