package transcript

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/history/historytest"
)

func itemRow(payload string) string { return `{"type":"response_item","payload":` + payload + `}` }

func messageRow(role, text string) string {
	return itemRow(fmt.Sprintf(`{"type":"message","role":%q,"content":[{"text":%q}]}`, role, text))
}

func countRow(total, input int) string {
	return fmt.Sprintf(`{"type":"event_msg","payload":{"type":"token_count",`+
		`"info":{"total_token_usage":{"input_tokens":%d},`+
		`"last_token_usage":{"input_tokens":%d,"cached_input_tokens":3,"output_tokens":60,`+
		`"reasoning_output_tokens":50}}}}`, total, input)
}

// The sizes are those of the prompt, schemas, model, terminal, other tools and user.
func TestConversations(t *testing.T) {
	const (
		meta   = `{"type":"session_meta","payload":{"id":"s","base_instructions":{"text":"10 words"}}}`
		record = `{"type":"token_usage_record","payload":{"response_id":"r","usage":{"input_tokens":100}}}`
		direct = "start s subagent=false unrecorded=[1]"
	)
	ask, answer := messageRow("user", "5 words"), messageRow("assistant", "2 words")
	parent := historytest.File(t, "rollout-s.jsonl", meta, ask, answer, record, messageRow("user", "40 words"))
	forkedAt := historytest.File(t, "start", meta, ask, answer, record).Size
	fork := func(id string) string {
		return fmt.Sprintf(`{"type":"session_meta","payload":{"id":"f","base_instructions":{"text":"10 words"},`+
			`"history_base":{"thread_id":%q,"end_byte_offset":%d}}}`, id, forkedAt)
	}
	for name, c := range map[string]struct {
		rows, want []string
		skipped    int
	}{
		"repeated counts, and reasoning that lasts for a turn": {rows: []string{
			meta, ask, itemRow(`{"type":"reasoning","encrypted_content":"99 words"}`),
			itemRow(`{"type":"function_call","name":"exec_command","call_id":"c","arguments":"{}"}`),
			itemRow(`{"type":"function_call_output","call_id":"c","output":"30 words"}`),
			countRow(100, 100), countRow(100, 100), answer, countRow(300, 200), ask, answer, countRow(600, 300),
		}, want: []string{
			direct, "{100 3 60} [10 0 0 0 0 5]", "use exec_command", "{200 3 60} [10 0 51 30 0 5]",
			"{300 3 60} [10 0 3 30 0 10]",
		}},
		"code mode": {rows: []string{
			meta,
			itemRow(`{"type":"additional_tools","tools":[{"type":"namespace","name":"clock",` +
				`"tools":[{"name":"sleep"}]}]}`),
			messageRow("developer", "10 words"), ask, answer, record, countRow(100, 100),
		}, want: []string{"start s subagent=false unrecorded=[]", "has clock.sleep clock", "{100 0 0} [10 5 0 0 0 5]"}},
		"a rollback and a compaction": {rows: []string{
			meta, ask, messageRow("user", "40 words"),
			`{"type":"event_msg","payload":{"type":"thread_rolled_back","num_turns":1}}`, answer, record,
			`{"type":"compacted","payload":{"replacement_history":[{"type":"message","role":"user",` +
				`"content":[{"text":"3 words"}]}]}}`, answer, record,
		}, want: []string{direct, "{100 0 0} [10 0 0 0 0 5]", "{100 0 0} [10 0 0 0 0 3]"}},
		"skills and memory": {rows: []string{
			meta, messageRow("developer", "<skills_instructions>\n- How: so\n- p:x: y (file: r0/x/SKILL.md)"),
			messageRow("user", "# AGENTS.md instructions for /shop\n"),
			itemRow(`{"type":"function_call","name":"shell","arguments":"cat /a/x/SKILL.md"}`),
		}, want: []string{
			direct, "has p:x", "has the guide to skills", "has AGENTS.md for /shop", "use shell", "use p:x",
		}},
		"a fork": {
			rows: []string{fork("s"), ask, answer, record},
			want: []string{
				"start f subagent=false unrecorded=[1]", "{100 0 0} [10 0 0 0 0 5]", "{100 0 0} [10 0 2 0 0 10]",
			},
		},
		"what cannot be read": {rows: []string{
			fork("gone"), `{"type":"hologram"}`, itemRow(`{"type":"hologram"}`), `{"type":"resp`,
		},
			want: []string{"start f subagent=false unrecorded=[1]"}, skipped: 4},
	} {
		t.Run(name, func(t *testing.T) {
			var log historytest.Log
			skipped, err := Conversations(historytest.File(t, "f.jsonl", c.rows...), []history.File{parent}, log.Visit)
			if diff := cmp.Diff(c.want, log.Lines); diff != "" || skipped != c.skipped || err != nil {
				t.Errorf("skipped %d, %v\n%s", skipped, err, diff)
			}
		})
	}
}
