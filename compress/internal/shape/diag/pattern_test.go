package diag

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestPatternReplacesNamesAndNumbers(t *testing.T) {
	reference := regexp.MustCompile(`\B'[^'\n]*'|"[^"\n]*"|\x60[^\x60\n]*\x60|‘[^’\n]*’|\b[0-9]+\b`)
	pieces := []string{"a", "_", "12", " ", "'", `"`, "`", "‘", "’", "\n", ".", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := ""
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		if got, want := patternOf(text), reference.ReplaceAllLiteralString(text, "_"); got != want {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
}
