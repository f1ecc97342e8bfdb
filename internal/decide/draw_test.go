package decide

import (
	"fmt"
	"math"
	"testing"

	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestDrawIsFairAndIndependent(t *testing.T) {
	systemtest.SetHome(t, t.TempDir())
	t.Setenv("RTK_TRIAL", "0.2")
	const calls = 20_000
	for name, id := range map[string]func(int) string{
		"IDs that count up": func(i int) string { return fmt.Sprint("call_", i) },
		"no IDs":            func(int) string { return "" },
	} {
		var held, heldTwice float64
		previous := false
		for i := range calls {
			d := DrawAfter("claude", "s", id(i))
			if id(i) != "" && d != DrawAfter("claude", "s", id(i)) {
				t.Fatalf("a second hook draws differently for %s", id(i))
			}
			if d.Held {
				held++
			}
			if d.Held && previous {
				heldTwice++
			}
			previous = d.Held
		}
		// Both bounds are six standard deviations or more.
		if math.Abs(held/calls-0.2) > 0.02 || math.Abs(heldTwice/calls-0.04) > 0.01 {
			t.Errorf("%s: %v of %d held back, %v of them after another", name, held, calls, heldTwice)
		}
	}
}
