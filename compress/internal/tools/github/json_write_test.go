package github

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/compress/internal/engine"
)

func TestOnlyTheReplyToAWriteIsShortened(t *testing.T) {
	reply := `{"url":"https://api.github.com/repos/a/b/issues/comments/7","id":7,"node_id":"IC_7",` +
		`"issue_url":"https://api.github.com/repos/a/b/issues/1","html_url":"https://github.com/a/b/issues/1#7",` +
		`"body":"Done","locked":true,"other":"` + strings.Repeat("x", minCut) + `"}`
	const receipt = `{"id":7,"html_url":"https://github.com/a/b/issues/1#7"`
	for line, want := range map[string]string{
		"x -f body=Done":                receipt + "}",
		"x -F body=@notes.md":           receipt + `,"body":"Done"}`,
		"x -f body=Done -F locked=true": receipt + `,"locked":true}`,
		"x":                             "",
		"x -X GET -f body=Done":         "",
		"x -f body=Done --jq .":         "",
		"x -f body=Done; x":             "",
	} {
		call := engine.Call{Reshape: true}
		for args := range strings.SplitSeq(line, ";") {
			call.Chain = append(call.Chain, engine.Source{Name: "gh api", Args: strings.Fields(args)})
		}
		call.Source = call.Chain[0]
		out := engine.Sink{Cuts: &engine.Cuts{Save: func() (string, bool) { return "id", true }}}
		startGh(call).Fold([]string{reply}, &out)
		got := strings.TrimSpace(engine.Render(out.Lines))
		if want != "" && got != want || want == "" && !strings.Contains(got, `"other"`) {
			t.Errorf("gh api %s: got %s", line, got)
		}
	}
}
