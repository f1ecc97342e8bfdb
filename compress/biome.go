package compress

import "strings"

// maxBiomeAdvice bounds the explanations that are remembered.
const maxBiomeAdvice = 256

type biome struct {
	rule    string // of the open diagnostic, or empty outside one
	fixing  bool   // the excerpt is a proposed change
	advised map[string]bool
}

func startBiome(call) compressor { return &biome{advised: map[string]bool{}} }

func isBiomeLine(text string) bool { return biomeRule(text) != "" }

// biomeMachine reports a reporter other than those made for reading.
func biomeMachine(c call) bool {
	reporter := c.flagValue("--reporter")
	return reporter != "" && reporter != "summary" && reporter != "default" || c.hasFlag("--stdin-file-path")
}

// biomeRule returns the category in a heading such as "a.ts:1:2 lint/style/useConst ━━━".
func biomeRule(text string) string {
	if !strings.HasSuffix(text, "━━━") {
		return ""
	}
	heading := strings.TrimSuffix(strings.TrimRight(text, "━ "), "  FIXABLE")
	rule := heading[strings.LastIndexByte(heading, ' ')+1:]
	switch group, _, _ := strings.Cut(rule, "/"); group {
	case "lint", "assist", "format", "parse", "check", "ci", "organizeImports", "suppressions", "deserialize", "internalError":
		return rule
	}
	return ""
}

func (b *biome) fold(lines []string, out *sink) {
	foldRecords(lines, out, b.takeHeading, b.takeMessage, b.takeExcerpt)
}

func (b *biome) takeHeading(lines []string, out *sink) int {
	text := lines[0]
	if rule := biomeRule(text); rule != "" {
		b.rule, b.fixing = rule, false
		out.alert(strings.TrimRight(text, "━ "))
		return 1
	}
	// The totals go to the other stream, so they may land inside a diagnostic.
	if text != "" && text[0] != ' ' && !hasAnyPrefix(text, "Checked ", "Found ") {
		b.rule = ""
	}
	if b.rule != "" && isBlank(text) {
		return 1
	}
	return 0
}

// takeMessage says a rule's explanation only with its first finding.
func (b *biome) takeMessage(lines []string, out *sink) int {
	text := lines[0]
	advice := hasAnyPrefix(text, "  i ", "  ℹ ")
	if b.rule == "" || !advice && !hasAnyPrefix(text, "  × ", "  ✖ ", "  ! ", "  ⚠ ") {
		return 0
	}
	b.fixing = strings.Contains(text, "afe fix: ") || strings.Contains(text, "Formatter would have printed")
	// Advice that another message follows has no excerpt to introduce.
	standsAlone := len(lines) > 2 && isBlank(lines[1]) && hasAnyPrefix(lines[2], "  i ", "  ℹ ")
	switch key := b.rule + text; {
	case !advice:
		out.alert(text)
	case standsAlone && b.advised[key]:
	default:
		if standsAlone && len(b.advised) < maxBiomeAdvice {
			b.advised[key] = true
		}
		out.put(text)
	}
	return 1
}

// takeExcerpt keeps the marked lines of source, and the changed lines of a fix.
func (b *biome) takeExcerpt(lines []string, out *sink) int {
	gutter, code, ok := strings.Cut(lines[0], " │")
	if b.rule == "" || !ok || strings.Trim(gutter, " >0123456789") != "" {
		return 0
	}
	switch numbers := len(strings.Fields(gutter)); {
	case strings.Contains(gutter, ">"):
		out.put(lines[0])
	case b.fixing && numbers == 2:
	case b.fixing:
		out.put(gutter + " │" + withPlainSpaces(strings.TrimRight(code, " ")))
	case numbers == 2 || strings.Contains(code, "·") || hasAnyPrefix(code, " + ", " - "):
		b.fixing = true // a change under a wording that is not known
		out.put(lines[0])
	case numbers == 0 && strings.Trim(code, " \t^") != "":
		out.put(lines[0])
	}
	return 1
}

// withPlainSpaces undoes the dots that stand for spaces, except at the end of
// the line, where a space could not be seen.
func withPlainSpaces(code string) string {
	end := len(strings.TrimRight(code, "·"))
	return strings.ReplaceAll(code[:end], "·", " ") + code[end:]
}
