package compress

import (
	"fmt"
	"strings"
	"testing"
)

// slowRuns has, for each runner, what it prints as a test starts and as it ends.
var slowRuns = []struct{ tool, start, end string }{
	{
		"mvn", "[INFO] Running shop.Cart%dTest\n",
		"[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.9 s -- in shop.Cart%dTest\n",
	},
	{"gradle", "\nCartTest > adds%d() STARTED\n", "\nCartTest > adds%d() PASSED\n"},
	{"ctest", "      Start %d: cart\n", "%[1]d/30 Test #%[1]d: cart ..........   Passed    0.90 sec\n"},
}

func TestSlowBuildKeepsItsSavingAndNamesTheHang(t *testing.T) {
	for _, run := range slowRuns {
		t.Run(run.tool, func(t *testing.T) {
			opts := toolOptions(run.tool)
			var raw, got strings.Builder
			s := NewStream(&got, opts)
			for i := 1; i <= 30; i++ {
				second := fmt.Sprintf(run.start, i)
				if i > 1 {
					second = fmt.Sprintf(run.end, i-1) + second
				}
				raw.WriteString(second)
				_, _ = s.Write([]byte(second))
				_ = s.Flush()
			}
			_ = s.Flush()
			if hung := strings.TrimSpace(fmt.Sprintf(run.start, 30)); !strings.Contains(got.String(), hung) {
				t.Errorf("%q is not shown while it hangs:\n%s", hung, &got)
			}
			_ = s.Close()
			atOnce, _ := Text(raw.String(), opts)
			if slow, fast := raw.Len()-got.Len(), raw.Len()-len(atOnce); fast <= 0 || slow*5 < fast*4 {
				t.Errorf("saved %d bytes, but %d at once:\n%s", slow, fast, &got)
			}
		})
	}
}

func TestSecondBuildShowsAnErrorThatRemains(t *testing.T) {
	const fault = "[ERROR] /tmp/shop/Till.java:[7,32] incompatible types\n"
	build := "[INFO] Scanning for projects...\n" + fault + "[ERROR] Failed to execute goal compile\n" + fault
	got, _ := Text(build+build, Options{})
	if n := strings.Count(got, "incompatible types"); n != 2 {
		t.Errorf("two builds show the error %d times:\n%s", n, got)
	}
}

func TestMakeLeavesARecipesOutputToItsCompressor(t *testing.T) {
	output := "make[1]: Entering directory '/tmp/till'\n"
	for i := range 9 {
		output += fmt.Sprintf(slowRuns[0].start, i) + fmt.Sprintf(slowRuns[0].end, i)
	}
	got, _ := Text(output, toolOptions("make"))
	if want := "make[1]: Entering directory '/tmp/till'\n[passing test classes not shown: 9]\n"; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func BenchmarkSlowRuns(b *testing.B) {
	for _, run := range slowRuns {
		b.Run(run.tool, func(b *testing.B) {
			output := strings.Repeat(fmt.Sprintf(run.start, 1)+fmt.Sprintf(run.end, 1), 5000)
			benchmarkText(b, output, toolOptions(run.tool))
		})
	}
}

func TestCTestNamesWhatAScriptPicked(t *testing.T) {
	const test = "    Start %[1]d: till.tax%[1]d\n%[1]d/4 Test #%[1]d: till.tax%[1]d ......   Passed    0.00 sec"
	output := numbered(test, 4)
	wantAll(t, foldedAs(output, Source{Tool: "task-runner", Args: []string{"test", "-R", "tax"}}), "till.tax2 Passed")
}

func TestBazelNamesThePassesThatGrepPicked(t *testing.T) {
	output := numbered("//shop:cart_%d_test"+strings.Repeat(" ", 40)+"PASSED in 0.1s", 12)
	wantAll(t, foldedAs(output, Source{Tool: "bazel", Fragment: true}), "cart_1_test", "cart_12_test")
}
