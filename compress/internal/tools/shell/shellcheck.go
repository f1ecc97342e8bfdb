package shell

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// ruleID is the length of a rule's name without its severity.
const ruleID = len("SC2086")

// A shellcheck puts a place and its line of source together, and says each rule's
// advice once.
type shellcheck struct {
	advice map[string]string // the latest wording of each rule
}

func startShellcheck(engine.Call) engine.Compressor { return &shellcheck{advice: map[string]string{}} }

func shellcheckMachine(c engine.Call) bool {
	format := c.FlagValue("-f", "--format")
	return c.HasFlag("-f", "--format") && format != "tty" && format != "gcc"
}

func isShellcheckLine(text string) bool {
	_, _, ok := splitShellcheckFinding(text)
	return ok
}

func (s *shellcheck) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, s.takeLine, s.takeLink, diag.Take(parseShellcheckGCC))
}

// splitShellcheckFinding parses "   ^--^ SC2086 (info): advice".
func splitShellcheckFinding(text string) (rule, advice string, ok bool) {
	marked := scan.Unindent(text)
	if !strings.HasPrefix(marked, "^-") {
		return "", "", false
	}
	rule, advice, ok = strings.Cut(strings.TrimLeft(marked, "^- "), ": ")
	isRule := len(rule) >= ruleID && len(rule) <= 20 && strings.HasPrefix(rule, "SC") && scan.IsNumber(rule[2:ruleID])
	return rule, advice, ok && isRule
}

func (s *shellcheck) takeLine(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "In ") || !isShellcheckLine(scan.At(lines, 2)) {
		return 0
	}
	file, number, _ := strings.Cut(strings.TrimSuffix(lines[0][len("In "):], ":"), " line ")
	if !scan.IsNumber(number) {
		return 0
	}
	out.Alert(file + ":" + number + ": " + strings.TrimSpace(lines[1]))
	n := 2
	for ; n < len(lines); n++ {
		rule, advice, ok := splitShellcheckFinding(lines[n])
		if !ok {
			break
		}
		if s.advice[rule[:ruleID]] == advice {
			advice = "as above"
		} else {
			s.advice[rule[:ruleID]] = advice
		}
		out.Alert(" column " + strconv.Itoa(scan.IndentOf(lines[n])+1) + ": " + rule + ": " + advice)
	}
	n += scan.RunLength(lines[n:], scan.IsBlank)
	if n+2 < len(lines) && strings.TrimSpace(lines[n]) == "Did you mean:" && lines[n+2] == "" {
		out.Put(" Did you mean: " + strings.TrimSpace(lines[n+1]))
		n += 2 + scan.RunLength(lines[n+2:], scan.IsBlank)
	}
	return n
}

// takeLink drops the clipped copy of the advice from behind a rule's link.
func (s *shellcheck) takeLink(lines []string, out *engine.Sink) int {
	const wiki = "  https://www.shellcheck.net/wiki/"
	if !strings.HasPrefix(lines[0], wiki) {
		return 0
	}
	link, _, _ := strings.Cut(lines[0], " -- ")
	if _, shown := s.advice[strings.TrimPrefix(link, wiki)]; !shown {
		return 0
	}
	out.Put(link)
	return 1
}

func parseShellcheckGCC(lines []string) (diag.Diagnostic, int) {
	if !strings.HasSuffix(lines[0], "]") || !strings.Contains(lines[0], " [SC") {
		return diag.Diagnostic{}, 0
	}
	d, ok := diag.Split(lines[0])
	if !ok {
		return d, 0
	}
	d.Minor = !strings.HasPrefix(d.Message, "error: ")
	return d, 1
}
