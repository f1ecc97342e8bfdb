package compress

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnErrorIsNeverHeld(t *testing.T) {
	r := record(Options{Save: saved})
	for round := range 200 {
		r.feed(numbered("polling worker %d of the cluster", 40))
		fault := fmt.Sprintf("fatal: lost node %d\n", round)
		if round%10 == 0 {
			r.feed(fault + numbered("polling worker %d of the cluster", 40))
		}
		_ = r.Flush()
		if round%10 == 0 && !strings.Contains(r.shown.String(), fault) {
			t.Fatalf("round %d held its error", round)
		}
	}
}

func TestATrickleNeverGrows(t *testing.T) {
	r := record(Options{Save: saved})
	output := numbered("unit %d was compiled and linked", 440)
	r.feed(output)
	for range 20 {
		_ = r.Flush()
		r.feed(numbered("t%d", 9))
		output += numbered("t%d", 9)
	}
	_ = r.Close()
	if r.shown.String() != output {
		t.Errorf("%d bytes became %d", len(output), r.shown.Len())
	}
}

func TestFailuresAreFoundInJSONLines(t *testing.T) {
	passes := numbered(`{"job%d":1,"error":null,"failed":0,"note":"all went as planned"}`, 900)
	for _, fault := range []string{
		`{"job":0,"error":null,"stderr":"starting\nError: no route"}`, `{"reason":"build-finished","success":false}`,
	} {
		got, _ := Text(passes+fault+"\n"+passes, Options{Save: saved, Reshape: true})
		wantAll(t, got, fault, notice)
	}
}

func TestAClippedLineKeepsItsError(t *testing.T) {
	filler := strings.Repeat("word ", 20_000)
	got, _ := Text(filler+"TypeError: total is not a function "+filler+"\n", Options{Save: saved})
	wantAll(t, got, "TypeError: total is not a function", "--from 1 --lines 1 | cut -b ")
}

func TestAnOutlineThatDoesNotFitSaysSo(t *testing.T) {
	var patch strings.Builder
	for i := range 400 {
		patch.WriteString(newFilePatch(fmt.Sprintf("part%d.go", i), 5))
	}
	opts := gitOptions(gitDiffSource())
	opts.Limit = 3_000
	got, _ := Text(patch.String(), opts)
	wantAll(t, got, "part0.go", "[no room to name ", "--grep PATTERN")
	if len(got) > opts.Limit {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestEditedOutputGetsNoLineNumbers(t *testing.T) {
	got, _ := Text(numbered("line %d", 9_000), Options{Save: saved, Edited: true})
	if strings.Contains(got, "--from") || !strings.Contains(got, "--grep") {
		t.Errorf("got:\n%s", got)
	}
}
