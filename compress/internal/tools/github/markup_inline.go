package github

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// maxInlineMarkup bounds the search for the end of a tag or link, in bytes.
// Buttons carry a whole prompt in their address.
const maxInlineMarkup = 32 << 10

// stripInlineMarkup removes a line's badges, hidden comments, tags of layout and
// tracking parameters. Other tags stay, since they may be code such as Vec<T>.
func stripInlineMarkup(text string) string {
	// In prose, a tag may be what the sentence is about.
	isLayout := strings.HasPrefix(strings.TrimLeft(text, "> \t"), "<")
	var b strings.Builder
	for misses := 0; misses < maxMarkupBlock; {
		i := strings.IndexAny(text, "`<[!?")
		if i < 0 {
			break
		}
		b.WriteString(text[:i])
		text = text[i:]
		shown, n := inlineMarkup(text[:min(len(text), maxInlineMarkup)], isLayout)
		if n == 0 {
			shown, n = text[:1], 1
			misses++
		}
		b.WriteString(shown)
		text = text[n:]
	}
	return b.String() + text
}

// inlineMarkup returns what stands for the first n bytes of s; n is 0 if they are no markup.
func inlineMarkup(s string, isLayout bool) (shown string, n int) {
	switch {
	case s[0] == '`':
		ticks := len(s) - len(strings.TrimLeft(s, "`"))
		n = ticks + len(through(s[ticks:], s[:ticks]))
		return s[:n], n
	case strings.HasPrefix(s, "<!--"):
		if comment := through(s, "-->"); !namesPlace.Matches(comment) {
			return "", len(comment)
		}
	case scan.HasAnyPrefix(s, "![", "[!["):
		return markdownBadge(s)
	case strings.HasPrefix(s, "<a "):
		return htmlBadge(through(s, "</a>"))
	case strings.HasPrefix(s, "<img "):
		return htmlBadge(through(s, ">"))
	case strings.HasPrefix(s, "?utm_"):
		n = strings.IndexAny(s, `)" #`)
		if n > 0 && strings.Count(s[:n], "&") == strings.Count(s[:n], "&utm_") {
			return "", n
		}
	case s[0] == '<' && isLayout:
		return layoutTag(through(s, ">"))
	}
	return "", 0
}

// through returns s up to and with the first end, or "".
func through(s, end string) string {
	if i := strings.Index(s, end); i >= 0 {
		return s[:i+len(end)]
	}
	return ""
}

func layoutTag(tag string) (shown string, n int) {
	name, _, _ := strings.Cut(strings.Trim(tag, "</>"), " ")
	closes := strings.HasPrefix(tag, "</")
	switch name {
	case "details", "summary", "blockquote", "sub", "sup", "b", "i", "em", "strong", "ul":
	case "p", "div", "br":
		if closes || name == "br" {
			shown = " "
		}
	case "code":
		shown = "`"
	case "h1", "h2", "h3", "h4", "li":
		switch {
		case closes:
			shown = " "
		case name == "li":
			shown = "- "
		default:
			shown = "### "
		}
	default:
		return "", 0
	}
	return shown, len(tag)
}

// markdownBadge reads ![alt](image) and [![alt](image)](link).
func markdownBadge(s string) (shown string, n int) {
	image := through(s, ")")
	alt, source, ok := strings.Cut(strings.TrimLeft(image, "[!"), "](")
	if !ok || !isBadgeImage(source) {
		return "", 0
	}
	if s[0] == '!' {
		return badgeText(alt, source, ""), len(image)
	}
	link := through(s[len(image):], ")")
	if !strings.HasPrefix(link, "](") {
		return "", 0
	}
	return badgeText(alt, source, link[2:len(link)-1]), len(image) + len(link)
}

// htmlBadge reads an image, or a link that holds nothing but one.
func htmlBadge(element string) (shown string, n int) {
	_, image, ok := strings.Cut(element, "<img ")
	if !ok || hasWordsBetweenTags(element) {
		return "", 0
	}
	link, source := htmlAttribute(element, "href"), htmlAttribute(image, "src")
	if strings.Contains(element, "<picture>") && strings.Contains(link, "?") {
		return "", len(element) // a button, for a person to press
	}
	if !isBadgeImage(source) {
		return "", 0
	}
	return badgeText(htmlAttribute(image, "alt"), source, link), len(element)
}

func hasWordsBetweenTags(element string) bool {
	for part := range strings.SplitSeq(element, ">") {
		if words, _, _ := strings.Cut(part, "<"); !scan.IsBlank(words) {
			return true
		}
	}
	return false
}

func htmlAttribute(element, name string) string {
	_, value, _ := strings.Cut(element, name+`="`)
	value, _, _ = strings.Cut(value, `"`)
	return value
}

// isBadgeImage tells a badge from a screenshot, whose address stays.
func isBadgeImage(source string) bool {
	return scan.ContainsAnyOf(source, ".svg", "badge", "shields.io")
}

// badgeText keeps a badge's label, which may be a finding's severity, and a
// link that leads somewhere plain, such as a preview.
func badgeText(alt, source, link string) string {
	if alt == "" { // the file's name is the only label
		source, _, _ = strings.Cut(strings.TrimSuffix(source, ")"), "?")
		alt = scan.AfterLast(source, '/')
	}
	if strings.HasPrefix(link, "http") && !strings.Contains(link, "?") {
		return "[" + alt + "](" + link + ")"
	}
	return "[" + alt + "]"
}
