package decide

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// skipWords sort what [rewrite.Wrap] says of the commands that it skips. The first that fits decides.
var skipWords = []struct {
	word   string
	reason Reason
}{
	{"a secret", Secret},
	{"pipe", Piped},
	{"redirect", Piped},
	{"substitut", Piped},
	{"background", Background},
	{"plain output", Bypassed},
	{"prints a file", FileRead},
	{"prints nothing", Silent},
}

// reasonInLine says why no compressor serves a line, as far as its text shows.
func reasonInLine(line string) Reason {
	commands, err := rewrite.Commands(line)
	isKnown := func(s rewrite.Simple) bool { return rewrite.Lookup(s.Words).Tool != "" }
	switch {
	case err != nil:
		return Unparsed
	case slices.ContainsFunc(commands, rewrite.Simple.RunsRTK):
		return RunsRTK
	case slices.ContainsFunc(commands, rewrite.Simple.DisablesRTK):
		return Bypassed
	case slices.ContainsFunc(commands, isKnown):
		return reasonSkipped(rewrite.Wrap(line, rewrite.Options{}).Skipped)
	case shrink.Principal(rewrite.Printers(line)).Read:
		return FileRead
	}
	return NotInTable
}

func reasonSkipped(skipped []rewrite.Skipped) Reason {
	for _, entry := range skipWords {
		hasWord := func(s rewrite.Skipped) bool { return strings.Contains(s.Reason, entry.word) }
		if slices.ContainsFunc(skipped, hasWord) {
			return entry.reason
		}
	}
	return Unsafe
}

// Offered returns the reason that a hook records for leaving line alone. Where
// the line goes on to run rtk, that run records its own, and the call must count once.
func (r Reason) Offered(line string) string {
	if r == Denied || r == Recall || !strings.Contains(line, "rtk") {
		return string(r)
	}
	commands, _ := rewrite.Commands(line)
	if slices.ContainsFunc(commands, rewrite.Simple.RunsRTK) {
		return string(RunsRTK)
	}
	return string(r)
}
