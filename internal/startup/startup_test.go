package startup

import (
	"runtime"
	"testing"
	"time"
)

func TestACollectionBringsTheProcessorsBack(t *testing.T) {
	if processors == 1 {
		t.Skip("there is only one processor")
	}
	runtime.GC()
	for deadline := time.Now().Add(time.Minute); runtime.GOMAXPROCS(0) != processors; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d of %d processors are in use", runtime.GOMAXPROCS(0), processors)
		}
	}
}
