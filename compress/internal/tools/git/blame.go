package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A blame heads each run of lines with its commit.
type blame struct{ alone bool }

func startBlame(c engine.Call) engine.Compressor { return blame{alone: c.Alone} }

func blameMachine(c engine.Call) bool {
	return c.HasFlag("-p", "--line-porcelain", "--incremental", "-c")
}

func (b blame) Fold(lines []string, out *engine.Sink) { engine.FoldRecords(lines, out, b.take) }

func (b blame) take(lines []string, out *engine.Sink) int {
	blamed := scan.ParseRun(lines, parseBlame)
	for i, l := range blamed {
		if i == 0 || l.id != blamed[i-1].id || l.facts != blamed[i-1].facts {
			out.Begin(&engine.Record{}, l.heading())
		}
		out.Quote(l.number + ":" + l.code)
	}
	moreMayFollow := !b.alone || len(blamed) < len(lines)
	if len(blamed) > 0 && moreMayFollow {
		out.Within(nil)
		out.Quote("")
	}
	return len(blamed)
}

type blameLine struct{ id, facts, number, code string }

func (l blameLine) heading() string {
	if l.facts == "" {
		return l.id
	}
	return l.id + " " + strings.Join(strings.Fields(l.facts), " ") + ")"
}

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
