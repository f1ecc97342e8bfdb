// Package startup keeps a process that lives for a few milliseconds on one
// processor, and on one stack. Import it for that effect. It imports only the runtime,
// so it is initialised before the libraries whose start-up costs most.
package startup

import "runtime"

// processors is how many the runtime would have used.
var processors int

func init() {
	// With a second processor, each goroutine that wakes also wakes a thread, and
	// one that moves there allocates from new pages. A run that lasts until the
	// first collection has real work, and gets the others back.
	// Without this, the processor time that rtk adds to `ls -la` is 6% higher.
	processors = runtime.GOMAXPROCS(1)
	runtime.AddCleanup(new(*int), func(struct{}) { UseAllProcessors() }, struct{}{})
	reserveStack(false)
}

// reserveStack gives the main goroutine, in one step, the stack that a call needs. Go would double it
// several times, and each time read the binary's tables for every function that is under way.
// The frame is reserved even if it is not used, and then its pages stay untouched.
//
// Without it, the processor time that rtk adds to `ls -la` is 9% higher.
//
//go:noinline
func reserveStack(use bool) byte {
	if !use {
		return 0
	}
	var frame [48 << 10]byte
	return frame[processors] // an index that the compiler cannot know, or it would drop the frame
}

// UseAllProcessors is for work that is to run in parallel from its start.
func UseAllProcessors() { runtime.GOMAXPROCS(processors) }
