package causes

import (
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestPlacesAreFilesWithLines(t *testing.T) {
	reference := regexp.MustCompile(`(?:\b[A-Za-z]:[/\\])?[\w./\\@-]+\.[A-Za-z]{1,6}:\d+`)
	pieces := []string{"a", "abcdef", "C:", "/", `\`, ".", ".go", ".py:7", ":12", ":", " ", "@", "_", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := ""
		for range random.IntN(12) {
			text += pieces[random.IntN(len(pieces))]
		}
		got, _ := cutPlace(text)
		if want := reference.FindString(text); got != want {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTestFilesAreKnownByTheirPaths(t *testing.T) {
	for file, want := range map[string]bool{
		"tests/cart.py": true, `C:\shop\spec\a\b\c\cart.rb`: true, "test/a/b/c/d/cart.js": false, "latest/a.py": false,
		"test_cart.py": true, "src/tests.rs": true, "testing.go": false, "cart_test.go": true, "cart.spec.ts": true,
		"CartTests.cs": true, "contest.go": false, "CartTest": false, "": false,
	} {
		if isTestFile(file) != want {
			t.Errorf("isTestFile(%q) is not %v", file, want)
		}
	}
}
