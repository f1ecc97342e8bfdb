package runners

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// hkSteps folds the hook runner hk. Without a terminal it prints a line for each
// change of its progress display, so all but a step's last state is overdrawn.
type hkSteps struct {
	*taskSet
	shown map[hkKey]bool // progress that an earlier flush showed
}

type hkKind uint8

const (
	hkOther   hkKind = iota
	hkChore          // "  files - Fetching git status"
	hkRunning        // "❯ step  [=>  ] 1/4"
	hkCommand        // "  step – 4 files – *.go – gofmt -l a.go …"
	hkOutput         // "  step – text"
	hkEnded          // "✔ step", "✗ step – ERROR", "⚠ step – aborted"
)

type hkKey struct {
	kind hkKind
	step string
}

type hkLine struct {
	hkKey
	state string // the sign in front
	text  string
}

func startHk(c engine.Call) engine.Compressor {
	tasks := newTaskSet(c)
	if tasks == nil {
		return nil
	}
	return &hkSteps{taskSet: tasks, shown: map[hkKey]bool{}}
}

func isHkLine(text string) bool {
	kind := parseHk(text).kind
	hasBar := kind == hkRunning && strings.Contains(text, "  [")
	return hasBar || kind == hkChore || kind == hkCommand
}

func parseHk(text string) (l hkLine) {
	if !scan.HasAnyPrefix(text, "  ", "❯ ", "✔ ", "✗ ", "⚠ ") {
		return l
	}
	state, rest := "", text[2:]
	if text[0] != ' ' {
		state, rest, _ = strings.Cut(text, " ")
	}
	n := leadingTaskName(rest)
	if n == 0 {
		return l
	}
	step, rest := rest[:n], withoutHkBar(rest[n:])
	message, dashed := strings.CutPrefix(rest, " –")
	l = hkLine{hkKey{hkOther, step}, state, strings.TrimPrefix(message, " ")}
	switch {
	case step == "files" && strings.HasPrefix(rest, " - Fetching ") && state == "":
		l.kind = hkChore
	case step == "files" && strings.HasPrefix(rest, " - ") && state == "✔":
		l.kind, l.text = hkEnded, rest[len(" - "):]
	case !dashed && (rest != "" || state == ""):
	case state == "❯":
		l.kind = hkRunning
	case state != "":
		l.kind = hkEnded
	case scan.HasAnyPrefix(scan.AfterNumber(l.text), " files – ", " file – "):
		l.kind = hkCommand
		if parts := strings.SplitN(l.text, " – ", 3); len(parts) == 3 {
			l.text = parts[0] + " – " + parts[2] // without the patterns that chose the files
		}
	default:
		l.kind = hkOutput
	}
	return l
}

// withoutHkBar drops the "  [==>  ] 2/5" after a step's name.
func withoutHkBar(rest string) string {
	bar, ok := strings.CutPrefix(rest, "  [")
	count, closed := strings.CutPrefix(strings.TrimLeft(bar, "=> "), "] ")
	total, parted := strings.CutPrefix(count[scan.LeadingDigits(count):], "/")
	if ok && closed && parted {
		return total[scan.LeadingDigits(total):]
	}
	return rest
}

func (h *hkSteps) Fold(lines []string, out *engine.Sink) {
	parsed := scan.Map(lines, parseHk)
	ends := map[string]hkLine{}
	for _, l := range parsed {
		if l.kind == hkEnded {
			ends[l.step] = l
		}
	}
	for len(lines) > 0 {
		n := scan.RunLength(parsed, func(l hkLine) bool { return l.kind != hkOther })
		if n > 0 {
			h.showSteps(parsed[:n], ends, out)
		} else {
			out.Pass(lines[0])
			n = 1
		}
		lines, parsed = lines[n:], parsed[n:]
	}
}

// showSteps writes what the steps printed, then how they stand.
func (h *hkSteps) showSteps(lines []hkLine, ends map[string]hkLine, out *engine.Sink) {
	var printed []taskLine
	var states []hkLine
	for _, l := range lines {
		end, ended := ends[l.step]
		mayHaveFailed := !ended || end.state == "✗"
		saysMore := l.text != "" && l.text != end.text
		switch {
		case l.kind == hkOutput, l.kind == hkCommand && mayHaveFailed && h.firstTime(l):
			printed = append(printed, taskLine{label: l.step + " –", text: l.text, parallel: true})
		case l.kind == hkEnded && l.text != "", l == end && h.firstTime(l),
			l.kind == hkRunning && saysMore, l.kind == hkRunning && !ended && h.firstTime(l):
			states = append(states, l)
		}
	}
	h.show(printed, out)
	writeHkStates(states, out)
}

func (h *hkSteps) firstTime(l hkLine) bool {
	key := hkKey{l.kind, l.state + l.step}
	if h.shown[key] {
		return false
	}
	if len(h.shown) < maxAnnounced {
		h.shown[hkKey{key.kind, strings.Clone(key.step)}] = true
	}
	return true
}

// writeHkStates names on one line the steps that stand alike.
func writeHkStates(states []hkLine, out *engine.Sink) {
	for _, alike := range scan.GroupInOrder(states, func(l hkLine) string { return l.state + l.text }) {
		steps := scan.Map(alike, func(l hkLine) string { return l.step })
		s := alike[0]
		text := s.state + " " + strings.Join(slices.Compact(steps), ", ")
		if s.text != "" {
			text += " – " + s.text
		}
		if s.state == "✗" {
			out.Alert(text)
		} else {
			out.Put(text)
		}
	}
}
