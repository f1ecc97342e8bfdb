// Package startup keeps a process that lives for a few milliseconds on one
// processor. Import it for that effect. It imports only the runtime, so it is
// initialised before the libraries whose start-up costs most.
//
// Without it, the processor time that rtk adds to `ls -la` is 6% higher.
package startup

import "runtime"

// processors is how many the runtime would have used.
var processors int

func init() {
	// With a second processor, each goroutine that wakes also wakes a thread, and
	// one that moves there allocates from new pages. A run that lasts until the
	// first collection has real work, and gets the others back.
	processors = runtime.GOMAXPROCS(1)
	runtime.AddCleanup(new(*int), func(struct{}) { UseAllProcessors() }, struct{}{})
}

// UseAllProcessors is for work that is to run in parallel from its start.
func UseAllProcessors() { runtime.GOMAXPROCS(processors) }
