package screen

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	quietTime  = 500 * time.Millisecond
	redrawTime = 100 * time.Millisecond
	eraseLine  = "\r\x1b[K"
)

// Progress shows how far a long scan has come. Any goroutine may use it.
type Progress struct {
	mu          sync.Mutex
	out         io.Writer // nil if nothing is to be drawn
	label       string
	done, total int64
	next        time.Time
	drawn       bool
}

// NewProgress starts a scan of total units.
// It is drawn on stderr, if that is a terminal, once half a second has passed.
func NewProgress(label string, total int64) *Progress {
	p := &Progress{label: Plain(label), total: total, next: time.Now().Add(quietTime)}
	if isTerminal(os.Stderr) && !dumb() {
		p.out = os.Stderr
	}
	return p
}

// Add reports n more units as done.
func (p *Progress) Add(n int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += n
	if p.out == nil || time.Now().Before(p.next) {
		return
	}
	p.next, p.drawn = time.Now().Add(redrawTime), true
	share := min(1, float64(p.done)/float64(max(p.total, 1)))
	fmt.Fprintf(p.out, "%s%s %3.0f%% %s", eraseLine, p.label, 100*share, bar(share, 20))
}

// Done erases the line. Nothing is drawn after it.
func (p *Progress) Done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.drawn {
		fmt.Fprint(p.out, eraseLine)
	}
	p.out, p.drawn = nil, false
}
