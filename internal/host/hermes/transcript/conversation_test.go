package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
)

func withFixture(t *testing.T, name string) {
	for _, variable := range []string{"HOME", "HERMES_HOME", "RTK_DATA_DIR", "TMPDIR"} {
		t.Setenv(variable, t.TempDir())
	}
	data, err := os.ReadFile("testdata/" + name)
	if err != nil || os.WriteFile(filepath.Join(os.Getenv("HERMES_HOME"), "state.db"), data, 0o400) != nil {
		t.Fatal("cannot copy", name, err)
	}
}

// storyOf words each thread's events.
func storyOf(t *testing.T) (story map[string]string, skipped int) {
	story = map[string]string{}
	log := Read(os.Getenv("HERMES_HOME"))
	skipped, err := log.Conversations(log.Files[0], func(e history.Event) {
		piece := []string{"prompt", "schema", "model", "terminal", "tool", "user"}[e.Layer] + ":" + e.Text
		if e.Layer == history.Schemas {
			piece += fmt.Sprint(e.Group, "/", e.Name, "=", e.Tokens)
		}
		story[e.Thread] += map[history.Kind]string{
			history.Start: fmt.Sprint(e.Session, " ", e.Subagent, e.Unrecorded), history.Piece: " " + piece,
			history.Request: " ASK", history.Compact: " COMPACT",
			history.Use: " use:" + e.Name, history.Totals: fmt.Sprint(" ", e.Usage),
		}[e.Kind]
	})
	if err != nil {
		t.Fatal(err)
	}
	return story, skipped
}

func offerHermes(tools string, at time.Time) {
	RecordSchemas(gjson.Parse(`{"session_id":"c","tools":`+tools+`}`), at)
}

func TestConversationsAcrossSessions(t *testing.T) {
	withFixture(t, "conversations13.db")
	want := map[string]string{
		"a": `b false [1] prompt:P user:go ASK model:{"name":"shop/count"} use:skill_view use:count` +
			` tool:steps ASK model:done {1000 200 9}`,
		"sub":  "b true [0 1] prompt:P ASK model:ok {50 0 1}",
		"b":    "b false [1] prompt:Q prompt:[CONTEXT COMPACTION] s model:done user:more ASK model:done {60 0 1}",
		"lost": "lost false [] prompt:P ASK ASK {80 0 1}",
	}
	got, skipped := storyOf(t)
	if diff := cmp.Diff(want, got); diff != "" || skipped != 1 {
		t.Errorf("skipped %d\n%s", skipped, diff)
	}
}

func TestConversationCompactedInPlace(t *testing.T) {
	withFixture(t, "conversations33.db")
	offerHermes(`[{"name":"terminal","toolset":"terminal","schema":"one two"},{"name":"x","schema":"one"}]`,
		time.Unix(2, 0))
	offerHermes(`[{"name":"terminal","toolset":"terminal","schema":"one two"}]`, time.Unix(8, 0))
	want := "c false [] prompt:P user:go on schema:terminal/terminal=2 schema:(no toolset)/x=1" +
		" ASK model:{} use:terminal terminal:long" +
		" COMPACT user:go prompt:[CONTEXT COMPACTION] s model:{} terminal:cut ASK model:so" +
		" COMPACT prompt:[CONTEXT COMPACTION] t model:so schema:(no toolset)/x=0 ASK model:end {90 0 0}"
	got, skipped := storyOf(t)
	if diff := cmp.Diff(want, got["c"]); diff != "" || skipped != 0 {
		t.Errorf("skipped %d\n%s", skipped, diff)
	}
}

func TestCompactionsBetweenRetiredMessages(t *testing.T) {
	var thread thread
	for _, c := range "uAtBt" + "uAt*BtCt" + "u**BtCtD" { // a capital is a reply, and * a summary
		mark := messageMark{print: uint64(c), reply: 'A' <= c && c <= 'Z', summary: c == '*', retired: true}
		thread.marks = append(thread.marks, mark)
	}
	thread.outline()
	got := ""
	for _, m := range thread.marks {
		if m.first {
			got += "|"
		}
		if m.reply {
			got += string(rune(m.print))
		}
	}
	if got != "AB|C|D" {
		t.Error(got)
	}
}

func TestSchemaRecords(t *testing.T) {
	withFixture(t, "conversations33.db")
	const tools = `[{"name":"x","schema":"private words"}]`
	before := Read(os.Getenv("HERMES_HOME")).Files[0]
	offerHermes(tools, time.Now())
	if after := Read(os.Getenv("HERMES_HOME")).Files[0]; after.Size == before.Size {
		t.Error("a cache would hide the record")
	}
	old := schemaFiles()[0].Path
	data, _ := os.ReadFile(old)
	if !strings.HasSuffix(string(data), `"session":"c","tools":[{"name":"x","tokens":2}]}`+"\n") {
		t.Errorf("stored %s", data)
	}
	if err := os.WriteFile(old, append(data, "{\"v\":2}\n{\"v\":1,\"ti"...), 0o600); err != nil {
		t.Fatal(err)
	}
	if offers, skipped := readOffers(); len(offers["c"]) != 1 || skipped != 2 {
		t.Errorf("read %v and skipped %d", offers, skipped)
	}
	offerHermes(tools, time.Now().Add(schemasAge+time.Hour))
	if _, err := os.Stat(old); err == nil {
		t.Error("an old record is kept")
	}
}

func TestPromptPieces(t *testing.T) {
	notes := blockRule + "MEMORY (your personal notes) [1%]\n" + blockRule + "nine\n\n"
	user := blockRule + "USER PROFILE (who the user is) [1%]\n" + blockRule + "brief\n\n"
	prompt := "Be kind.\n    - no: skill\n" +
		"<available_skills>\n  shop:\n    - p:count: 货架: all\n    - bare\n</available_skills>\n" +
		projectHeading + "## AGENTS.md\n\n## Prices\n\n" + notes + user + "Conversation started: today"
	got := map[string]string{}
	for _, e := range promptPieces(prompt, "Be kind.") {
		got[[]string{"", "tool ", "skill ", "memory "}[e.Part]+e.Name] = e.Text
	}
	want := map[string]string{
		"memory SOUL.md": "Be kind.", "memory AGENTS.md": "## AGENTS.md\n\n## Prices\n\n",
		"memory MEMORY.md": notes, "memory USER.md": user,
		"skill p:count": "    - p:count: 货架: all\n", "skill bare": "    - bare\n",
		"": "\n    - no: skill\n<available_skills>\n  shop:\n</available_skills>\n" +
			projectHeading + "Conversation started: today",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestResent(t *testing.T) {
	for stored, want := range map[string]string{
		`{"b": 1.0, "a": "\u0026 价😀"}`: `{"a":"& \u4ef7\ud83d\ude00","b":1.0}`,
		`{"torn`:                       `{"torn`,
	} {
		if got := resentOf(stored); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
