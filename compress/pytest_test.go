package compress

import (
	"fmt"
	"strings"
	"testing"
)

func verbosePytestRun(tests int) string {
	var b strings.Builder
	for i := range tests {
		fmt.Fprintf(&b, "tests/test_cart.py::test_quantity[%d] PASSED                [%3d%%]\n", i, 100*i/tests)
	}
	fmt.Fprintf(&b, "============================== %d passed in 30.02s ==============================\n", tests)
	return b.String()
}

func TestATricklingPytestRunKeepsItsSaving(t *testing.T) {
	output, opts := verbosePytestRun(60), Options{Sources: []Source{{Tool: "pytest"}}}
	atOnce, _ := Text(output, opts)
	if want := "60 passed in 30.02s\n"; atOnce != want {
		t.Fatalf("got %q, want %q", atOnce, want)
	}
	var trickled strings.Builder
	s := NewStream(&trickled, opts)
	for line := range strings.Lines(output) {
		_, _ = s.Write([]byte(line))
		_ = s.Flush()
	}
	_ = s.Close()
	if saved, most := len(output)-trickled.Len(), len(output)-len(atOnce); 5*saved < 4*most {
		t.Errorf("saved %d of %d bytes:\n%s", saved, most, &trickled)
	}
}

func BenchmarkPytest(b *testing.B) {
	output := verbosePytestRun(5000)
	b.SetBytes(int64(len(output)))
	for b.Loop() {
		Text(output, Options{Sources: []Source{{Tool: "pytest"}}})
	}
}
