package compress

import (
	"fmt"
	"strings"
	"testing"
)

const goFailed = "FAIL\nFAIL\texample.com/shop\t0.1s\n"

func goFailure(name string, line int, message string) string {
	return fmt.Sprintf("--- FAIL: %s (0.00s)\n    shop_test.go:%d: %s\n", name, line, message)
}

// wrongPrices are n failures of one bug, each at its own line and with its own values.
func wrongPrices(n int) (failures []string) {
	for i := range n {
		message := fmt.Sprintf("Price(%q) = %d, want %d", strings.Repeat("a", i%7), i+1, -i)
		failures = append(failures, goFailure(fmt.Sprintf("TestPrice%c%c", 'A'+i%26, 'a'+i/26), 10+i, message))
	}
	return failures
}

func cuttingOptions(tool string) Options {
	opts := toolOptions(tool)
	opts.Save = saved
	return opts
}

func TestOneBugDoesNotHideAnother(t *testing.T) {
	for name, odd := range map[string]string{
		"error":   goFailure("TestOdd", 900, "open ledger.db: permission denied"),
		"wording": goFailure("TestOdd", 900, `Price("a") = nil, want 3`),
		"file":    strings.Replace(goFailure("TestOdd", 900, `Price("a") = 1, want 3`), "shop_", "tax_", 1),
		"silence": "--- FAIL: TestOdd (0.00s)\n",
	} {
		t.Run(name, func(t *testing.T) {
			failures := wrongPrices(300)
			output := strings.Join(failures[:200], "") + odd + strings.Join(failures[200:], "") + goFailed
			got, _ := Text(output, cuttingOptions("go"))
			wantAll(t, got, "[300 tests fail in shop_test.go", "shop_test.go:10: Price(", "[1 test fails",
				strings.Replace(odd, " (0.00s)", "", 1), "299 failures", "rtk recall abc123 --grep NAME -A 12]")
			if len(got) > 1500 {
				t.Errorf("%d bytes:\n%s", len(got), got)
			}
		})
	}
}

func TestEveryFailureIsShownWhereNothingMayBeCut(t *testing.T) {
	got, _ := Text(strings.Join(wrongPrices(100), "")+goFailed, toolOptions("go"))
	if n := strings.Count(got, "shop_test.go:"); n != 100 {
		t.Errorf("%d of 100 failures in:\n%s", n, got)
	}
}

func TestAFewFailuresOfOneCauseAllStay(t *testing.T) {
	got, summary := Text(strings.Join(wrongPrices(8), "")+goFailed, cuttingOptions("go"))
	if summary.Cut || strings.Count(got, "--- FAIL: ") != 8 {
		t.Errorf("got:\n%s", got)
	}
}

func TestARunningCommandShowsANewCauseAtOnce(t *testing.T) {
	r := record(cuttingOptions("go"))
	for _, failure := range wrongPrices(200) {
		r.feed(failure)
		_ = r.Flush()
	}
	r.feed(goFailure("TestTax", 900, "Tax(7) = 1, want 2"))
	_ = r.Flush()
	wantAll(t, r.shown.String(), "shop_test.go:900: Tax(7) = 1, want 2")
	r.feed(goFailed)
	_ = r.Close()
	wantAll(t, r.shown.String(), "[200 tests fail in shop_test.go", "[1 test fails at shop_test.go:900")
	if r.shown.Len() > 2000 {
		t.Errorf("%d bytes:\n%s", r.shown.Len(), &r.shown)
	}
}

func TestManyCausesWithLongExamplesAllShow(t *testing.T) {
	var output strings.Builder
	var places []string
	for i := range 120 {
		place := fmt.Sprintf("src/part.rs:%d:5", 1+i%10)
		if i%4 == 0 {
			place = fmt.Sprintf("src/rare%d.rs:7:5", i)
		}
		places = append(places, place[:len(place)-len(":5")])
		fmt.Fprintf(&output, "---- case%d stdout ----\n%sthread 'case%d' panicked at %s:\nno such rate\n\n",
			i, numbered("a line that the test printed, number %d", 45), i, place)
	}
	got, _ := Text(output.String()+"failures:\n", cuttingOptions("cargo"))
	wantAll(t, got, places...)
	wantAll(t, got, " of this failure cut]")
}

func TestGoNamesNoTestThatHasEnded(t *testing.T) {
	passes := numbered("--- PASS: TestOk%d (0.00s)", 30)
	for _, late := range []string{"=== NAME  \n", "=== NAME  TestOk3\n"} {
		got, _ := Text(passes+late+"PASS\nok  \texample.com/shop\t0.1s\n", toolOptions("go"))
		if strings.Contains(got, "no result") {
			t.Errorf("after %q:\n%s", late, got)
		}
	}
}

func TestPickedTestsAreNamed(t *testing.T) {
	const cargoResult = "test result: ok. 12 passed; 0 failed; 0 ignored; 0 measured; 9 filtered out\n"
	for name, c := range map[string]struct {
		output string
		opts   Options
	}{
		"script":    {numbered("--- PASS: TestTax%d (0.00s)", 12), toolOptions("", "-run=Tax")},
		"gotestsum": {numbered("PASS cart.TestTax%d (0.00s)", 12), toolOptions("gotestsum", "--", "-run", "Tax")},
		"pytest":    {numbered("a.py::testTax%d PASSED            [ 50%%]", 12), toolOptions("pytest", "-k", "Tax")},
		"unittest":  {numbered("testTax%[1]d (a.A.testTax%[1]d) ... ok", 12), toolOptions("unittest", "-k", "Tax")},
		"cargo":     {"running 12 tests\n" + numbered("test a::Tax%d ... ok", 12) + cargoResult, Options{}},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := Text(c.output, c.opts)
			wantAll(t, got, "Tax2", "Tax12")
		})
	}
}

func TestAPanicInManyPackagesIsOneCause(t *testing.T) {
	const crash = "--- FAIL: TestA%[1]d (0.00s)\npanic: index out of range [%[1]d]\n\ngoroutine 6 [running]:\n" +
		"example.com/m/lib.Of(...)\n\t/m/lib/lib.go:3\nFAIL\texample.com/m/p%[1]d\t0.1s"
	got, _ := Text(numbered(crash, 30), cuttingOptions("go"))
	wantAll(t, got, "counted together:]\n[30 tests fail at /m/lib/lib.go:3 with ")
}

func TestAModestRunKeepsEveryPlace(t *testing.T) {
	got, summary := Text(strings.Join(wrongPrices(28), "")+goFailed, cuttingOptions("go"))
	wantAll(t, got, "shop_test.go:10: ", "shop_test.go line ", "line 20, line 21", "line 37]")
	if !summary.Cut {
		t.Errorf("nothing was cut:\n%s", got)
	}
}

func TestManyCausesShareOneBudget(t *testing.T) {
	var output strings.Builder
	var wanted []string
	for cause := range 16 {
		message := fmt.Sprintf("%cError: no rate", 'A'+cause)
		for i := range 3 + cause {
			detail := strings.Repeat("\n        and a line that says more about it", 5)
			output.WriteString(goFailure(fmt.Sprintf("TestRate%c%d", 'A'+cause, i), 100+cause, message+detail))
		}
		wanted = append(wanted, message, fmt.Sprintf("TestRate%c0", 'A'+cause), fmt.Sprint("_test.go:", 100+cause))
	}
	got, _ := Text(output.String()+goFailure("TestTax", 900, "too high")+goFailed, cuttingOptions("go"))
	wantAll(t, got, wanted...)
	wantAll(t, got, "[18 tests fail like this one:]\n--- FAIL: TestRateP0\n", "--- FAIL: TestTax\n", "--grep NAME")
	if len(got) > 4000 {
		t.Errorf("%d bytes:\n%s", len(got), got)
	}
}

func TestAVerdictBelowItsLogIsSaidOnce(t *testing.T) {
	const output = "=== RUN   TestTax\n    tax_test.go:9: too high\n--- FAIL: TestTax (0.00s)\n" + goFailed
	if got, _ := Text(output, cuttingOptions("go")); got != output {
		t.Errorf("got:\n%s", got)
	}
}
