package pi

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history/historytest"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestPiShowsNoMoreThanItWould(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "RTK_DATA_DIR"} {
		t.Setenv(name, dir)
	}
	var lines []string
	for i := range 20_000 {
		lines = append(lines, fmt.Sprint(i))
	}
	file := filepath.Join(dir, "pi-bash-1.log")
	if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	shown := strings.Join(lines[18_000:], "\n") + "\n\n[Showing lines 18001-20000 of 20000. Full output: " + file + "]"
	answer := func(command string) string {
		payload := gjson.Parse(`{"event":"after","command":"` + command + `","output":` + host.JSON(shown) + `}`)
		return gjson.GetBytes(agent{}.Answer(host.Hook{Payload: payload}), "text").Str
	}
	got := answer("./report")
	if !strings.HasPrefix(got, "0\n") || !strings.Contains(got, "rtk recall") || len(got) > len(shown) {
		t.Errorf("got %d bytes for Pi's %d: %.80q", len(got), len(shown), got)
	}
	for _, uncut := range []string{"cat report.txt", "gh auth token"} {
		if got := answer(uncut); got != "" {
			t.Errorf("%s: got %d bytes in place of Pi's result", uncut, len(got))
		}
	}
}

// Each word is one token.
func TestPiConversationFollowsBranchesAndCompactions(t *testing.T) {
	var got []int64
	read := format.Conversation(gjson.Result{}, false, historytest.RequestSizes(&got))
	const reply = `"message":{"role":"assistant","content":"yes","usage":{"input":1}}`
	for _, row := range [][3]string{
		{"a", "", `"message":{"role":"user","content":"one two three"}`}, {"b", "a", reply},
		{"c", "b", `"message":{"role":"user","content":"one two three four five"}`}, {"d", "c", reply},
		{"e", "b", `"message":{"role":"user","content":"one two"}`}, {"f", "e", reply},
		{"g", "f", `"type":"compaction","summary":"done","firstKeptEntryId":"e"`}, {"h", "g", reply},
	} {
		read(gjson.Parse(fmt.Sprintf(`{"id":%q,"parentId":%q,%s}`, row[0], row[1], row[2])))
	}
	if want := []int64{3, 9, 6, 4}; !slices.Equal(got, want) {
		t.Errorf("the requests held %v tokens, want %v", got, want)
	}
}

// Each word is one token.
func TestPiConversationFollowsItsPromptAndEdits(t *testing.T) {
	const reply = `"message":{"role":"assistant","content":"yes","usage":{"input":1}}`
	var rows []string
	for _, row := range [][3]string{
		{"a", "", `"message":{"role":"system","sections":{"preamble":"one two","rules":"one two three"}}`},
		{"b", "a", `"message":{"role":"user","content":"one two three four"}`}, {"c", "b", reply},
		{"d", "c", `"message":{"role":"system","sections":{"rules":null}}`}, {"e", "d", reply},
		{"f", "e", `"type":"context_edit","targetId":"b","replacement":{"content":"one"}`}, {"g", "f", reply},
		{"h", "c", reply},
		{"i", "h", `"type":"compaction","summary":"done","systemMessage":{"content":"one"}`}, {"j", "i", reply},
		{"k", "j", `"message":{"role":"toolResult","usage":{"input":9}}`},
	} {
		rows = append(rows, fmt.Sprintf(`{"id":%q,"parentId":%q,%s}`, row[0], row[1], row[2]))
	}
	var log historytest.Log
	if _, err := readConversations(historytest.File(t, "s.jsonl", rows...), log.Visit); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"start  subagent=false unrecorded=[]", "{1 0 0} [5 0 0 0 0 4]", "{1 0 0} [2 0 1 0 0 4]",
		"{1 0 0} [2 0 2 0 0 1]", "{1 0 0} [5 0 1 0 0 4]", "{1 0 0} [1 0 1 0 0 0]",
	}
	if !slices.Equal(log.Lines, want) {
		t.Errorf("got %q, want %q", log.Lines, want)
	}
}

func TestTurnedOffBy(t *testing.T) {
	for setting, want := range map[string]string{
		`["", "-extensions/other.ts", "!x*"]`:            "",
		`["!rtk*"]`:                                      "!rtk*",
		`["!**/*.ts"]`:                                   "!**/*.ts",
		`["+extensions/rtk.ts", "!extensions/*"]`:        "",
		`["+extensions/rtk.ts", "-./extensions/rtk.ts"]`: "-./extensions/rtk.ts",
	} {
		if got := turnedOffBy(gjson.Parse(setting)); got != want {
			t.Errorf("%s: got %q, want %q", setting, got, want)
		}
	}
}

func TestHistoryIncludesTheProjectsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PI_CODING_AGENT_DIR", "user")
	t.Setenv("PI_CODING_AGENT_SESSION_DIR", "")
	err := os.CopyFS(".", fstest.MapFS{
		".pi/settings.json": {Data: []byte(`{"sessionDir":"chats"}`)}, "chats/a.jsonl": {}, "user/sessions/b.jsonl": {},
	})
	if files := Host.History().Files; err != nil || len(files) != 2 {
		t.Errorf("found %v, %v", files, err)
	}
}

func TestHistoryCountsNestedFoldersOnceAndFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PI_CODING_AGENT_DIR", "user")
	t.Setenv("PI_CODING_AGENT_SESSION_DIR", "")
	err := os.CopyFS(".", fstest.MapFS{
		".pi/settings.json":          {Data: []byte(`{"sessionDir":"user/sessions/shop"}`)},
		"user/sessions/shop/a.jsonl": {}, "archive/b.jsonl": {},
	})
	systemtest.Symlink(t, "../../archive", "user/sessions/old")
	if files := Host.History().Files; err != nil || len(files) != 2 {
		t.Errorf("found %v, %v", files, err)
	}
}
