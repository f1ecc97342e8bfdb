package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// maxBiomeAdvice bounds the explanations that are remembered.
const maxBiomeAdvice = 256

type biome struct {
	rule    string // of the open diagnostic, or empty outside one
	fixing  bool   // the excerpt is a proposed change
	advised map[string]bool
}

func startBiome(engine.Call) engine.Compressor { return &biome{advised: map[string]bool{}} }

func isBiomeLine(text string) bool { return biomeRule(text) != "" }

// biomeMachine reports a reporter other than those made for reading.
func biomeMachine(c engine.Call) bool {
	reporter := c.FlagValue("--reporter")
	return !slices.Contains([]string{"", "summary", "default"}, reporter) || c.HasFlag("--stdin-file-path")
}

// biomeRule returns the category in a heading such as "a.ts:1:2 lint/style/useConst ━━━".
func biomeRule(text string) string {
	if !strings.HasSuffix(text, "━━━") {
		return ""
	}
	heading := strings.TrimSuffix(strings.TrimRight(text, "━ "), "  FIXABLE")
	rule := scan.AfterLast(heading, ' ')
	switch group, _, _ := strings.Cut(rule, "/"); group {
	case "lint", "assist", "format", "parse", "check", "ci",
		"organizeImports", "suppressions", "deserialize", "internalError":
		return rule
	}
	return ""
}

func (b *biome) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, b.takeHeading, b.takeMessage, b.takeExcerpt)
}

func (b *biome) takeHeading(lines []string, out *engine.Sink) int {
	text := lines[0]
	if rule := biomeRule(text); rule != "" {
		b.rule, b.fixing = rule, false
		out.Alert(strings.TrimRight(text, "━ "))
		return 1
	}
	// The totals go to the other stream, so they may land inside a diagnostic.
	if text != "" && text[0] != ' ' && !scan.HasAnyPrefix(text, "Checked ", "Found ") {
		b.rule = ""
	}
	if b.rule != "" && scan.IsBlank(text) {
		return 1
	}
	return 0
}

// takeMessage says a rule's explanation only with its first finding.
func (b *biome) takeMessage(lines []string, out *engine.Sink) int {
	text := lines[0]
	advice := scan.HasAnyPrefix(text, "  i ", "  ℹ ")
	if b.rule == "" || !advice && !scan.HasAnyPrefix(text, "  × ", "  ✖ ", "  ! ", "  ⚠ ") {
		return 0
	}
	b.fixing = strings.Contains(text, "afe fix: ") || strings.Contains(text, "Formatter would have printed")
	// Advice that another message follows has no excerpt to introduce.
	standsAlone := len(lines) > 2 && scan.IsBlank(lines[1]) && scan.HasAnyPrefix(lines[2], "  i ", "  ℹ ")
	switch key := b.rule + text; {
	case !advice:
		out.Alert(text)
	case standsAlone && b.advised[key]:
	default:
		if standsAlone && len(b.advised) < maxBiomeAdvice {
			b.advised[key] = true
		}
		out.Put(text)
	}
	return 1
}

// takeExcerpt keeps the marked lines of source, and the changed lines of a fix.
func (b *biome) takeExcerpt(lines []string, out *engine.Sink) int {
	gutter, code, ok := strings.Cut(lines[0], " │")
	if b.rule == "" || !ok || strings.Trim(gutter, " >0123456789") != "" {
		return 0
	}
	switch numbers := len(strings.Fields(gutter)); {
	case strings.Contains(gutter, ">"):
		out.Put(lines[0])
	case b.fixing && numbers == 2:
	case b.fixing:
		out.Put(gutter + " │" + withPlainSpaces(strings.TrimRight(code, " ")))
	case numbers == 2 || strings.Contains(code, "·") || scan.HasAnyPrefix(code, " + ", " - "):
		b.fixing = true // a change under a wording that is not known
		out.Put(lines[0])
	case numbers == 0 && strings.Trim(code, " \t^") != "":
		out.Put(lines[0])
	}
	return 1
}

// withPlainSpaces undoes the arrows that stand for tabs in the indentation, and the
// dots that stand for spaces, except at the end of the line, where a space could not be seen.
func withPlainSpaces(code string) string {
	for _, sign := range [...]string{" + ", " - ", " "} {
		source, ok := strings.CutPrefix(code, sign)
		if ok {
			rest := strings.TrimLeft(source, "→ ")
			code = sign + strings.ReplaceAll(source[:len(source)-len(rest)], "→ ", "\t") + rest
			break
		}
	}
	end := len(strings.TrimRight(code, "·"))
	return strings.ReplaceAll(code[:end], "·", " ") + code[end:]
}
