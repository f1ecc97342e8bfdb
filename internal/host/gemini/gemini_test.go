package gemini

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
)

// inHome makes a home with these files the working directory. "~" in a file stands for its path.
func inHome(t *testing.T, files map[string]string) (home string) {
	t.Helper()
	home = state.Resolved(t.TempDir())
	t.Chdir(home)
	t.Setenv("GEMINI_CLI_HOME", home)
	t.Setenv("SANDBOX", "")
	for name, text := range files {
		text = strings.ReplaceAll(text, "~", filepath.ToSlash(home))
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func TestOlderAndSandboxedChatsAreRead(t *testing.T) {
	const message = `{"id":"m","type":"gemini","tokens":{"input":9},` +
		`"toolCalls":[{"id":"c","name":"run_shell_command",` +
		`"args":{"command":"ls"},"result":[{"functionResponse":{"name":"run_shell_command",` +
		`"response":{"output":"Output: a"}}}]}]}`
	older := func(id string) string { return "{\n\"sessionId\": \"" + id + "\",\n\"messages\": [" + message + "]\n}" }
	newer := func(id string) string { return `{"sessionId":"` + id + `"}` + "\n" + message + "\n" }
	inHome(t, map[string]string{
		".gemini/tmp/shop/chats/a.json": older("older"), ".gemini/tmp/shop/logs.json": older("no chat"),
		".gemini/tmp/shop/chats/b.json": older("resumed"), ".gemini/tmp/shop/chats/b.jsonl": newer("resumed"),
		".cache/.gemini/tmp/shop/chats/c.jsonl": newer("sandboxed"),
	})
	log := agent{}.History()
	var calls []string
	results := 0
	for _, f := range log.Files {
		_, callsErr := log.Calls(f, func(c history.Call) {
			calls = append(calls, c.Session+" "+c.Command+" "+c.Output)
		})
		_, eventsErr := log.Conversations(f, func(e history.Event) {
			if e.Layer == history.Terminal && strings.HasSuffix(f.Path, ".json") {
				results++
			}
		})
		if err := errors.Join(callsErr, eventsErr); err != nil {
			t.Error(err)
		}
	}
	slices.Sort(calls)
	if !slices.Equal(calls, []string{"older ls a", "resumed ls a", "sandboxed ls a"}) || results != 1 {
		t.Errorf("calls %q, and %d results in the older chat", calls, results)
	}
}

func TestLimitIsThatOfTheFolderWhereGeminiStarted(t *testing.T) {
	systemtest.SkipOnWindows(t, "rtk does not serve Gemini CLI")
	inHome(t, map[string]string{
		".gemini/projects.json":      `{"projects":{"~/shop":"shop","~/shop/api":"api"}}`,
		"shop/.gemini/settings.json": `{"tools":{"truncateToolOutputThreshold":9000}}`,
	})
	for dir, want := range map[string]int{"shop": 9000, "shop/web": 9000, "shop/api/src": 40_000} {
		if got := window(startOf(dir)).ShownWithoutRTK(0, false); got != want {
			t.Errorf("in %s: %d characters, want %d", dir, got, want)
		}
	}
}

func TestTrustIsReadFromTheFileThatAVariableNames(t *testing.T) {
	home := inHome(t, map[string]string{
		"trust.json": `{"~/link":"DO_NOT_TRUST", /* mine */ "~/shop/web/a":"TRUST_PARENT"}`, "shop/web/a": "",
	})
	systemtest.Symlink(t, "shop", "link")
	t.Setenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH", home+"/trust.json")
	for dir, want := range map[string]int{"shop": 1, "link": 1, "shop/web": 0, "other": 0} {
		var in host.Inspection
		checkTrust(&in, nil, filepath.Join(home, dir))
		if len(in.Faults) != want {
			t.Errorf("in %s: %+v", dir, in.Faults)
		}
	}
}
