package rtk_test

import (
	"go/ast"
	"go/token"
	"regexp"
	"strings"
	"testing"
)

// Whoever reads a message may never have seen rtk, and has no copy of its docs.
func TestSetupMessagesUseOrdinaryWords(t *testing.T) {
	unfit := regexp.MustCompile(`(?i)\b(twins?|wrap(s|ped)?|routes?|pipe form|upstream|fire[sd]?|mend(ed|ing)?)\b|` +
		`docs/\S+\.md|--yolo|--dangerously|without --sandbox`)
	positions, files := parseModule(t)
	for _, file := range files {
		if file.isTest || !within(file.folder, "hookcheck", "internal/doctor", "internal/agents", "internal/host") {
			continue
		}
		ast.Inspect(file.File, func(n ast.Node) bool {
			literal, ok := n.(*ast.BasicLit)
			isSentence := ok && literal.Kind == token.STRING && strings.Count(literal.Value, " ") > 2
			if isSentence && unfit.MatchString(literal.Value) {
				t.Errorf("%s: a message says %q", positions.Position(literal.Pos()), unfit.FindString(literal.Value))
			}
			return true
		})
	}
}
