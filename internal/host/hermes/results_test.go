package hermes

import (
	"os"
	"testing"
)

func TestTerminalLimitFollowsTheSettings(t *testing.T) {
	t.Setenv("MOST", "70000")
	for setting, want := range map[string]int{
		"8000": 8000, `"80000"`: 80_000, "${MOST}": 70_000, "5000000": 100_000, "0": 50_000, "all": 50_000, "": 50_000,
	} {
		home := profile(t.TempDir())
		if err := os.WriteFile(home.configPath(), []byte("tool_output:\n  max_bytes: "+setting), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := home.terminalLimit(); got != want {
			t.Errorf("max_bytes: %s gives %d, want %d", setting, got, want)
		}
	}
}
