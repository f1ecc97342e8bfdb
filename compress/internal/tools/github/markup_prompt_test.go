package github

import (
	"strings"
	"testing"
)

func collapsed(title, fence, content string) string {
	return "<details>\n<summary>" + title + "</summary>\n\n```" + fence + "\n" + content + "\n```\n\n</details>\n\n"
}

func TestRestatementsAreCutOnlyWhereTheFindingIsShown(t *testing.T) {
	const (
		marker  = "<!-- This is an auto-generated comment by a bot -->\n"
		finding = "**The total ignores the tax.**\n\n"
	)
	fix := collapsed("Proposed fix", "diff", "-\tsum\n+\tsum + tax")
	suggestion := collapsed("📝 Committable suggestion", "suggestion", "\treturn sum + tax")
	prompt := collapsed("🤖 Prompt for AI Agents", "", "In `@cart.go` around lines 3 - 9, Add the\ntax.")
	digest := collapsed("🤖 Prompt for all review comments with AI agents", "", "Inline comments:\n"+
		"In `@pay.go`:\n- Line 7: Round\nthe fee.\n\n---\n\n"+
		"Nitpick comments:\nIn `@cart.go`:\n- Around line 3-9: Add\nthe tax.")
	for name, c := range map[string]struct{ body, kept, cut string }{
		"a prompt leaves its place":   {marker + finding + prompt, "on cart.go around lines 3 - 9]", "Add the"},
		"a prompt without a finding":  {marker + prompt, "Add the\ntax.", "section cut"},
		"a person's comment":          {finding + prompt, "Add the\ntax.", "section cut"},
		"a suggestion below its diff": {marker + finding + fix + suggestion, "+\tsum + tax", "return sum"},
		"a suggestion without a diff": {marker + finding + suggestion, "\treturn sum + tax", "section cut"},
		"the diff of another finding": {marker + finding + fix + finding + suggestion, "\treturn sum", "section cut"},
		"a digest of unseen findings": {marker + digest, "Add\nthe tax.", "cut"},
		"a digest of both kinds":      {marker + finding + prompt + digest, "go`:\n- Line 7: Round\nthe", "Nitpick"},
	} {
		got := stripCommentMarkup(c.body, promptSet{})
		if !strings.Contains(got, c.kept) || strings.Contains(got, c.cut) {
			t.Errorf("%s: want %q and no %q in:\n%s", name, c.kept, c.cut, got)
		}
	}
}
