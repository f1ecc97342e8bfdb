package rewrite_test

import (
	"cmp"
	"testing"

	"github.com/rtk/rtk/rewrite"
)

func TestWrapKeepsTheShellsState(t *testing.T) {
	for line, want := range map[string]string{ // "" is unchanged
		"ls; . ./env.sh; make":              "rtk ls; . ./env.sh; make",
		"source .venv/bin/activate && make": "source .venv/bin/activate && rtk make",
		"GOGC=off GOMEMLIMIT=2GiB make":     "GOGC=off GOMEMLIMIT=2GiB rtk make",
		"rtk cd api; ls":                    "cd api; rtk ls",
		"rtk export A=1 && echo 'rtk cd'":   "export A=1 && echo 'rtk cd'",
		"rtk for d in a; do ls; done":       "for d in a; do rtk ls; done",

		`eval "$(setup)"; make`: "", "for d in a b; do make; . ./env.sh; done": "", "GOMEMLIMIT=2G make": "",
		"GODEBUG=gctrace=1 make": "", "command ls": "", "rtk test make": "", "echo rtk cd": "",
	} {
		if got := rewrite.Wrap(line, rewrite.Options{}).Line; got != cmp.Or(want, line) {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestCommandAsksForPlainOutput(t *testing.T) {
	for _, line := range []string{"command grep -rn a .", "git log | command head"} {
		if got := rewrite.Printers(line); len(got) != 1 || !got[0].Read || got[0].Tool != "" {
			t.Errorf("%q: got %+v", line, got)
		}
	}
}

func TestJobKeepsUnicodeSpace(t *testing.T) {
	const line = "make NAME=a\u3000"
	if _, bare, _ := rewrite.Job(line); bare != line {
		t.Errorf("got %q", bare)
	}
}
