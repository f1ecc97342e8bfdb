package compress

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func filled(format string, size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		b.WriteString(strings.ReplaceAll(format, "#", strconv.Itoa(i)))
	}
	return b.String()
}

func TestSkimmedOutputKeepsAnErrorWithItsContext(t *testing.T) {
	const fault = "In function 'total':\ncart.c:4:9: error: 'n' undeclared\none\ntwo\nthree\n    four\n"
	for name, filler := range map[string]string{
		"folds away": "checking whether the environment is sane... yes\n",
		"distinct":   "\x1b[32mpacked\x1b[0m record # of the import\n",
		"errors":     "worker #: connection refused\n",
	} {
		t.Run(name, func(t *testing.T) {
			output := filled(filler, skimAfterFolded+3*maxBatch/2) + fault + filled(filler, maxBatch) + "the end"
			got, summary := Text(output, Options{Save: saved})
			wantAll(t, got, fault, notice)
			if !strings.HasSuffix(got, "the end") {
				t.Errorf("the end is missing:\n%s", got)
			}
			if !summary.Cut || len(got) > DefaultLimit {
				t.Errorf("got %d bytes and %+v", len(got), summary)
			}
		})
	}
}

func TestSkimmingCountsWhatItCuts(t *testing.T) {
	output := filled("packed record # of the import\n", 3*skimAfterCut)
	got, _ := Text(output, Options{Save: saved})
	notice := regexp.MustCompile(`\[cut ([\d,]+) lines`).FindStringSubmatch(got)
	want := fmt.Sprint(strings.Count(output, "\n") - strings.Count(got, "packed"))
	if notice == nil || strings.ReplaceAll(notice[1], ",", "") != want {
		t.Errorf("the notice is %q, but %s lines are missing", notice, want)
	}
}

func TestNothingIsSkimmedOnceSavingFails(t *testing.T) {
	var got strings.Builder
	saves := true
	s := NewStream(&got, Options{Save: func() (string, bool) { return "abc", saves }})
	_, _ = s.Write([]byte(filled("packed record # of the import\n", 3*skimAfterCut)))
	saves = false
	rest := filled("unsaved record #\n", 2*maxBatch)
	_, _ = s.Write([]byte(rest))
	if err := s.Close(); err != nil || !strings.HasSuffix(got.String(), rest) {
		t.Errorf("output that cannot be recalled was cut (%v)", err)
	}
}

func TestHugeProgressIsBrokenBetweenFrames(t *testing.T) {
	got, _ := Text(filled("downloading part # of the archive\r", 3*maxBatch)+"\n", Options{})
	if !regexp.MustCompile(`^(downloading part \d+ of the archive[\r\n])+$`).MatchString(got) {
		t.Errorf("a frame was torn: %.500q", got)
	}
}
