package github

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// Below a finding, a review bot may say it again as a prompt for an AI agent, and say its proposed
// change again as a suggestion to commit. A review may end with a digest of all its prompts, of
// which some belong to comments that are not in the output.

// maxPrompts bounds the prompts that are remembered of one output.
const maxPrompts = 1024

var (
	// promptPlace matches how a prompt begins: "In `@cart.go` around lines 3 - 9, ".
	promptPlace = scan.Lazy("^In `?@?([^`\\s]+)`? ((?:around|at) lines? \\d+(?: ?- ?\\d+)?), ")
	// digestItem matches how a prompt in a digest begins: "- Around line 3-9: ".
	digestItem = scan.Lazy(`^- (?:Around line|Line) [\d-]+: `)
)

// A promptSet holds the words of the prompts whose findings are shown.
type promptSet map[string]bool

// restatement measures a collapsed section that says again what is shown, and returns what stands for it.
func (m *markupStripper) restatement(lines []string) (text string, n int) {
	title, n := collapsedSection(lines)
	if n == 0 {
		return "", 0
	}
	name := strings.ToLower(title)
	content := fencedContent(lines[:n])
	switch {
	case len(content) == 0:
	case strings.HasSuffix(name, "committable suggestion") && m.showedDiff:
		m.showedDiff = false
		return "[section cut: " + title + "]", n
	case strings.HasSuffix(name, "prompt for ai agents") && m.showedFinding:
		return m.cutPrompt(title, content, n)
	case strings.HasSuffix(name, "prompt for all review comments with ai agents"):
		return m.cutDigest(title, content, n)
	}
	return "", 0
}

// cutPrompt keeps a prompt's place, since the finding above it may name none.
func (m *markupStripper) cutPrompt(title string, content []string, n int) (string, int) {
	at := slices.IndexFunc(content, scan.StartsWith("In "))
	if at < 0 {
		return "", 0
	}
	prompt := oneLine(content[at:])
	place := promptPlace.Groups(prompt)
	if place == nil {
		return "", 0
	}
	if len(m.prompts) < maxPrompts {
		m.prompts[prompt[len(place[0]):]] = true
	}
	m.showedFinding, m.showedDiff = false, false
	return "[section cut: " + title + ", on " + place[1] + " " + place[2] + "]", n
}

// cutDigest keeps the prompts whose findings are not shown, under their headings.
func (m *markupStripper) cutDigest(title string, content []string, n int) (string, int) {
	var kept []string
	var group, file string // the headings that have yet to be written
	cut := 0
	for len(content) > 0 {
		text, size := content[0], 1
		switch {
		case isDigestGroup(text):
			group = text
		case isDigestFile(text):
			file = text
		case digestItem.Matches(text):
			size += scan.RunLength(content[1:], continuesDigestItem)
			if m.prompts[digestItem.Get().ReplaceAllString(oneLine(content[:size]), "")] {
				cut++
				break
			}
			kept = slices.Concat(kept, []string{group, file}, content[:size])
			group, file = "", ""
		case text != "---":
			kept = append(kept, text)
		}
		content = content[size:]
	}
	if cut == 0 {
		return "", 0
	}
	if !slices.ContainsFunc(kept, digestItem.Matches) {
		return "[section cut: " + title + "]", n
	}
	kept = slices.DeleteFunc(kept, scan.IsBlank)
	note := "[prompts cut where this output shows their findings]"
	return strings.Join(slices.Concat([]string{title, note, "```"}, kept, []string{"```"}), "\n"), n
}

func isDigestGroup(text string) bool {
	return strings.HasSuffix(text, " comments:") && len(strings.Fields(text)) <= 3 && text[0] != '-'
}

func isDigestFile(text string) bool {
	return scan.HasEnds(text, "In ", ":") && strings.Count(text, " ") == 1
}

func continuesDigestItem(text string) bool {
	return text != "" && !isDigestFile(text) && !digestItem.Matches(text)
}

// fencedContent returns the lines between a section's first and last fence, without the marks of a quote.
func fencedContent(section []string) []string {
	lines := scan.Map(section, unquoted)
	isFence := scan.StartsWith("```")
	first := slices.IndexFunc(lines, isFence)
	last := scan.Trailing(lines, len(lines), func(text string) bool { return !isFence(text) }) - 1
	if first < 0 || last <= first {
		return nil
	}
	return lines[first+1 : last]
}

// oneLine undoes the wrapping of lines.
func oneLine(lines []string) string {
	return strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
}
