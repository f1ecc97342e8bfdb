package compress

import (
	"strings"
	"testing"
)

func TestAnyToolThatNeverRanGetsNoVerdict(t *testing.T) {
	const output = "compiler missing\n"
	for _, tool := range Tools() {
		if got, _ := Text(output, toolOptions(tool)); got != output {
			t.Errorf("%s made %q of it", tool, got)
		}
	}
}

func TestAToolInTheMiddleOfAHugeOutputIsPicked(t *testing.T) {
	filler := numbered("line %d", 1500)
	got := foldedAs(filler + numbered("@shop/storefront build: step %d", 300) + numbered("row %d", 1500))
	if n := strings.Count(got, "[lines from @shop/storefront"); n != 1 {
		t.Errorf("the label stands %d times, want once", n)
	}
}
