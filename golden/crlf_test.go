package golden

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/compress"
)

// gapSize is what a notice says of the original, in which each line is a byte longer.
var gapSize = regexp.MustCompile(`\([\d.]+ k?B\)|[\d,]+ bytes(?:\]| of)`)

// keepsReturns reports output of which a line's last carriage return may be a file's.
func keepsReturns(s compress.Source) bool {
	return s.Read || s.Fragment || slices.Contains([]string{"grep", "git-blame", "curl", "wget"}, s.Tool)
}

func TestCRLFGivesTheSameResult(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		if strings.Count(c.output, "\r\n") == strings.Count(c.output, "\n") {
			t.Skip("it was captured with CRLF")
		}
		got, want := compressed(t, strings.ReplaceAll(c.output, "\n", "\r\n"), c.opts), c.want
		c.checkFacts(t, "the result", strings.ReplaceAll(got, "\r\n", "\n"))
		if want == c.output {
			return // to drop the carriage returns may be just the saving that was lacking
		}
		if slices.ContainsFunc(c.opts.Sources, keepsReturns) || !c.opts.Reshape {
			got, want = strings.ReplaceAll(got, "\r", ""), strings.ReplaceAll(want, "\r", "")
		}
		if diff := cmp.Diff(gapSize.ReplaceAllString(want, ""), gapSize.ReplaceAllString(got, "")); diff != "" {
			t.Errorf("result (-LF +CRLF):\n%s", diff)
		}
	})
}
