package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCurrent(t *testing.T) {
	const (
		readOnly = `{"type":"turn_context","payload":{"approval_policy":"untrusted",` +
			`"sandbox_policy":{"type":"read-only"}}}` + "\n"
		granular = `{"type":"turn_context","payload":{"approval_policy":{"granular":{}},` +
			`"sandbox_policy":{"type":"workspace-write"}}}` + "\n"
	)
	call := func(id, arguments string) string {
		return fmt.Sprintf(`{"payload":{"name":"exec_command","arguments":%q,"call_id":%q}}`+"\n", arguments, id)
	}
	script := func(input string) string {
		return fmt.Sprintf(`{"payload":{"call_id":"c","name":"exec","input":%q}}`+"\n", input)
	}
	escalated := call("a", `{"sandbox_permissions":"require_escalated"}`)
	for name, c := range map[string]struct {
		rows, id string
		want     Turn
	}{
		"the latest turn":  {readOnly + granular, "a", Turn{Confined: true}},
		"settings in text": {readOnly + call("b", granular), "a", Turn{Approval: "untrusted", ReadOnly: true}},
		"a long turn": {readOnly + escalated + call("b", strings.Repeat("x", 5*pieceSize)), "a",
			Turn{Approval: "untrusted", ReadOnly: true, Escalated: true}},
		"a parallel call": {escalated + call("b", `{"max_output_tokens": 500}`), "b", Turn{MaxTokens: 500}},
		"a script": {script("x") + script(`exec_command({sandbox_permissions:"require_escalated"})`), "exec-1",
			Turn{Escalated: true}},
		"limits for all": {script(`exec_command({max_output_tokens:900});exec_command({max_output_tokens:20})`),
			"exec-1", Turn{MaxTokens: 900}},
		"a limit for one":  {script(`exec_command({max_output_tokens:900});exec_command({})`), "exec-1", Turn{}},
		"a computed limit": {script(`exec_command({max_output_tokens:n})`), "exec-1", Turn{}},
		"too long a turn":  {readOnly + strings.Repeat(call("b", "x"), maxTurn/50), "a", Turn{}},
	} {
		file := filepath.Join(t.TempDir(), "rollout.jsonl")
		if err := os.WriteFile(file, []byte(c.rows), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := Current(file, c.id); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
