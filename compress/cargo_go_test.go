package compress

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rtk/rtk/compress/internal/scan"
)

func numberedLines(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// longCargoAndGoRuns returns passing runs of n tests or packages.
func longCargoAndGoRuns(n int) map[string]string {
	return map[string]string{
		"cargo": numberedLines("   Compiling part%d v1.0.0\n", n) + fmt.Sprintf("\nrunning %d tests\n", n) +
			numberedLines("test cart::tests::adds_%d ... ok\n", n) +
			fmt.Sprintf("\ntest result: ok. %d passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 30.00s\n", n),
		"nextest": numberedLines("        PASS [   0.043s] store cart::tests::adds_%d\n", n) +
			fmt.Sprintf("     Summary [  30.000s] %d tests run: %[1]d passed, 0 skipped\n", n),
		"go/verbose": numberedLines("=== RUN   TestAdds%d\n--- PASS: TestAdds%[1]d (0.10s)\n", n) +
			"PASS\nok  \texample.com/depot/cart\t30.000s\n",
		"go/packages": numberedLines("ok  \tgithub.com/acme/depot/internal/part%d\t1.021s\n", n),
	}
}

func optionsForRun(name string) Options {
	tool, _, _ := strings.Cut(name, "/")
	return Options{Sources: []Source{{Tool: tool}}}
}

func TestCargoAndGoKeepTheirSavingWhenTheyTrickle(t *testing.T) {
	const flushes = 30
	for name, output := range longCargoAndGoRuns(90) {
		atOnce, _ := Text(output, optionsForRun(name))
		var trickled strings.Builder
		s := NewStream(&trickled, optionsForRun(name))
		lines := scan.SplitLines(output)
		for i, text := range lines {
			_, _ = s.Write([]byte(text + "\n"))
			if i%(len(lines)/flushes) == 0 {
				_ = s.Flush()
			}
		}
		_ = s.Close()
		whole, kept := len(output)-len(atOnce), len(output)-trickled.Len()
		if whole < len(output)/2 || kept*5 < whole*4 {
			t.Errorf("%s: of %d bytes, saved %d at once and %d trickling:\n%s", name, len(output), whole, kept, &trickled)
		}
	}
}

func TestRustErrorOutlastsWarnings(t *testing.T) {
	output := numberedLines("warning: unused %d\n --> a.rs:1:1\n\n", 400) + "error[E0308]: wrong type\n --> a.rs:9:1\n\n" +
		numberedLines("warning: unread %d\n --> a.rs:2:1\n\n", 400)
	opts := optionsForRun("cargo")
	opts.Level, opts.Save = Tight, func() (string, bool) { return "id", true }
	got, summary := Text(output, opts)
	if !summary.Cut || !strings.Contains(got, "a.rs:9:1: error[E0308]: wrong type") {
		t.Errorf("want a cut that keeps the error, got:\n%s", got)
	}
}

func TestCargoKeepsItsJSON(t *testing.T) {
	const output = `{"reason":"compiler-message","message":{"level":"error"}}` + "\n" + `{"reason":"build-finished","success":false}` + "\n"
	input := numberedLines("   Compiling part%d v1.0.0\n", 9) + output
	got, _ := Text(input, Options{Sources: []Source{{Tool: "cargo", Args: []string{"--message-format=json"}}}})
	if got != input {
		t.Errorf("got:\n%s", got)
	}
}

func BenchmarkCargoAndGo(b *testing.B) {
	runs := longCargoAndGoRuns(5000)
	runs["cargo/warnings"] = numberedLines("warning: unused variable: `v%d`\n --> src/a.rs:6:9\n  |\n6 |     let v = 1;\n  |         ^\n\n", 5000)
	runs["go/stacks"] = numberedLines("goroutine %d [select]:\nexample.com/depot/cart.Wait(0x1)\n\t/tmp/depot/cart/cart.go:12 +0x37\n\n", 5000)
	for name, output := range runs {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			for b.Loop() {
				Text(output, optionsForRun(name))
			}
		})
	}
}
