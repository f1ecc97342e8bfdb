package scan

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAsDisplayed(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mred\x1b[0m\r":                         "red",
		" 10%\r 50%\r100%, done.":                        "100%, done.",
		"\x1b[1G\x1b[0K⠙\x1b[1G\x1b[0Kadded 3":           "added 3",
		"\x1b]8;;file:///a\x1b\\a.go\x1b]8;;\x1b\\":      "a.go",
		"1 of 3\rerror: 2 is bad\r3 of 3":                "error: 2 is bad\r3 of 3",
		"first old Mac line\rsecond":                     "first old Mac line\rsecond",
		"cut short \x1b[3":                               "cut short \x1b[3",
		"\x1b]0;a title that never ends, and then facts": "\x1b]0;a title that never ends, and then facts",
	} {
		if got := AsDisplayed(text); got != want {
			t.Errorf("AsDisplayed(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLinesAreDisplayedAlikeTogetherAndApart(t *testing.T) {
	parts := []string{"\n", "\r", "\a", "\x1b", "\x1b[", "\x1b]", "\x1b(", "\x1b\\", "1", "G", "m", " ", "error"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), "")
		lines := strings.Split(text, "\n")
		for i := range lines {
			lines[i] = AsDisplayed(lines[i])
		}
		if got, want := LinesAsDisplayed(text), strings.Join(lines, "\n"); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
