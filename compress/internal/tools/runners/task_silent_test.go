package runners

import (
	"slices"
	"testing"
)

func TestOnlySilentTasksThatPassedAreTakenOut(t *testing.T) {
	runner := taskRunner{announced: map[string]bool{
		"[fmt]": true, "[vet]": true, "[lint]": true, "[slow]": true, "apps/web build:": true, "apps/api build:": true,
	}}
	var stretch []taskLine
	for _, text := range []string{
		"[fmt] $ gofmt -l .", "[vet] $ go vet", "[lint] $ lint", "[slow] $ sleep 9",
		"apps/web build$ tsc", "apps/api build$ tsc",
		"[lint] 2 warnings", "[fmt] Finished in 25.0ms", "[lint] Finished in 1.2s", "[vet] ERROR task failed",
		"apps/web build: Done", "apps/api build: Failed",
	} {
		line, _ := runner.read(text)
		stretch = append(stretch, line)
	}
	rest, passed := withoutSilentTasks(stretch)
	if want := []string{"fmt (25.0ms)", "apps/web build"}; !slices.Equal(passed, want) {
		t.Errorf("passed: got %q, want %q", passed, want)
	}
	if want := len(stretch) - 4; len(rest) != want {
		t.Errorf("%d lines are left, want %d", len(rest), want)
	}
}
