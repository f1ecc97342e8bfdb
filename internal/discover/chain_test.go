package discover

import (
	"fmt"
	"testing"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/history"
)

func TestAWrappedChainSavesWhatItsCommandsWould(t *testing.T) {
	t.Setenv("CODEX_HOME", t.TempDir())
	codex, err := agents.Named("codex")
	if err != nil {
		t.Fatal(err)
	}
	saved := func(line, output string) int64 {
		c := history.Call{Command: line, Output: output}
		_, before, after := replay(c, codex.Replay(c))
		return before - after
	}
	listing, tests := "total 160\n", ""
	for i := range 40 {
		listing += fmt.Sprintf("-rw-r--r-- 1 dev dev %d Jan  1 12:00 item%d.txt\n", 9000+i, i)
		tests += fmt.Sprintf("=== RUN   Test%d\n--- PASS: Test%[1]d (0.00s)\n", i)
	}
	tests += "PASS\nok  \tshop\t0.1s\n"
	want := saved("ls -la", listing) + saved("go test -v", tests)
	for line, output := range map[string]string{
		"ls -la && go test -v":          listing + tests,
		"go test -v; ls -la":            tests + listing,
		"ls -la; echo next; go test -v": listing + "next\n" + tests,
	} {
		if got := saved(line, output); want < 1000 || 50*max(got-want, want-got) > want {
			t.Errorf("%s saves %d, but its commands save %d", line, got, want)
		}
	}
}
