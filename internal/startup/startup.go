// Package startup fits Go's runtime to a process that lives for a few
// milliseconds. Import it for that effect. It imports only the runtime, so it is
// initialised before the libraries whose start-up costs most.
package startup

import "runtime"

// processors is how many the runtime would have used.
var processors int

func init() {
	reserveStack(false)
	// With a second processor, each goroutine that wakes also wakes a thread, and
	// one that moves there allocates from new pages. A run that lasts until the
	// first collection has real work, and gets the others back.
	processors = runtime.GOMAXPROCS(1)
	runtime.AddCleanup(new(*int), func(struct{}) { UseAllProcessors() }, struct{}{})
}

// UseAllProcessors is for work that is to run in parallel from its start.
func UseAllProcessors() { runtime.GOMAXPROCS(processors) }

// reserveStack has a large frame, which makes the runtime grow the stack now, in
// one step. Each later doubling would look up every live frame in tables that a
// new process has yet to page in. Unless touch is set, the frame costs no memory.
//
//go:noinline
func reserveStack(touch bool) {
	if touch {
		var frame [40 << 10]byte
		keep(frame[:])
	}
}

//go:noinline
func keep([]byte) {}
