package golden

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rtk/rtk/compress"
)

var update = flag.Bool("update", false, "rewrite each case's expected text")

const rounds = 12

func seeded(c goldenCase) *rand.Rand { return rand.New(rand.NewPCG(1, uint64(len(c.output)))) }

func TestResult(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		got := compressed(t, c.output, c.opts)
		if *update && got != c.want {
			c.archive.Files[2].Data, c.want = []byte(got), got
			if err := os.WriteFile(c.path, txtar.Format(c.archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("result (-want +got):\n%s", diff)
		}
		if len(c.facts) == 0 {
			t.Error("the case lists no facts")
		}
		c.checkFacts(t, "the tool's own output", c.output)
		c.checkFacts(t, "the result", got)
	})
}

func TestFactsSurviveFlushes(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		random := seeded(c)
		for round := range rounds {
			// The first round flushes at every line, the later ones ever more rarely.
			pauses := func() bool { return random.IntN(1+round*round) == 0 }
			got := trickled(t, slices.Collect(strings.Lines(c.output)), c.opts, pauses)
			if len(got) > len(c.output) {
				t.Fatalf("round %d grew the output to:\n%s", round, got)
			}
			c.checkFacts(t, fmt.Sprintf("round %d", round), got)
		}
	})
}

// A flood that trickles, or stops early, may end when its cuts have saved less than their last notice takes.
func TestGroupingAcrossFlushesNeverGrows(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		if !strings.HasSuffix(t.Name(), "/deno/flood") && !strings.HasSuffix(t.Name(), "/phpunit/flood") {
			return
		}
		for round := range 10 * rounds {
			random := rand.New(rand.NewPCG(7, uint64(round)))
			lines := strings.SplitAfter(c.output, "\n")
			if round%2 == 1 {
				lines = lines[:1+random.IntN(len(lines))]
			}
			got := trickled(t, lines, c.opts, func() bool { return random.IntN(1+round/2%6) == 0 })
			if len(got) > len(strings.Join(lines, "")) {
				t.Fatalf("round %d grew the output to:\n%s", round, got)
			}
		}
	})
}

// trickled compresses lines one by one. After each it flushes, at most twice, while pauses says so.
func trickled(t *testing.T, lines []string, opts compress.Options, pauses func() bool) string {
	t.Helper()
	var got strings.Builder
	s := compress.NewStream(&got, opts)
	for _, line := range lines {
		_, _ = s.Write([]byte(line))
		for n := 0; n < 2 && pauses(); n++ {
			_ = s.Flush()
		}
	}
	_ = s.Close()
	if s.Summary().Fault != nil {
		t.Fatal(s.Summary().Fault)
	}
	return got.String()
}

func TestUnknownLinesSurvive(t *testing.T) {
	shapes := []string{"zq%d is nobody's line", "    zq%d indented", "\tzq%d: 不明", "zq%d"}
	eachCase(t, func(t *testing.T, c goldenCase) {
		random := seeded(c)
		for round := range rounds {
			lines := slices.Collect(strings.Lines(c.output))
			var unknown []string
			for i := range 1 + round%4 {
				line := fmt.Sprintf(shapes[random.IntN(len(shapes))], 1000+i)
				unknown = append(unknown, strings.TrimSpace(line))
				lines = slices.Insert(lines, random.IntN(len(lines)+1), line+"\n")
			}
			input := strings.Join(lines, "")
			for _, level := range []compress.Level{compress.Lossless, c.opts.Level} {
				opts := c.opts
				opts.Level = level
				got := compressed(t, input, opts)
				announced := strings.Contains(got, "rtk recall "+recallID)
				if announced && level == compress.Lossless {
					t.Fatalf("the lossless level cut something:\n%s", got)
				}
				for _, line := range unknown {
					if !announced && !strings.Contains(got, line) {
						t.Fatalf("level %s lost %q from:\n%s\nand showed:\n%s", level, line, input, got)
					}
				}
			}
		}
	})
}

func TestNoPanicOnAPart(t *testing.T) {
	eachCase(t, func(t *testing.T, c goldenCase) {
		random := seeded(c)
		at := 0
		for line := range strings.Lines(c.output) {
			compressed(t, c.output[:at+random.IntN(len(line))], c.opts)
			at += len(line)
			compressed(t, c.output[:at], c.opts)
			compressed(t, c.output[at:], c.opts)
		}
	})
}
