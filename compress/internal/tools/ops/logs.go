package ops

import (
	"strconv"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/logs"
)

const (
	// minRecurrences is how often a message must come before its middle is cut.
	minRecurrences = 6
	// minRecurringLines is the least that is worth a notice.
	minRecurringLines = 10
)

// logsMachine reports journalctl's formats for programs.
func logsMachine(c engine.Call) bool {
	return c.Name == "journalctl" && scan.HasAnyPrefix(c.FlagValue("-o", "--output"), "json", "export")
}

// cutRecurringLogs keeps the first and the last of a message that keeps coming
// back between others, as a health check does. The rules for any output fold
// what is left.
func cutRecurringLogs(lines []string, out *engine.Sink) {
	// Only a line with another log line below it has no continuation to orphan.
	messages := make([][2]string, len(lines))
	places := map[[2]string][]int{}
	followed := true
	for i := len(lines) - 1; i >= 0; i-- {
		l, ok := logs.Parse(lines[i])
		if ok && followed {
			messages[i] = l.Message()
			places[l.Message()] = append(places[l.Message()], i)
		}
		followed = ok
	}
	withheld := 0
	for message, at := range places {
		if unbroken := at[0]-at[len(at)-1] < len(at); unbroken || len(at) < minRecurrences {
			delete(places, message)
		} else {
			withheld += len(at) - 2
		}
	}
	if withheld < minRecurringLines || !out.Cut(withheld, "repeats of log lines") {
		out.Pass(lines...)
		return
	}
	for i, text := range lines {
		switch at := places[messages[i]]; {
		case at == nil:
			out.Pass(text)
		case i == at[len(at)-1]:
			times := strconv.Itoa(len(at))
			out.Pass(text, "[the message above comes "+times+" times; only its first and last are shown]")
		case i == at[0]:
			out.Pass(text)
		}
	}
}
