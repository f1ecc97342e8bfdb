package rewrite

import "testing"

func TestAWordThatEndsInAFlagsLetterIsNoFlag(t *testing.T) {
	if matchesEveryLine([]string{"-rn", "price", "."}) {
		t.Error("the folder . was taken for the value of -e")
	}
	if !matchesEveryLine([]string{"-ne", ".", "price"}) {
		t.Error("the pattern . was missed")
	}
}
