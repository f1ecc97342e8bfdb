// Package stack gives the main goroutine, once, all the stack that a run needs.
// Import it for that effect.
//
// Go starts with a small stack and doubles it on demand. Each doubling looks up
// every live frame in the binary's tables, which a new process has yet to page
// in. This package imports nothing, so it is initialised before the libraries
// whose start-up goes deep, while there are few frames to move.
package stack

func init() { reserve(false) }

// reserve has a large frame, which makes the runtime grow the stack on entry.
// Unless touch is set it writes nothing there, so unused pages cost nothing.
//
//go:noinline
func reserve(touch bool) {
	if touch {
		var frame [40 << 10]byte
		keep(frame[:])
	}
}

//go:noinline
func keep([]byte) {}
