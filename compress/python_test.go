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
	output, opts := verbosePytestRun(60), toolOptions("pytest")
	atOnce, _ := Text(output, opts)
	if want := "60 passed in 30.02s\n"; atOnce != want {
		t.Fatalf("got %q, want %q", atOnce, want)
	}
	wantSavingWhenTrickling(t, output, opts, 1)
}

func BenchmarkPytest(b *testing.B) { benchmarkText(b, verbosePytestRun(5000), toolOptions("pytest")) }
