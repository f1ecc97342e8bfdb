package scan

import (
	"slices"
	"strings"
	"sync"
)

// valueReach is how many lines below the words of a comparison its values may stand.
const valueReach = 30

// comparisonWords introduce the values of a failed comparison.
var comparisonWords = []string{
	"actual", "assert", "assertion", "assertionerror", "but was", "expect", "expected", "got", "left:", "mismatch",
	"not equal", "obtained", "received", "right:", "want", "wanted",
}

var comparisonIndex = sync.OnceValue(func() *wordIndex { return newWordIndex(comparisonWords) })

// indexComparison returns where the first word of a comparison is in text, or -1.
func indexComparison(text string) int {
	index := comparisonIndex()
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == escape:
			i += max(escapeLength(text[i:])-1, 0)
		case IsLetter(text[i]):
			n := leading(text[i:], IsLetter)
			if n > 1 && startsWithWord(text[i:], *index.slot(text[i:])) {
				return i
			}
			i += n - 1
		}
	}
	return -1
}

// A comparison follows the lines of an output, to tell which hold the values of a failure.
type comparison struct {
	reach   int  // how many more lines may belong to the latest comparison
	inBlock bool // a label such as "got:" stood alone, so whole lines are its value
}

// valueStart returns where a value may start in the next line, or -1.
func (c *comparison) valueStart(text string) int {
	at := indexComparison(text)
	if at >= 0 {
		isLabel := strings.HasSuffix(strings.TrimSpace(text), ":")
		*c = comparison{reach: valueReach, inBlock: isLabel}
		return at
	}
	if c.reach == 0 {
		return -1
	}
	c.reach--
	c.inBlock = c.inBlock && !IsBlank(text)
	// pytest sets an E before each line of a failure.
	body := Unindent(strings.TrimPrefix(text, "E "))
	if c.inBlock || HasAnyPrefix(body, "-", "+") {
		return 0
	}
	return -1
}

// withValueColours returns a line with only those colour codes that may be part
// of the value that starts at from.
func withValueColours(text string, from int) string {
	if !strings.Contains(text, "\x1b[") {
		return StripEscapes(text)
	}
	if !strings.Contains(text[:from], "\x1b[") && !isPaintedByJest(text[from:]) {
		return text
	}
	// The tool paints this line itself, so only a code between quotes is data.
	opens := strings.IndexAny(text[from:], `"'`) + from
	if opens < from {
		return StripEscapes(text)
	}
	closes := strings.LastIndexByte(text, text[opens])
	quoted := text[opens:closes]
	// Jest marks a difference in reverse video, and Pygments ends each token in its own way.
	unmarked := strings.NewReplacer("\x1b[7m", "", "\x1b[27m", "").Replace(quoted)
	if strings.Contains(text, "\x1b[39;49;00m") || !isColouredInQuotes(unmarked) {
		return StripEscapes(text)
	}
	return StripEscapes(text[:opens]) + unmarked + StripEscapes(text[closes:])
}

// isColouredInQuotes reports a code inside a pair of the quotes with which text starts.
func isColouredInQuotes(text string) bool {
	if text == "" {
		return false
	}
	for i, part := range strings.Split(text[1:], text[:1]) {
		if i%2 == 0 && strings.Contains(part, "\x1b[") {
			return true
		}
	}
	return false
}

// isPaintedByJest reports the green and red in which Jest and its like show a JavaScript value.
func isPaintedByJest(text string) bool {
	label, value, _ := strings.Cut(text, "\x1b[")
	colours := map[string]string{"Expected": "32m", "Received": "31m"}
	word := label[:leading(label, IsLetter)]
	value, painted := strings.CutPrefix(value, colours[word])
	if colours[word] == "" || !painted || !strings.HasSuffix(strings.TrimSpace(value), "\x1b[39m") {
		return false
	}
	// A string would stand in quotes.
	return slices.Contains([]string{"", "true", "false", "null", "undefined", "NaN"}, value[:leading(value, IsLetter)])
}
