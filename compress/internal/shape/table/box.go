package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// codeIndent is the indentation from which a box may be part of a program's text.
const codeIndent = 4

// The characters of which boxes are drawn.
const (
	BoxRules   = "─━═"
	boxJoints  = "┬┳╦╤┼╋╬╪╇┴┻╩╧+"
	boxTops    = "┌┏╔╭╒+"
	boxMiddles = "├┣╠╞┡┝+"
	boxBottoms = "└┗╚╰╘+"
	boxEnds    = "┐┓╗╮╕┤┫╣╡┩┥┘┛╝╯╛+"
	boxBars    = "│┃║|"
)

// TakeBox takes the frame and the padding off a table or a panel. It needs the
// box whole, which a diagram with arrows or neighbours is not.
func TakeBox(lines []string, out *engine.Sink) int {
	title, ok := boxBorder(lines[0], boxTops)
	if !ok || scan.IndentOf(lines[0]) >= codeIndent {
		return 0
	}
	var sections [][]string
	var section []string
	for i, text := range lines[1:] {
		if inner, ok := boxInterior(text); ok {
			section = append(section, inner)
			continue
		}
		footer, closes := boxBorder(text, boxBottoms)
		label, divides := boxBorder(text, boxMiddles)
		isBorder := closes || divides && label == ""
		if len(section) == 0 || !isBorder {
			return 0
		}
		sections, section = append(sections, section), nil
		if closes && divides && i+2 < len(lines) { // in ASCII only a further row tells them apart
			_, more := boxInterior(lines[i+2])
			closes = !more
		}
		if !closes {
			continue
		}
		if body := boxBody(sections, boxColumns(lines[0])); body != nil {
			out.Put(slices.Concat(boxCaption(title), body, boxCaption(footer))...)
			if footer == "" && scan.At(lines, i+2) != "" {
				out.Put("") // or the next line would seem to be in the box
			}
		} else {
			out.Pass(lines[:i+2]...)
		}
		return i + 2
	}
	return 0
}

func boxCaption(title string) []string {
	if title == "" {
		return nil
	}
	return []string{"── " + title + " ──"}
}

// boxBorder reports a border that starts with one of corners, and the title in it.
func boxBorder(text, corners string) (title string, ok bool) {
	text = strings.TrimLeft(text, " ")
	if text == "" || text[0] != '+' && text[0] != "┌"[0] {
		return "", false
	}
	inner, ok := between(strings.TrimRight(text, " "), corners, boxEnds)
	if !ok || !scan.HasAnyPrefix(inner, "─", "━", "═", "--", "==") {
		return "", false
	}
	title = strings.Trim(inner, BoxRules+boxJoints+"-=")
	padded := title == "" || text[0] != '+' && title[0] == ' ' && title[len(title)-1] == ' '
	return strings.TrimSpace(title), padded && !strings.ContainsAny(title, BoxRules)
}

func boxInterior(text string) (inner string, ok bool) {
	return between(strings.Trim(text, " "), boxBars, boxBars)
}

// between returns text without its first and last character, if they are among those given.
func between(text, firsts, lasts string) (inner string, ok bool) {
	first, from := utf8.DecodeRuneInString(text)
	last, to := utf8.DecodeLastRuneInString(text)
	if from+to > len(text) || !strings.ContainsRune(firsts, first) || !strings.ContainsRune(lasts, last) {
		return "", false
	}
	return text[from : len(text)-to], true
}

func boxColumns(top string) int {
	inner, _ := between(strings.Trim(top, " "), boxTops, boxEnds)
	return len(splitAtAny(inner, boxJoints))
}

func splitAtAny(text, separators string) (parts []string) {
	from := 0
	for i, r := range text {
		if strings.ContainsRune(separators, r) {
			parts, from = append(parts, text[from:i]), i+utf8.RuneLen(r)
		}
	}
	return append(parts, text[from:])
}

// boxBody returns the lines inside a box, or nil if its cells cannot be told apart.
func boxBody(sections [][]string, columns int) (body []string) {
	// Dividers matter where a row may fill several lines.
	tall := slices.ContainsFunc(sections, func(s []string) bool { return len(s) > 1 })
	divided := columns == 1 || len(sections) > 2 && tall
	for i, section := range sections {
		if i > 0 && divided {
			body = append(body, "---")
		}
		for _, inner := range section {
			if columns == 1 {
				body = append(body, strings.TrimRight(strings.TrimPrefix(inner, " "), " "))
				continue
			}
			cells := splitAtAny(inner, boxBars)
			if len(cells) != columns {
				return nil
			}
			body = append(body, boxRow(cells))
		}
	}
	return body
}

func boxRow(cells []string) string {
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, " ")
		// Names in the first column may be indented to show a hierarchy.
		if i == 0 && cells[i] != "" && !scan.IsDigit(cells[i][0]) {
			cells[i] = strings.TrimRight(strings.TrimPrefix(cell, " "), " ")
		}
	}
	return strings.TrimRight(strings.Join(cells, " | "), " ")
}
