package compress

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func ghOptions(name string, args ...string) Options {
	return Options{
		Sources: []Source{{Tool: "gh", Name: name, Args: args}}, Reshape: true,
		Save: saved,
	}
}

func ghCheckRow(name, state string, job int) string {
	return fmt.Sprintf("%s\t%s\t0\thttps://github.com/acme/shop/actions/runs/1/job/%d\t\n", name, state, job)
}

const ghRefreshLine = "Refreshing checks status every 10 seconds. Press Ctrl+C to quit.\n\n"

func TestLaterWatchDoesNotHideAFailure(t *testing.T) {
	watch := func(state string, job int) string {
		return ghRefreshLine + ghCheckRow("test", "pending", job) + strings.Repeat(ghCheckRow("test", state, job), 2)
	}
	got, _ := Text(watch("fail", 1)+watch("pass", 2), ghOptions("gh pr checks", "--watch"))
	wantAll(t, got, "test\tfail", "test\tpass")
	if strings.Contains(got, "pending") {
		t.Errorf("got:\n%s", got)
	}
}

func TestTricklingWatchShowsEachChangeOnce(t *testing.T) {
	var got strings.Builder
	s := NewStream(&got, ghOptions("gh pr checks", "--watch"))
	for _, state := range []string{"pending", "pending", "fail", "fail", "pending", "fail"} {
		_, _ = s.Write([]byte(ghRefreshLine + ghCheckRow("e2e", "pending", 1) + ghCheckRow("test", state, 2)))
		_ = s.Flush()
	}
	_ = s.Close()
	for row, want := range map[string]int{"e2e\tpending": 1, "test\tpending": 2, "test\tfail": 2} {
		if n := strings.Count(got.String(), row); n != want {
			t.Errorf("%q stands %d times, want %d:\n%s", row, n, want, &got)
		}
	}
}

func TestBodyFetchedAloneStaysAsWritten(t *testing.T) {
	body := strings.Repeat("<!-- Say what changed, and why. -->\n", 2) +
		"<!-- " + strings.Repeat("advice ", 60) + "-->\nCoupons come first."
	if got, _ := Text(body, ghOptions("gh pr view", "--json", "body", "--jq", ".body")); got != body {
		t.Errorf("as text:\n%s", got)
	}
	doc := `{"body":` + strconv.Quote(body) + "}"
	if got, _ := Text(doc, ghOptions("gh pr view", "--json", "body")); got != doc {
		t.Errorf("as JSON:\n%s", got)
	}
}

func TestEarlierFramesAnnotationKeepsItsMessage(t *testing.T) {
	frame := func(job string) string {
		return "* main CI · 7\nTriggered via push\n\nJOBS\n" +
			strings.Repeat("* Build (ID 1)\n  * Compile everything\n", 9) +
			"\nANNOTATIONS\n! Node 20 is deprecated\n" + job + ": .github#2\n\n"
	}
	got, _ := Text(frame("Lint")+frame("Test"), ghOptions("gh run watch", "7"))
	if !strings.HasPrefix(got, "! Node 20 is deprecated\nLint: .github#2\n") {
		t.Errorf("got:\n%s", got)
	}
}
