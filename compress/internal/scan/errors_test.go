package scan

import (
	"strings"
	"testing"
)

func TestReadsLikeError(t *testing.T) {
	for _, text := range []string{
		"error[E0308]: mismatched types", "--- FAIL: TestX", "make: *** [all] Interrupt", "KeyError: 'a'",
		"npm ERR! code 1", "not ok 3 - adds", "Build failed.", "level=error msg=x", "cat: x: No such file",
		" ✗ adds", "10 failed", "编译错误",
	} {
		if !ReadsLikeError(text) {
			t.Errorf("missed %q", text)
		}
	}
	for _, text := range []string{
		"gcc -Werror -c errors.c", "test_failure PASSED", "Compiling thiserror v1.0", "5 passed; 0 failed",
		"src/error/mod.rs", "",
	} {
		if ReadsLikeError(text) {
			t.Errorf("took %q for an error", text)
		}
	}
}

func TestErrorWordsCountOnlyWhole(t *testing.T) {
	for _, word := range errorWords {
		if !ReadsLikeError("it "+word) || !ReadsLikeError(strings.ToUpper(word)+".") || ReadsLikeError(word+"_test") {
			t.Errorf("misread %q", word)
		}
	}
}
