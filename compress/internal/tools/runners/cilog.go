package runners

import (
	"strings"
	"time"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// ciPause is the shortest silence that is worth a line, since it shows where a
// job hung or spent its time.
const ciPause = 30 * time.Second

// A ciLog folds a log of GitHub Actions, in which every line starts with its
// time, and from gh also with its job and step.
type ciLog struct {
	*taskSet
	label  string // of the latest line
	latest time.Time
	chores actionsChores
}

func startCILog(c engine.Call) engine.Compressor {
	tasks := newTaskSet(c)
	if tasks == nil {
		return nil
	}
	return &ciLog{taskSet: tasks}
}

// ciStampLayout has the seven decimals that tell Actions from other logs.
const ciStampLayout = "2006-01-02T15:04:05.0000000Z"

type ciLine struct {
	number string // from grep -n, with its colon or dash
	step   string // "job<TAB>step<TAB>"
	stamp  string
	text   string
}

func parseCILine(text string) (l ciLine, ok bool) {
	l.stamp, l.text, ok = cutCIStamp(text)
	if n := scan.LeadingDigits(text); !ok && n > 0 && scan.HasAnyPrefix(text[n:], ":", "-") {
		l.number, text = text[:n+1], text[n+1:]
		l.stamp, l.text, ok = cutCIStamp(text)
	}
	if ok {
		return l, true
	}
	job, rest, _ := strings.Cut(text, "\t")
	step, rest, _ := strings.Cut(rest, "\t")
	l.stamp, l.text, ok = cutCIStamp(rest)
	if ok {
		l.step = text[:len(job)+len(step)+2]
	}
	return l, ok
}

func cutCIStamp(text string) (stamp, rest string, ok bool) {
	const n = len(ciStampLayout)
	text = strings.TrimPrefix(text, "\ufeff")
	stamped := len(text) >= n && text[n-1] == 'Z' && text[10] == 'T'
	if !stamped || scan.LeadingDigits(text) != 4 || scan.LeadingDigits(text[20:]) != 7 {
		return "", "", false
	}
	rest, spaced := strings.CutPrefix(text[n:], " ")
	return text[:n], rest, spaced || rest == ""
}

func isCILine(text string) bool {
	_, ok := parseCILine(text)
	return ok
}

// label names the job and the step. gh says UNKNOWN STEP for a log that is not
// split into steps.
func (l ciLine) label() string {
	if l.step == "" {
		return ""
	}
	job, step, _ := strings.Cut(strings.TrimSuffix(l.step, "\t"), "\t")
	if step == "UNKNOWN STEP" {
		return job + ":"
	}
	return job + " / " + step + ":"
}

func (c *ciLog) Fold(lines []string, out *engine.Sink) {
	var stretch []taskLine
	var step, label string
	flush := func() {
		c.show(stretch, out)
		stretch = stretch[:0]
	}
	for i, text := range lines {
		l, ok := parseCILine(text)
		if !ok {
			flush()
			out.Pass(text)
			continue
		}
		if l.step != step {
			step, label = l.step, l.label()
		}
		if label != c.label {
			if n := len(stretch); n > 0 {
				stretch[n-1].ends = true
			}
			c.label = strings.Clone(label)
		}
		if clock := c.clock(l.stamp); clock != "" {
			stretch = append(stretch, taskLine{label: label, text: clock})
		}
		printed, next := withRealEscapes(l.text), scan.At(lines, i+1)
		// A line that a search picked out was asked for.
		if shown := scan.AsDisplayed(printed); l.number != "" || !c.chores.drops(printed, shown, next) {
			place := out.PlaceOf(lines[i : i+1])
			stretch = append(stretch, taskLine{label: label, text: l.number + shown, place: place})
		}
	}
	flush()
}

// clock returns a line with the time, for the first line and after a jump.
func (c *ciLog) clock(stamp string) string {
	now, err := time.Parse(time.RFC3339, stamp)
	if err != nil {
		return stamp
	}
	before := c.latest
	c.latest = now
	switch pause := now.Sub(before); {
	case before.IsZero() || pause <= -ciPause || pause >= 24*time.Hour:
		return "[" + now.Format(time.RFC3339) + "]"
	case pause >= ciPause:
		return "[" + now.Format(time.TimeOnly) + ", " + pause.Round(time.Second).String() + " later]"
	}
	return ""
}

// withRealEscapes restores the colour codes that gh spells out as "^[[36;1m".
func withRealEscapes(text string) string {
	if !strings.Contains(text, "^[[") {
		return text
	}
	parts := strings.Split(text, "^[[")
	for i := 1; i < len(parts); i++ {
		start := "^[["
		if scan.HasAnyPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m", "K", "G") {
			start = "\x1b["
		}
		parts[i] = start + parts[i]
	}
	return strings.Join(parts, "")
}
