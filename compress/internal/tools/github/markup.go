package github

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	markupCut = "bytes of markup and bot boilerplate"
	// minMarkupCut is the least markup, in bytes, for which a body is reworded.
	minMarkupCut = 32
	// maxMarkupBlock bounds the search for the end of a block, in lines.
	maxMarkupBlock = 200
)

// botChores are the titles of collapsed sections in which review bots describe
// themselves or retell the change. Findings and suggested fixes are not among them.
var botChores = []string{
	"walkthrough", "share", "tips", "passed checks", "run configuration", "files selected", "files skipped",
	"files with no reviewable", "autofix", "finishing touches", "analysis chain", "learnings used", "context used",
	"commands and options", "sequence diagram",
}

// A markupStripper turns the Markdown and HTML of GitHub's comments into the
// words that they show. Code is left exactly as it is.
type markupStripper struct {
	fence string // what ends the open code block
	// generated says that the text has the hidden markers by which a bot finds
	// its own comment again. Only then is any visible section left out.
	generated bool

	prompts promptSet // shared by all the comments of an output
	// What stands above, since the last prompt for an agent.
	showedFinding, showedDiff bool
}

// stripCommentMarkup returns one comment's body without its markup. A body that
// has next to none is returned as it was written.
func stripCommentMarkup(body string, prompts promptSet) string {
	lines := strings.Split(strings.ReplaceAll(body, "\r\n", "\n"), "\n")
	m := markupStripper{generated: slices.ContainsFunc(lines, isHiddenMarker), prompts: prompts}
	plain := strings.Trim(strings.Join(m.strip(lines), "\n"), "\n")
	if len(body)-len(plain) < minMarkupCut {
		return body
	}
	return plain
}

// isHiddenMarker tells a bot's <!-- marker --> from a template's advice to an author.
func isHiddenMarker(text string) bool {
	inner, opens := strings.CutPrefix(strings.TrimSpace(text), "<!--")
	inner, closes := strings.CutSuffix(inner, "-->")
	return opens && closes && (len(strings.Fields(inner)) == 1 || strings.Contains(inner, "generated"))
}

func (m *markupStripper) strip(lines []string) (kept []string) {
	for len(lines) > 0 {
		text, n := lines[0], 1
		content := unquoted(text)
		switch {
		case m.fence != "":
			if strings.HasPrefix(content, m.fence) && strings.Trim(content, m.fence[:1]) == "" {
				m.fence = ""
			}
			kept = append(kept, text)
		case content == "":
			if len(kept) == 0 || unquoted(kept[len(kept)-1]) != "" {
				kept = append(kept, text)
			}
		default:
			text, n = m.block(lines)
			if text != "" {
				kept = append(kept, text)
			}
		}
		lines = lines[n:]
	}
	return kept
}

// block returns what stands for the first n lines, which may be nothing.
func (m *markupStripper) block(lines []string) (text string, n int) {
	text = lines[0]
	content := unquoted(text)
	if m.generated {
		if shown, n := m.botSection(lines); n > 0 {
			return shown, n
		}
	}
	if strings.HasPrefix(content, "**") { // a finding's title
		m.showedFinding, m.showedDiff = true, false
	}
	m.showedDiff = m.showedDiff || content == "```diff"
	switch {
	case scan.HasAnyPrefix(content, "```", "~~~"):
		if info := strings.TrimLeft(content, content[:1]); !strings.Contains(info, "`") {
			m.fence = content[:len(content)-len(info)]
		}
		return text, 1
	case scan.HasAnyPrefix(text, "    ", "\t") && !m.generated: // indented code
		return text, 1
	case strings.HasPrefix(content, "<!--") && !strings.Contains(content, "-->"):
		n = linesThrough(lines, func(text string) bool { return strings.Contains(text, "-->") })
		hidden := strings.Join(lines[:n], "\n")
		if strings.HasSuffix(strings.TrimSpace(hidden), "-->") && !namesPlace.Matches(hidden) {
			return "", n
		}
		return text, 1
	case isShareLink(content):
		return "", 1
	}
	if plain := stripInlineMarkup(text); plain != text {
		text = strings.TrimRight(plain, " ")
		if unquoted(text) == "" {
			return "", 1
		}
	}
	return unpadTableRow(text), 1
}

// botSection returns what stands for a section that tells nothing new, in the quote that holds it.
func (m *markupStripper) botSection(lines []string) (text string, n int) {
	text, n = botChore(lines)
	if n == 0 {
		text, n = m.restatement(lines)
	}
	if text == "" {
		return "", n
	}
	margin, _, _ := strings.Cut(lines[0], unquoted(lines[0]))
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin), n
}

// namesPlace matches a file and line, which some bots give only in a hidden comment.
var namesPlace = scan.Lazy(`\w\.\w+(?:#L|:)\d`)

// botChore measures a section that holds no finding. A collapsed one leaves its title.
func botChore(lines []string) (title string, n int) {
	content := unquoted(lines[0])
	switch {
	case content == "```mermaid", content == "```ascii":
		if n := linesThrough(lines, func(text string) bool { return unquoted(text) == "```" }); n > 0 {
			return "[drawing cut]", n
		}
	case isHiddenMarker(content):
		name := strings.ToLower(strings.Trim(content, "<!-> "))
		region := strings.TrimSuffix(strings.TrimSuffix(name, "start"), "begin")
		if region != name && scan.HasAnySuffix(strings.TrimRight(region, "_-:"), "tips", "footer", "footnote") {
			ends := func(text string) bool { return strings.Contains(strings.ToLower(text), region+"end") }
			return "", linesThrough(lines, ends)
		}
	case strings.HasPrefix(content, "<details"):
		return collapsedChore(lines)
	}
	return "", 0
}

// collapsedSection measures the <details> element that starts the lines, if one does.
func collapsedSection(lines []string) (title string, n int) {
	if !strings.HasPrefix(unquoted(lines[0]), "<details") {
		return "", 0
	}
	_, title, _ = strings.Cut(strings.Join(lines[:min(2, len(lines))], ""), "<summary>")
	title, _, _ = strings.Cut(title, "</summary>")
	depth := 0
	return strings.TrimSpace(stripInlineMarkup(title)), linesThrough(lines, func(text string) bool {
		depth += strings.Count(text, "<details") - strings.Count(text, "</details>")
		return depth <= 0
	})
}

func collapsedChore(lines []string) (title string, n int) {
	title, n = collapsedSection(lines)
	// The icon before the words and a count after them are not part of the name.
	name, _, _ := strings.Cut(strings.ToLower(title), " (")
	name = strings.TrimLeftFunc(name, isNoLetter)
	isNamed := func(chore string) bool {
		return name == chore || strings.Contains(chore, " ") && strings.Contains(name, chore)
	}
	if strings.ContainsAny(name, "./") || !slices.ContainsFunc(botChores, isNamed) {
		return "", 0
	}
	return "[section cut: " + title + "]", n
}

// linesThrough counts the lines up to and with the first that ends a block, or returns 0.
func linesThrough(lines []string, ends func(string) bool) int {
	return slices.IndexFunc(lines[:min(len(lines), maxMarkupBlock)], ends) + 1
}

// unquoted returns a line without its indentation and the marks of a block quote.
func unquoted(text string) string { return strings.TrimRight(strings.TrimLeft(text, "> \t"), " \t") }

// isShareLink reports a list item that is only a link for posting to a social network.
func isShareLink(content string) bool {
	_, link, _ := strings.Cut(content, "](http")
	path, _, hasQuery := strings.Cut(link, "?")
	onlyLink := scan.HasAnyPrefix(content, "- [", "* [") && strings.HasSuffix(link, ")") && !strings.Contains(link, " ")
	return hasQuery && onlyLink && scan.HasAnySuffix(path,
		"/intent/tweet", "/intent/post", "/share", "/sharer.php", "reddit.com/submit", "/share-offsite/")
}

func unpadTableRow(text string) string {
	if !scan.HasEnds(text, "|", "|") || strings.Contains(text, "`") {
		return text
	}
	if strings.Trim(text, "|-: ") == "" && strings.Contains(text, "--") {
		return strings.Repeat("|-", strings.Count(text, "|")-1) + "|"
	}
	return strings.Join(strings.Fields(text), " ")
}
