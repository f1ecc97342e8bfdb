package shell

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// ruleID is the length of a rule's name without its severity.
const ruleID = len("SC2086")

// A shellcheck turns the carets under a line of source into places.
type shellcheck struct {
	diag.Report
	rules tally.NameSet // whose advice was met
}

func startShellcheck(engine.Call) engine.Compressor { return &shellcheck{rules: tally.NameSet{}} }

func shellcheckMachine(c engine.Call) bool {
	format := c.FlagValue("-f", "--format")
	return c.HasFlag("-f", "--format") && format != "tty" && format != "gcc"
}

func isShellcheckLine(text string) bool {
	_, _, ok := splitShellcheckFinding(text)
	return ok
}

func (s *shellcheck) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, s.takeLines, s.takeLink, s.Take(parseShellcheckGCC))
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

func (s *shellcheck) takeLines(lines []string, out *engine.Sink) (taken int) {
	var found []diag.Diagnostic
	for taken < len(lines) {
		inLine, n := s.parseLine(lines[taken:])
		if n == 0 {
			break
		}
		for _, d := range inLine {
			d.From = lines[taken : taken+n]
			found = append(found, d)
		}
		taken += n
	}
	if taken > 0 {
		s.Write(found, out, diag.Write)
	}
	return taken
}

// parseLine reads the findings in one line of source. That line and the
// suggestion for it follow the last of them.
func (s *shellcheck) parseLine(lines []string) (found []diag.Diagnostic, n int) {
	if !strings.HasPrefix(lines[0], "In ") || !isShellcheckLine(scan.At(lines, 2)) {
		return nil, 0
	}
	file, number, _ := strings.Cut(strings.TrimSuffix(lines[0][len("In "):], ":"), " line ")
	if file == "" || !scan.IsNumber(number) {
		return nil, 0
	}
	for n = 2; isShellcheckLine(scan.At(lines, n)); n++ {
		rule, advice, _ := splitShellcheckFinding(lines[n])
		s.rules.Add(rule[:ruleID])
		found = append(found, diag.Diagnostic{
			File:    file,
			Place:   number + ":" + strconv.Itoa(scan.IndentOf(lines[n])+1),
			Message: rule + ": " + advice,
			Minor:   !strings.HasSuffix(rule, "(error)"),
		})
	}
	last := &found[len(found)-1]
	last.Excerpt = []string{lines[1]}
	n += scan.RunLength(lines[n:], scan.IsBlank)
	if n+2 < len(lines) && strings.TrimSpace(lines[n]) == "Did you mean:" && lines[n+2] == "" {
		last.Sequel = []string{"Did you mean:", lines[n+1]}
		n += 2 + scan.RunLength(lines[n+2:], scan.IsBlank)
	}
	return found, n
}

// takeLink drops the clipped copy of the advice from behind a rule's link.
func (s *shellcheck) takeLink(lines []string, out *engine.Sink) int {
	const wiki = "  https://www.shellcheck.net/wiki/"
	if !strings.HasPrefix(lines[0], wiki) {
		return 0
	}
	link, _, _ := strings.Cut(lines[0], " -- ")
	if !s.rules[strings.TrimPrefix(link, wiki)] {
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
