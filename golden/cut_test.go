package golden

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/compress"
)

// These tests know nothing of the limiter. They judge a cut result by its text,
// against the original and the result without a limit.

const noLimit = 1 << 30

var (
	gapNotice = regexp.MustCompile(`^\[cut [\d,]+ lines?( \(|\. |: )`)
	fetch     = regexp.MustCompile(`([\d.]+ k?B)\)?: rtk recall \w+ --from (\d+) --lines (\d+)\]$`)
)

// A cutResult is a result that was cut, with what it is judged by.
type cutResult struct {
	original, whole, shown []string
	gists                  []string       // of the original
	position               map[string]int // in whole, of each line that is there once
}

func newCutResult(original, whole, shown string) cutResult {
	r := cutResult{original: slices.Collect(strings.Lines(original)), position: map[string]int{}}
	r.whole, r.shown = strings.Split(whole, "\n"), strings.Split(shown, "\n")
	for _, line := range r.original {
		r.gists = append(r.gists, gist(line))
	}
	for i, line := range r.whole {
		if !slices.Contains(r.whole[:i], line) && !slices.Contains(r.whole[i+1:], line) {
			r.position[line] = i
		}
	}
	return r
}

// headingKinds returns a test for each kind of heading, the outer kinds first.
func (r cutResult) headingKinds() []func(string) bool {
	hitFiles := map[string]bool{}
	for _, line := range r.original {
		file, rest, found := strings.Cut(line, ":")
		if found && rest != "\n" && strings.Contains(file, ".") && !slices.Contains(r.original, file+"\n") {
			hitFiles[file], hitFiles[file+":"] = true, true
		}
	}
	return []func(string) bool{
		regexp.MustCompile(`^commit [0-9a-f]{7}`).MatchString,
		regexp.MustCompile(`^(diff |\+\+\+ )`).MatchString,
		regexp.MustCompile(`^@@+ -\d`).MatchString,
		func(line string) bool { return hitFiles[line] || line == "" }, // a blank line ends a file,
	}
}

// underHeading matches the lines whose meaning hangs on a heading: those of a diff, and numbered hits.
var underHeading = regexp.MustCompile(`^([-+]|\d+[:-])`)

func nearest(lines []string, isHeading func(string) bool) string {
	for _, line := range slices.Backward(lines) {
		if isHeading(line) {
			return line
		}
	}
	return ""
}

func (r cutResult) checkHeadings() error {
	kinds := r.headingKinds()
	for i, line := range r.shown {
		at, once := r.position[line]
		if !once || !underHeading.MatchString(line) || strings.HasPrefix(line, "--- ") {
			continue
		}
		for _, kind := range kinds {
			got, want := nearest(r.shown[:i], kind), nearest(r.whole[:at], kind)
			if got != want && !strings.HasPrefix(line, "+++ ") {
				return fmt.Errorf("%q stands under %q, and belongs under %q", line, got, want)
			}
		}
	}
	return nil
}

var notAlphanumeric = regexp.MustCompile(`[^\pL\d]+`)

// gist is what stays of a line when its colours, spacing or signs are changed.
func gist(line string) string {
	return notAlphanumeric.ReplaceAllString(colour.ReplaceAllString(line, ""), "")
}

// sourcesOf returns the numbers of the lines of the original that hold text.
func (r cutResult) sourcesOf(text string) (numbers []int) {
	const telling = 10
	text = gist(text)
	for i, line := range r.gists {
		if len(text) >= telling && strings.Contains(line, text) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// checkGaps wants each stated size to be true, and each line that is missing to
// be fetched by a gap that stands where the line would.
func (r cutResult) checkGaps() error {
	var ranges [][2]int
	afterGap := false
	next := 0 // the first line of whole that is not yet accounted for
	for _, line := range append(slices.Clone(r.shown), "the end") {
		at, once := r.position[line]
		if line == "the end" {
			at, once = len(r.whole), true
		}
		if m := fetch.FindStringSubmatch(line); m != nil {
			from, _ := strconv.Atoi(m[2])
			count, _ := strconv.Atoi(m[3])
			if from+count-1 > len(r.original) {
				return fmt.Errorf("%q reaches past the end", line)
			}
			size := humanize.Bytes(uint64(len(strings.Join(r.original[from-1:from+count-1], ""))))
			if size != m[1] {
				return fmt.Errorf("%q prints %s", line, size)
			}
			ranges = append(ranges, [2]int{from, from + count - 1})
		}
		if gapNotice.MatchString(line) && strings.Contains(line, ". To see the first") {
			ranges[len(ranges)-1][1] = len(r.original) // it says that it fetches only a start
		} else if gapNotice.MatchString(line) && !fetch.MatchString(line) {
			ranges = append(ranges, [2]int{1, len(r.original)})
		}
		afterGap = afterGap || gapNotice.MatchString(line)
		if !once || at < next {
			continue
		}
		if err := r.checkFetched(r.whole[next:at], ranges); err != nil {
			return err
		}
		if !afterGap { // else the line may be a heading that is said again, with more of the gap below it
			ranges = nil
		}
		next, afterGap = at+1, false
	}
	return nil
}

func (r cutResult) checkFetched(lines []string, ranges [][2]int) error {
	fetched := func(n int) bool {
		return slices.ContainsFunc(ranges, func(span [2]int) bool { return span[0] <= n && n <= span[1] })
	}
	for _, line := range lines {
		const start = 300 // what surely stays of a clipped line
		isLine := func(shown string) bool {
			return shown == line || len(line) > start && strings.HasPrefix(shown, line[:start])
		}
		sources := r.sourcesOf(line)
		if len(sources) > 0 && !slices.ContainsFunc(r.shown, isLine) && !slices.ContainsFunc(sources, fetched) {
			return fmt.Errorf("%q is cut, and comes from lines %v, but its gap fetches %v", line, sources, ranges)
		}
	}
	return nil
}

func TestCutsAtRandomLimits(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		const leastLimit = 400
		c.opts.Level, c.opts.Limit = compress.Default, noLimit
		whole := compressed(t, c.output, c.opts)
		if len(whole) <= leastLimit || whole == c.output {
			return
		}
		random, r := seeded(c), newCutResult(c.output, whole, "")
		for range rounds {
			c.opts.Limit = leastLimit + random.IntN(len(whole)-leastLimit)
			shown := compressed(t, c.output, c.opts)
			r.shown = strings.Split(shown, "\n")
			for _, err := range []error{r.checkHeadings(), r.checkGaps()} {
				if err != nil {
					t.Fatalf("limit %d: %v, in:\n%s", c.opts.Limit, err, shown)
				}
			}
		}
	})
}

func TestTheChecksCatchBrokenCuts(t *testing.T) {
	const first, second = "@@ -1 +1 @@\n+the first change\n", "@@ -9 +9 @@\n+the second change\n+the third change\n"
	for shown, want := range map[string]string{
		first + "[cut 3 lines (49 B): rtk recall x --from 3 --lines 3]\n":                    "<nil><nil>",
		first + "[cut 2 lines (31 B): rtk recall x --from 3 --lines 2]\n+the third change\n": "stands under",
		first + "[cut 2 lines (31 B): rtk recall x --from 3 --lines 2]\n":                    "its gap fetches",
		first + "[cut 3 lines (10 B): rtk recall x --from 3 --lines 3]\n":                    "prints 49 B",
	} {
		r := newCutResult(first+second, first+second, shown)
		if got := fmt.Sprintf("%v%v", r.checkHeadings(), r.checkGaps()); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s, for:\n%s", got, want, shown)
		}
	}
}
