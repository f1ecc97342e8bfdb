package claude

import (
	"os"
	"strconv"
	"unicode/utf8"

	"github.com/rtk/rtk/internal/host/claude/rules"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/shrink"
)

// A limit is the most characters that Claude Code shows of a command that succeeds.
type limit int

const (
	usualLimit limit = 30_000

	// The range in which it keeps the setting bashOutputMaxChars.
	lowestLimit, highestLimit limit = 4_000, 128_000
)

// What it shows otherwise, in characters.
const (
	previewSize = 2_000  // of a success over the limit
	failureSize = 10_000 // of a failure, at most
)

// limitIn returns the limit that is set for a command run in dir.
func limitIn(dir string) limit {
	set := rules.OutputLimit(rules.Locate(dir))
	if set > 0 {
		return min(max(limit(set), lowestLimit), highestLimit)
	}
	// This variable can lower the limit, but not raise it.
	set, err := strconv.Atoi(os.Getenv("BASH_MAX_OUTPUT_LENGTH"))
	if err != nil || set <= 0 {
		return usualLimit
	}
	return min(max(limit(set), previewSize), usualLimit)
}

// raised reports a limit above the usual one. Its user wants long outputs whole.
func (l limit) raised() bool { return l > usualLimit }

// ofFailure is what Claude Code shows of a command that fails.
func (l limit) ofFailure() int { return min(int(l), failureSize) }

// cutTo is what rtk keeps where Claude Code would show only a preview, or a part of a failure.
func (l limit) cutTo() int { return l.ofFailure() * 9 / 10 }

func (l limit) window() shrink.Window {
	return shrink.Window{Limit: int(l), ShownWithoutRTK: func(size int64, failed bool) int {
		switch {
		case failed:
			return l.ofFailure()
		case size > int64(l):
			return previewSize
		}
		return int(l)
	}}
}

// result describes an output. preview is nil unless Claude Code has moved it to a file.
func (l limit) result(text string, preview *hook.Preview) hook.Result {
	if preview == nil && utf8.RuneCountInString(text) > int(l) {
		l = highestLimit // it was raised where rtk cannot see, as by a launch flag
	}
	r := hook.Result{Text: text, Preview: preview, Window: l.window()}
	if preview != nil {
		r.Window.CutTo = l.cutTo()
	}
	return r
}
