package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func startRemote(c engine.Call) engine.Compressor {
	takers := []engine.Taker{takeProgress, takeRemoteMessage, takeRefUpdate}
	return engine.Records(append(takers, changeTakers()...)...)(c)
}

// finishedMeter matches a meter that has reached its end, in any language. One
// that has not stays, since it says where a transfer stopped.
var finishedMeter = scan.Lazy(`^(?:[\pL' ]+: 100% \(\d+/\d+\)(?:, [\d.]+ \pL+ \| [\d.]+ \pL+/s)?,` +
	` (?:\pL+|completed with \d+ local objects?)\.` +
	`|Enumerating objects: \d+, done\.|Delta compression using up to \d+ threads\.?` +
	`|Total \d+ \(delta \d+\), \pL+ \d+ \(delta \d+\)(?:, [\pL -]+ \d+(?: \(\pL+ \d+\))?)?)$`)

func takeProgress(lines []string, _ *engine.Sink) int {
	text := strings.TrimRight(strings.TrimPrefix(lines[0], "remote: "), " ")
	likely := strings.Contains(text, ": 100% (") || scan.HasAnyPrefix(text, "Enumerating ", "Delta ", "Total ")
	if likely && finishedMeter.Matches(text) && !scan.ReadsLikeError(text) {
		return 1
	}
	return 0
}

// takeRemoteMessage keeps all that the server said, without git's padding.
func takeRemoteMessage(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "remote:") {
		return 0
	}
	text := strings.TrimRight(lines[0], " ")
	if text == "remote:" {
		return 1
	}
	link, remote := strings.CutPrefix(scan.At(lines, 1), "remote: ")
	link = strings.TrimSpace(link)
	if remote && strings.HasSuffix(text, ":") && scan.HasAnyPrefix(link, "https://", "http://") {
		// The link names the branch and the host again.
		rest, invites := strings.CutPrefix(text, "remote: Create a pull request for '")
		if branch, _, _ := strings.Cut(rest, "' on "); invites && strings.HasSuffix(link, "/"+branch) {
			text = "remote: Create a pull request:"
		}
		out.Put(text + " " + link)
		return 2
	}
	out.Put(text)
	return 1
}

// A refUpdate is a line of the table that push and fetch print.
type refUpdate struct{ what, refs, reason string }

func parseRefUpdate(text string) (u refUpdate, ok bool) {
	if len(text) < 4 || text[0] != ' ' || text[2] != ' ' || strings.IndexByte(" +-*!=t", text[1]) < 0 {
		return u, false
	}
	left, right, ok := strings.Cut(text, " -> ")
	left = strings.TrimRight(left, " ")
	at := strings.LastIndexByte(left, ' ')
	if !ok || at < 3 {
		return u, false
	}
	summary, from := strings.TrimSpace(left[3:at]), left[at+1:]
	isRange := scan.LeadingHex(summary) >= 7 && strings.Contains(summary, "..")
	if !isRange && summary != "branch" && summary != "tag" && !scan.HasEnds(summary, "[", "]") {
		return u, false
	}
	to, reason, _ := strings.Cut(right, " ")
	u = refUpdate{strings.TrimLeft(text[1:3], " ") + summary, from + " -> " + to, strings.TrimSpace(reason)}
	// The same name on both sides is said once.
	sameName := to == from || to == "origin/"+from || from == "(none)"
	if sameName && text[1] != '!' {
		u.refs = to
	}
	return u, true
}

func takeRefUpdate(lines []string, out *engine.Sink) int {
	u, ok := parseRefUpdate(lines[0])
	if !ok {
		return 0
	}
	text := strings.TrimRight(u.what+" "+u.refs+" "+u.reason, " ")
	if strings.HasPrefix(text, "!") {
		out.Alert(text)
	} else {
		out.Put(text)
	}
	return 1
}
