package shrink

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/recall"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
	"github.com/rtk/rtk/rewrite"
)

func throwawayHome(t *testing.T) {
	systemtest.Home(t)
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	t.Setenv("RTK_LEVEL", "")
}

// report is an output that no compressor can fold, so only a cut makes it shorter.
func report() string {
	var b strings.Builder
	for i := range 3000 {
		fmt.Fprintln(&b, i)
	}
	return b.String()
}

func reportJob(w Window) Job {
	return Job{
		Compressors: Compressors{Commands: []rewrite.Command{{Name: "report"}}}, Route: meter.After,
		Reader: Reader{Agent: "a", Session: "s", Call: "c", Model: true, Window: w},
	}
}

func TestACutFitsTheWindowAndCanBeUndone(t *testing.T) {
	throwawayHome(t)
	shown, e, changed := Text(reportJob(Window{Limit: 30_000, CutTo: 2_000}), strings.NewReader(report()))
	if !changed || len(shown) > 2_000 || !strings.Contains(shown, "rtk recall "+e.RecallID) {
		t.Fatalf("changed is %v, with %d bytes and the ID %q", changed, len(shown), e.RecallID)
	}
	var saved strings.Builder
	if err := recall.Fetch(&saved, e.RecallID, recall.Selection{}); err != nil || saved.String() != report() {
		t.Errorf("got %d of %d bytes back: %v", saved.Len(), len(report()), err)
	}
	got := fmt.Sprintln(e.Kind, e.Agent, e.Session, e.Call, e.Command, e.Limit, e.BytesBefore, e.BytesAfter)
	if want := fmt.Sprintln("offer a s c report 30000", len(report()), len(shown)); got != want {
		t.Errorf("recorded %q, want %q", got, want)
	}
}

func TestWhatMayNotBeSavedIsNotCut(t *testing.T) {
	throwawayHome(t)
	secret, lossless := reportJob(Window{Limit: 2_000}), reportJob(Window{Limit: 2_000})
	secret.Commands[0].Secret, lossless.Level = true, new(compress.Lossless)
	for name, job := range map[string]Job{"secret": secret, "lossless": lossless} {
		shown, e, _ := Text(job, strings.NewReader(report()))
		if shown != report() || e.RecallID != "" || e.Original != nil {
			t.Errorf("%s: showed %d bytes, and kept %d under %q", name, len(shown), len(e.Original), e.RecallID)
		}
	}
}

func TestADryRunCutsButSavesNothing(t *testing.T) {
	throwawayHome(t)
	job := reportJob(Window{Limit: 2_000})
	job.DryRun = true
	shown, _, _ := Text(job, strings.NewReader(report()))
	if stored, _ := os.ReadDir(state.Dir()); len(shown) > 2_000 || len(stored) > 0 {
		t.Errorf("showed %d bytes, and stored %v", len(shown), stored)
	}
}

func TestGivingUpBooksNoSaving(t *testing.T) {
	throwawayHome(t)
	_, e, changed := Text(reportJob(Window{Limit: 4_000, GiveUpOver: 100}), strings.NewReader(report()))
	if changed || e.BytesAfter != e.BytesBefore || e.RecallID != "" {
		t.Errorf("changed is %v, from %d to %d bytes, under %q", changed, e.BytesBefore, e.BytesAfter, e.RecallID)
	}
}

func TestAPreviewIsReplacedOnlyByWhatFits(t *testing.T) {
	throwawayHome(t)
	root := t.TempDir()
	foldable := report() + strings.Repeat("the same line\n", 2_000)
	for name, c := range map[string]struct {
		spoil    func(*Job)
		fault    error
		replaced bool
	}{
		"a cut":       {spoil: func(*Job) {}, replaced: true},
		"a secret":    {spoil: func(j *Job) { j.Commands[0].Secret = true }},
		"lossless":    {spoil: func(j *Job) { j.Level = new(compress.Lossless) }},
		"a file read": {spoil: func(j *Job) { j.Commands[0].Read = true }},
		"a fault":     {spoil: func(*Job) {}, fault: os.ErrClosed},
		"nowhere to save": {spoil: func(*Job) {
			t.Setenv("RTK_DATA_DIR", systemtest.Unwritable(t))
			systemtest.SetTemp(t, systemtest.Unwritable(t))
		}},
	} {
		systemtest.SetTemp(t, root)
		t.Setenv("RTK_DATA_DIR", filepath.Join(root, name))
		job := reportJob(Window{Limit: 30_000, CutTo: 2_000, Previewed: true})
		c.spoil(&job)
		output := io.MultiReader(strings.NewReader(foldable), iotest.ErrReader(cmp.Or(c.fault, io.EOF)))
		shown, e, changed := Text(job, output)
		booked, saved := e.BytesAfter != e.BytesBefore, len(recall.List(e.Project)) > 0
		if changed != c.replaced || booked != c.replaced || saved != c.replaced || len(shown) > 2_000 {
			t.Errorf("%s: changed %v, booked %v, saved %v, %d bytes", name, changed, booked, saved, len(shown))
		}
	}
}

func TestTheBaselineIsWhatTheAgentWouldHaveShown(t *testing.T) {
	throwawayHome(t)
	window := Window{Limit: 1_000, ShownWithoutRTK: func(_ int64, failed bool) int {
		if failed {
			return 300
		}
		return 1_000
	}}
	for _, c := range []struct {
		route            meter.Route
		failed           bool
		baseline, ifDone int
	}{{meter.Wrap, false, 0, 0}, {meter.Wrap, true, 300, 0}, {meter.Pipe, false, 300, 1_000}} {
		e, _ := Begin(Job{Route: c.route, Reader: Reader{Window: window}}).End(c.failed)
		if e.Kind != meter.Run || e.Baseline != c.baseline || e.BaselineOK != c.ifDone {
			t.Errorf("%+v: a %s with the baselines %d and %d", c, e.Kind, e.Baseline, e.BaselineOK)
		}
	}
}

func TestPrincipal(t *testing.T) {
	for line, want := range map[string]string{
		"echo one; ./deploy; git status": "git status", "echo one; uname; date": "uname", "echo one": "echo",
	} {
		if got := Principal(rewrite.Printers(line)).Name; got != want {
			t.Errorf("%s is recorded under %q", line, got)
		}
	}
}
