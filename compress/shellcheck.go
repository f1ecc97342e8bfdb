package compress

import (
	"strconv"
	"strings"
)

// shellcheck puts a place and its line of source together, and says each rule's
// advice once.
type shellcheck struct {
	advice map[string]string // the latest wording of each rule
}

func startShellcheck(call) compressor { return &shellcheck{advice: map[string]string{}} }

func shellcheckMachine(c call) bool {
	format := c.flagValue("-f", "--format")
	return c.hasFlag("-f", "--format") && format != "tty" && format != "gcc"
}

func isShellcheckLine(text string) bool {
	_, _, ok := splitShellcheckFinding(text)
	return ok
}

func (s *shellcheck) fold(lines []string, out *sink) {
	foldRecords(lines, out, s.takeLine, s.takeLink, takeDiagnostics(parseShellcheckGCC))
}

// splitShellcheckFinding parses "   ^--^ SC2086 (info): advice".
func splitShellcheckFinding(text string) (rule, advice string, ok bool) {
	marked := text[indentOf(text):]
	if !strings.HasPrefix(marked, "^-") {
		return "", "", false
	}
	rule, advice, ok = strings.Cut(strings.TrimLeft(marked, "^- "), ": ")
	return rule, advice, ok && len(rule) >= 6 && len(rule) <= 20 && strings.HasPrefix(rule, "SC") && isNumber(rule[2:6])
}

func (s *shellcheck) takeLine(lines []string, out *sink) int {
	if len(lines) < 3 || !strings.HasPrefix(lines[0], "In ") || !isShellcheckLine(lines[2]) {
		return 0
	}
	file, number, _ := strings.Cut(strings.TrimSuffix(lines[0][len("In "):], ":"), " line ")
	if !isNumber(number) {
		return 0
	}
	out.alert(file + ":" + number + ": " + strings.TrimSpace(lines[1]))
	n := 2
	for ; n < len(lines); n++ {
		rule, advice, ok := splitShellcheckFinding(lines[n])
		if !ok {
			break
		}
		if s.advice[rule[:6]] == advice {
			advice = "as above"
		} else {
			s.advice[rule[:6]] = advice
		}
		out.alert(" column " + strconv.Itoa(indentOf(lines[n])+1) + ": " + rule + ": " + advice)
	}
	n += runLength(lines[n:], isBlank)
	if n+2 < len(lines) && strings.TrimSpace(lines[n]) == "Did you mean:" && lines[n+2] == "" {
		out.put(" Did you mean: " + strings.TrimSpace(lines[n+1]))
		n += 2 + runLength(lines[n+2:], isBlank)
	}
	return n
}

// takeLink drops the clipped copy of the advice from behind a rule's link.
func (s *shellcheck) takeLink(lines []string, out *sink) int {
	const wiki = "  https://www.shellcheck.net/wiki/"
	if !strings.HasPrefix(lines[0], wiki) {
		return 0
	}
	link, _, _ := strings.Cut(lines[0], " -- ")
	if _, shown := s.advice[strings.TrimPrefix(link, wiki)]; !shown {
		return 0
	}
	out.put(link)
	return 1
}

func parseShellcheckGCC(lines []string) (diagnostic, int) {
	if !strings.HasSuffix(lines[0], "]") || !strings.Contains(lines[0], " [SC") {
		return diagnostic{}, 0
	}
	d, ok := splitDiagnostic(lines[0])
	if !ok {
		return d, 0
	}
	d.minor = !strings.HasPrefix(d.message, "error: ")
	return d, 1
}
