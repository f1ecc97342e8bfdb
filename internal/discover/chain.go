package discover

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// maxChain is the most commands whose outputs are told apart.
const maxChain = 6

// isWrappedChain reports a job whose commands would each have had an rtk of their
// own, which can fold more than one that must guess who printed a line. A chain with
// a file read stays in one piece: a wrong guess would book a saving on the file's text.
func isWrappedChain(job shrink.Job) bool {
	return job.Route == meter.Wrap && len(job.Commands) > 1 && len(job.Commands) <= maxChain &&
		!slices.ContainsFunc(job.Commands, func(c rewrite.Command) bool { return c.Read })
}

// replayChain divides a chain's output among its commands, and replays each part.
func replayChain(job shrink.Job, output io.Reader) (f fate, before, after int64) {
	data, _ := io.ReadAll(output) // the wrap route's output is in memory
	text, commands := string(data), job.Commands
	for i, c := range commands {
		end := len(text)
		if i < len(commands)-1 {
			end = boundary(text, c, commands[i+1:])
		}
		e := meter.Event{Limit: job.Reader.Limit, BytesBefore: int64(end), BytesAfter: int64(end)}
		job.Commands = commands[i : i+1]
		if c.Tool != "" {
			if _, result, ok := shrink.Text(job, strings.NewReader(text[:end])); ok {
				f, e = changed, result
			}
		}
		partBefore, partAfter := meter.Weigh(e, true)
		before += partBefore
		after += partAfter
		text = text[end:]
	}
	return f, before, after
}

// boundary returns where first's output seems to end. A compressor folds only
// what it recognises, so that is where the two sides come out shortest. It tries
// a few lines, and then a few around the best, since each try reads all the text.
func boundary(text string, first rewrite.Command, rest []rewrite.Command) int {
	const tries = 6
	ends := []int{0}
	for line := range strings.Lines(text) {
		if first.MaxLines > 0 && len(ends) > first.MaxLines {
			break
		}
		ends = append(ends, ends[len(ends)-1]+len(line))
	}
	if first.Tool == "" { // a heading
		return ends[len(ends)-1]
	}
	for low, high := 0, len(ends)-1; ; {
		step := max(1, (high-low+tries-1)/tries)
		best, least := low, math.MaxInt
		for i := low; i < high+step; i += step {
			at := min(i, high)
			size := foldedSize(text[:ends[at]], first) + foldedSize(text[ends[at]:], rest...)
			if size < least {
				best, least = at, size
			}
		}
		if step == 1 {
			return ends[best]
		}
		low, high = max(low, best-step+1), min(high, best+step-1)
	}
}

func foldedSize(text string, commands ...rewrite.Command) int {
	if shrink.Principal(commands).Tool == "" {
		return len(text)
	}
	folded, _ := compress.Text(text, compress.Options{Sources: shrink.Sources(commands), Level: compress.Lossless})
	return len(folded)
}
