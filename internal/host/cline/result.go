package cline

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/rtk/rtk/internal/host/hook"
)

// Cline takes the middle out of a long result twice, and keeps no copy. Both sizes are in UTF-16 code units.
const (
	keptLimit = 48_000 // before a plugin sees it
	sentLimit = 8_000  // after that, in each request, unless a variable says otherwise
)

// limit returns how much of one command's result the model is sent.
func limit() int {
	if n, err := strconv.Atoi(os.Getenv("CLINE_MESSAGE_BUILDER_MAX_TOOL_RESULT_CHARS")); err == nil && n > 0 {
		return n
	}
	return sentLimit
}

func codeUnits(text string) []uint16 { return utf16.Encode([]rune(text)) }

// splitStatus parts a result into Cline's first line, if it has put one there, and what the command printed.
func splitStatus(result string) (status, printed string) {
	starts := []string{"[Command exited with code ", "[Command terminated ", "[Command is still running. "}
	for _, start := range starts {
		if strings.HasPrefix(result, start) {
			_, printed, _ = strings.Cut(result, "\n")
			return result[:len(result)-len(printed)], printed
		}
	}
	return "", result
}

// forRoute describes what a command printed, so that rtk's text fits where Cline would cut it again.
func forRoute(printed string, failed bool) hook.Result {
	r := hook.Result{Text: printed, Failed: failed}
	r.Window.Limit = limit()
	size := len(codeUnits(printed))
	const longestStatus = len("[Command exited with code 255]\n")
	if size > limit() || failed && size+longestStatus > limit() {
		r.Window.CutTo = limit() - limit()/10
	}
	if size > keptLimit && strings.Contains(printed, "\n[... output truncated: ") {
		r.Preview = &hook.Preview{} // a count or a recall of the two ends would pass for one of the whole
	}
	return r
}

// asSent returns a text of a tool's result as a request holds it.
func asSent(text string) string {
	units := codeUnits(text)
	if len(units) <= limit() {
		return text
	}
	gap := fmt.Sprintf("\n\n...[truncated %d chars]...\n\n", len(units)-limit())
	kept := max(0, limit()-len(gap)) / 2
	return string(utf16.Decode(units[:kept])) + gap + string(utf16.Decode(units[len(units)-kept:]))
}
