package compress

import (
	"fmt"
	"strings"
	"testing"
)

// longCargoAndGoRuns returns passing runs of n tests or packages.
func longCargoAndGoRuns(n int) map[string]string {
	return map[string]string{
		"cargo": numbered("   Compiling part%d v1.0.0", n) + fmt.Sprintf("\nrunning %d tests\n", n) +
			numbered("test cart::tests::adds_%d ... ok", n) +
			fmt.Sprintf("\ntest result: ok. %d passed; 0 failed; 0 ignored; ", n) +
			"0 measured; 0 filtered out; finished in 30.00s\n",
		"nextest": numbered("        PASS [   0.043s] store cart::tests::adds_%d", n) +
			fmt.Sprintf("     Summary [  30.000s] %d tests run: %[1]d passed, 0 skipped\n", n),
		"go/verbose": numbered("=== RUN   TestAdds%d\n--- PASS: TestAdds%[1]d (0.10s)", n) +
			"PASS\nok  \texample.com/depot/cart\t30.000s\n",
		// Each flush says the module's path again, so it takes several packages a flush to save much.
		"go/packages": numbered("ok  \tgithub.com/acme/depot/internal/part%d\t1.021s", 2*n),
	}
}

func optionsForRun(name string) Options {
	tool, _, _ := strings.Cut(name, "/")
	return toolOptions(tool)
}

func TestCargoAndGoKeepTheirSavingWhenTheyTrickle(t *testing.T) {
	const flushes = 30
	for name, output := range longCargoAndGoRuns(90) {
		t.Run(name, func(t *testing.T) {
			wantSavingWhenTrickling(t, output, optionsForRun(name), strings.Count(output, "\n")/flushes)
		})
	}
}

func TestRustErrorOutlastsWarnings(t *testing.T) {
	output := numbered("warning: unused %d\n --> a.rs:1:1\n", 400) +
		"error[E0308]: wrong type\n --> a.rs:9:1\n\n" +
		numbered("warning: unread %d\n --> a.rs:2:1\n", 400)
	opts := optionsForRun("cargo")
	opts.Level, opts.Save = Tight, saved
	got, summary := Text(output, opts)
	if !summary.Cut || !strings.Contains(got, "a.rs:9:1: error[E0308]: wrong type") {
		t.Errorf("want a cut that keeps the error, got:\n%s", got)
	}
}

func TestCargoKeepsItsJSON(t *testing.T) {
	const output = `{"reason":"compiler-message","message":{"level":"error"}}` + "\n" +
		`{"reason":"build-finished","success":false}` + "\n"
	input := numbered("   Compiling part%d v1.0.0", 9) + output
	got, _ := Text(input, toolOptions("cargo", "--message-format=json"))
	if got != input {
		t.Errorf("got:\n%s", got)
	}
}

func BenchmarkCargoAndGo(b *testing.B) {
	runs := longCargoAndGoRuns(5000)
	runs["cargo/warnings"] = numbered("warning: unused variable: `v%d`\n --> src/a.rs:6:9\n"+
		"  |\n6 |     let v = 1;\n  |         ^\n", 5000)
	runs["go/stacks"] = numbered("goroutine %d [select]:\nexample.com/depot/cart.Wait(0x1)\n"+
		"\t/tmp/depot/cart/cart.go:12 +0x37\n", 5000)
	for name, output := range runs {
		b.Run(name, func(b *testing.B) { benchmarkText(b, output, optionsForRun(name)) })
	}
}
