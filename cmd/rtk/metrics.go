package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/doctor"
	"github.com/rtk/rtk/internal/gain"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/tokens"
)

type metricsCmd struct {
	Agent string `placeholder:"A" help:"Only this agent's calls."`
	Since since  `placeholder:"D" help:"Only the last 7d, 12h or 30m, or from a date such as 2026-01-31."`
	JSON  bool   `help:"Print JSON."`
}

// since is the start of a report's period. The zero value is the beginning.
type since struct{ start time.Time }

// UnmarshalText reads an age, a local date or an RFC 3339 time. A bare number is days.
func (s *since) UnmarshalText(text []byte) error {
	value := string(text)
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if t, err := time.ParseInLocation(layout, value, time.Local); err == nil {
			s.start = t
			return nil
		}
	}
	if days, err := strconv.ParseUint(strings.TrimSuffix(value, "d"), 10, 16); err == nil {
		s.start = time.Now().AddDate(0, 0, -int(days))
		return nil
	}
	if age, err := time.ParseDuration(value); err == nil && age >= 0 {
		s.start = time.Now().Add(-age)
		return nil
	}
	return fmt.Errorf("%q is not an age (7d, 12h, 30m) or a date (2026-01-31)", value)
}

// metrics is the JSON form. Scripts read it, so keys may be added but not changed.
type metrics struct {
	Verdict        hookcheck.Verdict `json:"verdict"`
	Detail         string            `json:"detail"`
	Remedy         string            `json:"remedy"`
	Attempted      int64             `json:"attempted"`
	Rewritten      int64             `json:"rewritten"`
	Missing        int64             `json:"missing"`
	Executed       int64             `json:"executed"`
	Recalls        int64             `json:"recalls"`
	TokensBefore   int64             `json:"tokens_before"`
	TokensAfter    int64             `json:"tokens_after"`
	TokensRecalled int64             `json:"tokens_recalled"`
	TokensOverhead int64             `json:"tokens_overhead"`
	TokensSaved    int64             `json:"tokens_saved"`
	SavedPercent   float64           `json:"saved_percent"`
	Estimated      int64             `json:"estimated"`
	Encoding       string            `json:"encoding"`
	Skipped        meter.Skipped     `json:"skipped"`
	LeftAlone      []reasonCount     `json:"left_alone"`
}

func (c *metricsCmd) Run() error {
	r := meter.Read(doctor.Filter(c.Agent, workingDir(), c.Since.start))
	check := doctor.Verdict(r, c.Agent, workingDir())
	m := metrics{
		Verdict: check.Verdict, Detail: check.Detail, Remedy: check.Remedy,
		Attempted: r.Attempted, Rewritten: r.Rewritten, Missing: r.Missing, Executed: r.Executed, Recalls: r.Recalls,
		TokensBefore: r.TokensBefore, TokensAfter: r.TokensAfter, TokensRecalled: r.TokensRecalled,
		TokensOverhead: r.TokensOverhead, Estimated: r.Estimated, Encoding: tokens.Encoding, Skipped: r.Skipped,
		TokensSaved: r.Saved(), SavedPercent: r.SavedPercent(), LeftAlone: reasonCounts(r),
	}
	text := m.text()
	if unknown := unknownAgentNote(c.Agent); unknown != "" && r.Attempted+r.Executed+r.Missing == 0 {
		text = paragraph(unknown) + "\n" + text
	}
	return printReport(c.JSON, m, text)
}

// unknownAgentNote explains an empty report. The name is no error, since the journal may hold calls of an agent
// that this rtk does not know.
func unknownAgentNote(name string) string {
	if _, err := agents.Named(name); err != nil && name != "" {
		return "No call matches: " + err.Error() + "."
	}
	return ""
}

func (m metrics) text() string {
	text := paragraph(fmt.Sprintf("%s: %s", m.Verdict, m.Detail))
	if m.Remedy != "" {
		text += paragraph("Next: " + m.Remedy)
	}
	row := func(name string, n int64, meaning string) {
		text += fmt.Sprintf("%-13s %13s  %s\n", name, humanize.Comma(n), meaning)
	}
	text += "\n"
	row("attempted", m.Attempted, "tool calls that your agent passed to rtk")
	row("rewritten", m.Rewritten, "of those, calls that rtk changed")
	row("missing", m.Missing, "times that the agent could not start rtk")
	row("executed", m.Executed, "commands that a hook or you ran through rtk")
	text += reasonsText(m.LeftAlone)
	text += "\n"
	row("tokens before", m.TokensBefore, gain.WithoutRTK)
	row("tokens after", m.TokensAfter, gain.WithRTK)
	row("tokens saved", m.TokensSaved, fmt.Sprintf("%.1f%%", m.SavedPercent))
	return text + "\n" + allowances(m.TokensRecalled, m.TokensOverhead) + countingMethod() +
		countingCaveats(m.Estimated, m.Skipped)
}

const tokenizerNote = "Tokens are counted with OpenAI's " + tokens.Encoding +
	" tokenizer, so for other models they are approximate."

func countingMethod() string {
	return paragraph(tokenizerNote + " Output that rtk leaves unchanged is estimated from its size.")
}

// allowances says what was taken off a saving.
func allowances(recalled, overhead int64) string {
	return note("The saving allows for %s that `rtk recall` brought back after a cut.", recalled, "token") +
		note("The saving allows for %s that rtk itself adds, such as the definition of its tool.", overhead, "token")
}

// countingCaveats says what a report's figures leave out.
func countingCaveats(estimated int64, skipped meter.Skipped) string {
	return note("The saving is an estimate: %s could not be counted.", estimated, "changed output") +
		note("Skipped %s in rtk's log of calls.", skipped.Torn, "damaged line") +
		note("Skipped %s that another version of rtk logged; a newer rtk may read more.", skipped.Unknown, "line") +
		note("Skipped %s that could not be read.", skipped.Files, "log file")
}

// commonReasons is how many reasons the text lists, beside those that call for action.
const commonReasons = 5

// A reasonCount is the number of calls that were left alone for one reason.
type reasonCount struct {
	Reason     decide.Reason `json:"reason"`
	Compressor string        `json:"compressor,omitempty"` // of a fault
	Calls      int64         `json:"calls"`
	Meaning    string        `json:"meaning"`
	Mendable   bool          `json:"mendable"`
	Remedy     string        `json:"remedy"`
}

func reasonCounts(r meter.Report) []reasonCount {
	counts := []reasonCount{}
	for _, row := range r.Reasons(gain.FaultyCompressor) {
		reason := decide.Reason(row.Reason)
		counts = append(counts, reasonCount{
			reason, row.Compressor, row.Calls, reason.Words(), reason.Mendable(), reason.Remedy(),
		})
	}
	return counts
}

// reasonsText lists the commonest reasons, every one that the user can mend, and every fault.
func reasonsText(counts []reasonCount) string {
	var rows string
	var total, unlisted int64
	row := func(calls int64, words string) {
		rows += hanging(fmt.Sprintf("%27s  ", humanize.Comma(calls)), words)
	}
	for i, c := range counts {
		total += c.Calls
		switch {
		case c.Compressor != "":
			row(c.Calls, "a bug in rtk's rules for "+c.Compressor)
		case c.Mendable:
			row(c.Calls, c.Meaning+". "+c.Remedy)
		case i < commonReasons || c.Reason == decide.Fault:
			row(c.Calls, c.Meaning)
		default:
			unlisted += c.Calls
		}
	}
	if total == 0 {
		return ""
	}
	if unlisted > 0 {
		row(unlisted, "other reasons, which --json lists")
	}
	const heading = "\n%-13s %13s  calls not shortened; `rtk gain -F` lists them\n"
	return fmt.Sprintf(heading, "left alone", humanize.Comma(total)) + rows
}
