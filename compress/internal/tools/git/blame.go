package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A blame heads each run of lines with its commit, whose facts it says once.
type blame struct{ said memo }

func startBlame(engine.Call) engine.Compressor { return blame{memo{}} }

func blameMachine(c engine.Call) bool {
	return c.HasFlag("-p", "--line-porcelain", "--incremental", "-c")
}

func (b blame) Fold(lines []string, out *engine.Sink) {
	var last blameLine
	for _, text := range lines {
		l, ok := parseBlame(text)
		if !ok {
			out.Pass(text)
			last = blameLine{}
			continue
		}
		if l.id != last.id || l.facts != last.facts {
			heading := l.id
			if facts := strings.Join(strings.Fields(l.facts), " "); facts != "" && b.said.isNews(l.id, facts) {
				heading += " " + facts + ")"
			}
			out.Quote(heading)
		}
		out.Quote(l.number + ":" + l.code)
		last = l
	}
}

type blameLine struct{ id, facts, number, code string }

// parseBlame reads "ID [FILE] (AUTHOR DATE NUMBER) CODE". The facts run up to
// the number, so they lack their closing bracket.
func parseBlame(text string) (l blameLine, ok bool) {
	marks := len(text) - len(strings.TrimLeft(text, "^?*"))
	end := marks + scan.LeadingHex(text[marks:])
	if end-marks < 6 || !strings.HasPrefix(text[end:], " ") {
		return l, false
	}
	l.id = text[:end]
	// An author's name may hold brackets too, but not after a date.
	for at := end; ; at++ {
		i := strings.Index(text[at:], ") ")
		if i < 0 {
			return l, false
		}
		at += i
		before := strings.TrimRight(text[end:at], "0123456789")
		l.facts, l.number, l.code = strings.TrimSpace(before), text[end+len(before):at], text[at+2:]
		dated := strings.Contains(l.facts, "(") && scan.IsDigit(l.facts[len(l.facts)-1])
		if l.number != "" && strings.HasSuffix(before, " ") {
			return l, dated || l.facts == ""
		}
	}
}
