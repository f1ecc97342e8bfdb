package decide

import (
	"os"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func useSettings(t *testing.T, text string) {
	systemtest.SetHome(t, t.TempDir())
	t.Setenv("RTK_DISABLED", "")
	if err := os.MkdirAll(config.Dir(), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(config.Path(), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func callOf(form Form, line string) Call {
	return Call{Form: form, Line: line, Argv: strings.Fields(line)}
}

func TestReasons(t *testing.T) {
	useSettings(t, "[hooks]\nexclude_commands = ['cargo test']\n")
	for line, want := range map[string]map[Form]Reason{
		"go test":    {Finished: "", Wrap: "", Pipe: "", Run: ""},
		"git status": {Finished: "", Wrap: "", Pipe: NotInTable, Run: ""},
		"./deploy":   {Finished: "", Wrap: NotInTable, Pipe: NotInTable, Run: NotInTable},
		"cargo test": {Finished: Excluded, Wrap: Excluded, Pipe: NotInTable, Run: Excluded},
	} {
		for form, reason := range want {
			if got := On(callOf(form, line)).Reason; got != reason {
				t.Errorf("%s in form %d: got %q, want %q", line, form, got, reason)
			}
		}
	}
}

func TestReasonsOfWhereACommandRuns(t *testing.T) {
	useSettings(t, "")
	for want, call := range map[Reason]Call{
		Terminal: {OnTerminal: true}, UnrelayedTimeout: {UnrelayedTimeout: true}, Redirected: {ProgramReads: true},
	} {
		call.Form, call.Argv = Run, []string{"go", "test"}
		if got := On(call).Reason; got != want || got.Words() == string(got) {
			t.Errorf("got %q (%s), want %q", got, got.Words(), want)
		}
	}
}

func TestTheSwitchStopsEveryFormButNoReplay(t *testing.T) {
	useSettings(t, "")
	t.Setenv("RTK_DISABLED", "1")
	for _, form := range []Form{Finished, Wrap, Pipe, Run, Named} {
		call := callOf(form, "go test")
		if d := On(call); d.Reason != Disabled || d.Commands != nil || d.Line != call.Line {
			t.Errorf("form %d: %+v", form, d)
		}
		call.Replayed = true
		if d := On(call); d.Reason != "" {
			t.Errorf("form %d is not replayed: %s", form, d.Reason)
		}
	}
}
