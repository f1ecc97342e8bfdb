package openclaw

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func newHome(t *testing.T) {
	t.Helper()
	systemtest.Home(t)
	for _, variable := range []string{"OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH", "RTK_DATA_DIR"} {
		t.Setenv(variable, "")
	}
}

func answer(command, output string, window int) string {
	payload := host.JSON(map[string]any{"event": "after", "command": command, "output": output, "window": window})
	return gjson.GetBytes(Host.Answer(host.Hook{Payload: gjson.Parse(payload)}), "text").Str
}

func TestHowACommandEndedStays(t *testing.T) {
	newHome(t)
	for _, status := range []string{
		"", "\n\n(Command exited with code 2)", "\n\nCommand not found", "\n\nCommand aborted by signal SIGKILL",
		"\n\nCommand timed out after 1 seconds.\n\nThe command was terminated, but\n\nIf it should keep running, start",
	} {
		output := strings.TrimSpace(setup.SampleListing) + status
		if r := readResult(output); r.status != status || r.failed != (status != "") {
			t.Errorf("%q reads as %+v", status, r)
		}
		if got := answer("ls -la", output, 0); !strings.HasSuffix(got, setup.SampleFolded+status) {
			t.Errorf("%q: got %q", status, got)
		}
	}
}

func TestPartOfAnOutputIsLeftAlone(t *testing.T) {
	newHome(t)
	for _, output := range []string{
		startIsLost + " and cannot be recovered]\n\n" + setup.SampleListing,
		setup.SampleListing + endIsLost + ".]",
		setup.SampleListing + "\n" + stillRunning + "calm-reef, pid 7).",
	} {
		if got := answer("ls -la", output, 0); got != "" {
			t.Errorf("%q became %q", output, got)
		}
	}
}

func TestACutFitsTheModelsLimit(t *testing.T) {
	newHome(t)
	const status = "\n\n(Command exited with code 1)"
	var output strings.Builder
	for i := range 15_000 {
		fmt.Fprintln(&output, i)
	}
	for window, limit := range map[int]int{0: 16_000, 8000: 8000, 99_999: 16_000, 128_000: 32_000, 200_000: 64_000} {
		got := answer("./report", output.String()+"end"+status, window)
		if len(got) > limit || !strings.Contains(got, "rtk recall") || !strings.HasSuffix(got, status) {
			t.Errorf("a window of %d: %d characters, ending in %q", window, len(got), got[max(0, len(got)-200):])
		}
	}
}
