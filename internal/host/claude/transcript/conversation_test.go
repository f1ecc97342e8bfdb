package transcript

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history/historytest"
)

func user(uuid, parent, content string) string {
	return fmt.Sprintf(`{"type":"user","sessionId":"s","uuid":%q,"parentUuid":%q,"message":{"content":%s}}`,
		uuid, parent, content)
}

func reply(uuid, id string, output int, block string) string {
	return fmt.Sprintf(`{"type":"assistant","uuid":%q,"message":{"id":%q,"content":[%s],"usage":`+
		`{"input_tokens":1,"cache_creation_input_tokens":20,"cache_read_input_tokens":300,"output_tokens":%d}}}`, uuid,
		id, block, output)
}

const (
	says = `{"type":"text","text":"2 words"}`
	old  = "start s subagent=false unrecorded=[0 1]"
)

// The sizes are those of the prompt, schemas, model, terminal, other tools and user.
func TestConversations(t *testing.T) {
	for name, c := range map[string]struct {
		rows, want []string
		skipped    int
	}{
		"a reply in several rows, with parallel calls": {rows: []string{
			user("u", "", `"5 words"`),
			reply("a", "m1", 1, `{"type":"thinking","thinking":"7 words","signature":"99 words"}`),
			reply("b", "m1", 1, `{"type":"tool_use","id":"c1","name":"Bash","input":{}}`),
			user("r1", "b", `[{"type":"tool_result","tool_use_id":"c1","content":"30 words"}]`),
			reply("c", "m1", 9, `{"type":"tool_use","id":"c2","name":"Read","input":{}}`),
			user("r2", "b",
				`[{"type":"tool_result","tool_use_id":"c2","content":[{"type":"image",`+
					`"source":{"data":"99 words"}},{"type":"text","text":"4 words"}]}]`),
			user("r1", "b", `[{"type":"tool_result","tool_use_id":"c1","content":"30 words"}]`),
			reply("d", "m2", 2, says),
		}, want: []string{old, "{321 300 9} [0 0 0 0 0 5]", "use Bash", "use Read", "{321 300 2} [0 0 9 30 4 5]"}},
		"a rewind": {rows: []string{
			user("u1", "", `"5 words"`), reply("a", "m1", 1, says),
			user("u2", "a", `"40 words"`), reply("b", "m2", 2, says),
			user("u3", "a", `"6 words"`), reply("c", "m3", 3, says),
		}, want: []string{
			old, "{321 300 1} [0 0 0 0 0 5]", "{321 300 2} [0 0 2 0 0 45]", "{321 300 3} [0 0 2 0 0 11]",
		}},
		"a compaction that keeps the tail": {rows: []string{
			user("u1", "", `"5 words"`), reply("a", "m1", 1, says),
			`{"type":"system","subtype":"compact_boundary","uuid":"k",` +
				`"compactMetadata":{"preservedMessages":{"uuids":["a"]}}}`,
			`{"type":"user","isCompactSummary":true,"message":{"content":"10 words"}}`, reply("b", "m2", 2, says),
		}, want: []string{old, "{321 300 1} [0 0 0 0 0 5]", "{0 0 0} [0 0 0 0 0 5]", "{321 300 2} [0 0 12 0 0 0]"}},
		"tools that are recorded late, and then removed": {rows: []string{
			user("u", "", `"5 words"`), reply("a", "m1", 1, says),
			`{"type":"attachment","attachment":{"type":"prompt_snapshot","systemPrompt":["10 words"],` +
				`"tools":[{"schema":{"name":"mcp__db__query"}}]}}`,
			`{"type":"api-request-shape","shapeHash":"h","shape":{"system":[{"text":"20 words"}],"tools":[]}}`,
			`{"type":"api-request","shapeHash":"h"}`, reply("b", "m2", 2, says),
		}, want: []string{
			"start s subagent=false unrecorded=[]", "has mcp__db__query mcp__db", "{321 300 1} [11 10 0 0 0 5]",
			"{321 300 2} [20 0 2 0 0 5]",
		}},
		"memory and skills": {rows: []string{
			`{"type":"attachment","sessionId":"s","attachment":{"type":"instructions","files":[{"path":"/CLAUDE.md",` +
				`"content":"9 words"}]},"rendered":[{"content":"b9 words"}]}`,
			`{"type":"attachment","attachment":{"type":"skill_listing","names":["x","p:y"],` +
				`"content":"- x: a\n- more\n- p:y"}}`,
			`{"type":"attachment","attachment":{"type":"hook_success","stdout":"99 words"}}`,
			reply("a", "m1", 1, `{"type":"tool_use","name":"Skill","input":{"skill":"x"}}`),
		}, want: []string{
			old, "has /CLAUDE.md", "has x", "has p:y", "{321 300 1} [21 0 0 0 0 0]", "use Skill", "use x",
		}},
		"a subagent, and rows that cannot be read": {rows: []string{
			`{"type":"user","sessionId":"s","isSidechain":true,"message":{"content":"5 words"}}`,
			`{"type":"assistant","isSidechain":true,"message":{"model":"<synthetic>","content":[]}}`,
			`{"type":"assistant","isSidechain":true,"message":{"parts":[]}}`, `{"type":"hologram"}`,
			`{"type":"last-prompt"}`, `{"type":"us`,
		}, want: []string{"start s subagent=true unrecorded=[0 1]"}, skipped: 3},
	} {
		t.Run(name, func(t *testing.T) {
			var log historytest.Log
			skipped, err := Conversations(historytest.File(t, "s.jsonl", c.rows...), log.Visit)
			if diff := cmp.Diff(c.want, log.Lines); diff != "" || skipped != c.skipped || err != nil {
				t.Errorf("skipped %d, %v\n%s", skipped, err, diff)
			}
		})
	}
}
