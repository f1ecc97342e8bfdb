package cline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/history/historytest"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/system/systemtest"
)

const limitVariable = "CLINE_MESSAGE_BUILDER_MAX_TOOL_RESULT_CHARS"

func answer(command, output string) string {
	failed := strings.HasPrefix(output, "[Command ")
	payload := host.JSON(map[string]any{"event": "after", "command": command, "output": output, "failed": failed})
	return gjson.GetBytes(agent{}.Answer(host.Hook{Payload: gjson.Parse(payload)}), "text").Str
}

// numbers returns lines that no compressor folds, of exactly that many characters.
func numbers(size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintln(&text, i)
	}
	return text.String()[:size]
}

func TestClinesFirstLineStays(t *testing.T) {
	systemtest.Home(t)
	for _, status := range []string{
		"", "[Command exited with code 2]\n", "[Command terminated by signal SIGKILL]\n",
		"[Command is still running. Output will continue in /tmp/out.log]\n",
	} {
		const stderr = "\n[stderr]\nls: cannot access 'x': Permission denied\n"
		got := answer("ls -la", status+setup.SampleListing+stderr)
		if !strings.HasPrefix(got, status+setup.SampleFolded) || !strings.HasSuffix(got, stderr) {
			t.Errorf("after %q: got %q", status, got)
		}
	}
}

func TestOnlyWhatClineWouldCutIsCut(t *testing.T) {
	systemtest.Home(t)
	const status = "[Command exited with code 1]\n"
	const gap = "\n[... output truncated: 90000 chars total. Refine the command (grep, head, tail) ...]\n"
	for name, c := range map[string]struct {
		command, output, limit string
		cut                    bool
	}{
		"what just fits":           {"./report", numbers(8000), "", false},
		"one more":                 {"./report", numbers(8001), "", true},
		"too long with its status": {"./report", status + numbers(7990), "", true},
		"a lower limit":            {"./report", numbers(4000), "3000", true},
		"a higher limit":           {"./report", numbers(20_000), "30000", false},
		"a limit that is none":     {"./report", numbers(9000), "-1", true},
		"a file":                   {"cat report.txt", numbers(9000), "", false},
		"two ends":                 {"./report", numbers(24_000) + gap + numbers(24_000), "", false},
		"a quote of Cline's gap":   {"./report", numbers(5000) + gap + numbers(5000), "", true},
	} {
		t.Setenv(limitVariable, c.limit)
		got := answer(c.command, c.output)
		if (got != "") != c.cut || strings.Contains(got, "rtk recall") != c.cut || len(got) > limit() {
			t.Errorf("%s: got %d bytes: %.80q", name, len(got), got)
		}
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestPluginIsDisabledOnlyBySettingsThatClineReads(t *testing.T) {
	home := systemtest.Home(t)
	file := filepath.Join(home, "settings.json")
	t.Setenv("CLINE_GLOBAL_SETTINGS_PATH", file)
	off := `{"disabledPlugins":[` + host.JSON(plugin().Path()) + "]}\r\n"
	for settings, want := range map[string]bool{off: true, "\uFEFF" + off: false, `{"disabledPlugins":["a"]}`: false} {
		write(t, file, settings)
		isDisabled := func(f hookcheck.Fault) bool { return f.Code == "plugin-disabled" }
		if got := slices.ContainsFunc(agent{}.Inspect(home).Faults, isDisabled); got != want {
			t.Errorf("%q: disabled = %v", settings, got)
		}
	}
}

func TestEachCommandIsACall(t *testing.T) {
	use := func(id, input string) string {
		return `{"type":"tool_use","name":"run_commands","id":"` + id + `","input":` + input + `}`
	}
	f := historytest.File(t, "s.messages.json", `{"messages":[{"role":"assistant","ts":1,"content":[`,
		use("a", `{"commands":["ls",{"command":"git","args":["log"]},"make"]}`), ",",
		use("b", `{"command":"rm x"}`), ",", use("c", `["pwd"]`), ",", use("d", `{"command":"ls","args":[]}`),
		`]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"a","content":[`,
		`{"result":"x","success":true},{"result":"y","success":true},`,
		`{"result":"[Command exited with code 2]\nz","success":false}]},`,
		`{"type":"tool_result","tool_use_id":"b","content":"{\"error\":\"denied\"}"}]}]}`)
	folder := filepath.Dir(f.Path)
	write(t, filepath.Join(folder, filepath.Base(folder)+".json"), `{"cwd":"/shop"}`)
	var got []string
	skipped, err := readCalls(f, func(c history.Call) {
		got = append(got, fmt.Sprintln(c.ID, c.Dir, c.Command, c.Output, c.Failed, c.Outcome))
	})
	want := []string{
		fmt.Sprintln("a#0 /shop ls x false", history.Ran), fmt.Sprintln("a#2 /shop make z true", history.Ran),
		fmt.Sprintln("b#0 /shop rm x  false", history.Refused), fmt.Sprintln("c#0 /shop pwd  false", history.Pending),
	}
	if skipped != 0 || err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %d skipped, %v", got, skipped, err)
	}
}

func TestHalfWrittenFileIsSkipped(t *testing.T) {
	f := historytest.File(t, "s.messages.json", `{"messages":[{"role":"user","content":"a"},`)
	skipped, err := readConversations(f, func(e history.Event) { t.Errorf("got %+v", e) })
	if skipped != 1 || err != nil {
		t.Errorf("%d skipped, %v", skipped, err)
	}
}

func TestCompactionsDropTheMessagesBeforeThem(t *testing.T) {
	exchange := func(words, input int) string {
		return fmt.Sprintf(`{"role":"user","content":"%d words"},{"role":"assistant","metrics":{"inputTokens":%d},`+
			`"content":[{"type":"text","text":"2 words"}]}`, words, input)
	}
	const unrecorded = 500 // a request after a compaction of which no file is left
	exchanges := []string{exchange(10, 900), exchange(20, 950), exchange(30, unrecorded), exchange(40, 600)}
	f := historytest.File(t, "s.messages.json", `{"messages":[`, strings.Join(exchanges, ","), `]}`)
	write(t, filepath.Join(filepath.Dir(f.Path), "s.compaction.json"),
		`{"source_message_count":7,"messages":[{"role":"user","content":"a a a"}]}`)
	var sizes []int64
	if _, err := readConversations(f, historytest.RequestSizes(&sizes)); err != nil {
		t.Fatal(err)
	}
	if want := []int64{10, 32, 0, 3}; !slices.Equal(sizes, want) {
		t.Errorf("the requests held %v tokens, want %v", sizes, want)
	}
}
