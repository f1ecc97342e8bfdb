package compress

import (
	"fmt"
	"strings"
	"testing"
)

// jsRuns have a heading, the format of a passing test and the runner's count.
var jsRuns = []struct{ name, head, pass, count string }{
	{
		"vitest", " RUN  v5.1.2 /tmp/shop",
		" ✓ src/cart.test.ts > cart > adds item %d 3ms", "      Tests  60 passed (60)",
	},
	{"jest", "PASS src/cart.test.js", "    ✓ adds item %d to the cart (3 ms)", "Tests:       60 passed, 60 total"},
	{"mocha", "  cart", "    ✔ should add item %d to the cart", "  60 passing (3ms)"},
	{"node", "▶ cart", "  ✔ adds item %d (0.199073ms)", "ℹ pass 60"},
	{"tap", "TAP version 13", "ok %d - adds an item to the cart", "# pass 60"},
	{"bun", "src/cart.test.ts:", "(pass) cart > adds item %d [0.02ms]", " 60 pass"},
	{
		"playwright", "Running 60 tests using 1 worker",
		"  ✓  %d [api] › cart.test.ts:5:5 › adds an item (5ms)", "  60 passed (4.4s)",
	},
}

func jsRun(head, pass string, tests int) string { return head + "\n" + numbered(pass, tests) }

func TestJSRunKeepsItsSavingWhenItTrickles(t *testing.T) {
	for _, run := range jsRuns {
		t.Run(run.name, func(t *testing.T) {
			output := jsRun(run.head, run.pass, 60) + run.count + "\n"
			atOnce, _ := Text(output, Options{})
			hasOwnCount := strings.Contains(atOnce, strings.TrimSpace(run.count)) &&
				!strings.Contains(atOnce, "not shown")
			if len(atOnce) > len(output)/10 || !hasOwnCount {
				t.Fatalf("want little but the runner's own count, got:\n%s", atOnce)
			}
			wantSavingWhenTrickling(t, output, Options{}, 1)
		})
	}
}

func TestJSRunWithoutACountSaysWhereItStopped(t *testing.T) {
	for _, run := range jsRuns {
		got, _ := Text(jsRun(run.head, run.pass, 60), Options{})
		want := "[60 passes not shown; the last: " + strings.TrimSpace(fmt.Sprintf(run.pass, 60)) + "]\n"
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s: want the ending %q, got:\n%s", run.name, want, got)
		}
	}
}

func TestJSRunnersLeaveOtherTicks(t *testing.T) {
	others := "✓ Templates copied\n ✓ lockfile is current\n  ✓ schema is valid\n" +
		"  ✔ disk has room\nok 200 https://shop.test/cart\n"
	for _, run := range jsRuns {
		output := jsRun(run.head, run.pass, 60) + run.count + "\n"
		if run.name == "bun" {
			output = "bun test v1.3.11\n" + output
		}
		if got, _ := Text(others+output+others, Options{}); strings.Count(got, others) != 2 {
			t.Errorf("%s took another program's lines:\n%s", run.name, got)
		}
	}
}

func BenchmarkJSRuns(b *testing.B) {
	for _, run := range jsRuns {
		b.Run(run.name, func(b *testing.B) { benchmarkText(b, jsRun(run.head, run.pass, 5000), Options{}) })
	}
}

func TestBareTAPBehindAScriptFoldsToACount(t *testing.T) {
	got, _ := Text(jsRun("ready", "ok %d - t", 300), toolOptions("task-runner"))
	if want := "ready\n[300 passes not shown; the last: ok 300 - t]\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSTestsPickedBehindAScriptAreNamed(t *testing.T) {
	for _, run := range jsRuns {
		output := jsRun(run.head, run.pass, 3) + run.count + "\n" + strings.Repeat("waiting for the server\n", 40)
		picked := fmt.Sprintf(run.pass, 2)
		wantAll(t, foldedAs(output, Source{Tool: "task-runner", Args: []string{"test", "--", "-t", "item"}}), picked)
		wantAll(t, foldedAs("> runner --grep item\n"+output, Source{Tool: "task-runner"}), picked)
		if got := foldedAs(output, Source{Tool: "task-runner"}); strings.Contains(got, picked) {
			t.Errorf("%s names tests that nobody picked:\n%s", run.name, got)
		}
	}
}

func TestVitestRetryStandsUnderItsOwnFile(t *testing.T) {
	kept := " ✓ b.test.ts (2 tests) 9ms\n   ✓ pays 4ms (retry x1)\n"
	output := " ❯ a.test.ts (1 test | 1 failed) 3ms\n" + kept + numbered(" ✓ c%d.test.ts (2 tests) 9ms", 30)
	wantAll(t, foldedAs(output, Source{Tool: "vitest"}), kept)
}

func TestJestFailuresCountOnceAndKeepTheirFile(t *testing.T) {
	const failure = "  ● pays %d\n\n    TypeError: no rates\n\n      at price (src/shop.js:5:3)\n"
	failures := "FAIL a.test.js\n" + numbered(failure, 20) +
		"FAIL b.test.js\n  ● adds the tax\n\n    RangeError: too high\n\n      at tax (src/shop.js:9:3)\n\n" +
		"FAIL c.test.js\n" + numbered(failure, 20)
	output := failures + "Summary of all failing tests\n" + failures + "Test Suites: 3 failed, 3 total\n"
	opts := toolOptions("jest")
	opts.Save = saved
	got, _ := Text(output, opts)
	wantAll(t, got, "[40 tests fail at src/shop.js:5",
		"FAIL a.test.js\n  ● pays 1\n", "FAIL b.test.js\n  ● adds the tax")
	if strings.Count(got, "●") != 2 {
		t.Errorf("want one example of each cause, got:\n%s", got)
	}
}
