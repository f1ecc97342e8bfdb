package rewrite_test

import (
	"testing"

	"github.com/rtk/rtk/rewrite"
)

func TestJob(t *testing.T) {
	for line, want := range map[string]string{
		"go test ./...":            "go test ./...",
		" make -j4 2>&1 ":          "make -j4",
		"CI=1 timeout 9 npm test":  "CI=1 timeout 9 npm test",
		"pytest tests/*.py -k 'a'": "pytest tests/*.py -k 'a'",

		"git status": "", "ls": "", "npm run dev": "", "make # all": "", "make;": "", "make &": "", "! make": "",
		"make >log": "", "make | tail": "", "cd x && make": "", "make $(cat t)": "", "make $T": "", "make \\": "",
		"RTK_DISABLED=1 make": "", "rtk make": "", "sudo make": "", "make\nmake": "",
	} {
		if _, bare, ok := rewrite.Job(line); ok != (want != "") || ok && bare != want {
			t.Errorf("%q: got %q, %v", line, bare, ok)
		}
	}
}
