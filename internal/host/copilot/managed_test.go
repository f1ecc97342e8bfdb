package copilot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestManagedRules(t *testing.T) {
	file := filepath.Join(t.TempDir(), "managed-settings.json")
	write := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(`{"permissions":{"deny":["Shell(make *)","Read(ls)"],"ask":["Shell(git push *)"]}}`)
	rules, err := managedRules(file)
	for line, want := range map[string]bool{"make": true, "ls; git push -f": true, "git status": false, "ls": false} {
		if err != nil || rules.Restricted(line) != want {
			t.Errorf("%s: restricted should be %v; error: %v", line, want, err)
		}
	}
	write(`{"permissions":`)
	_, err = managedRules(file)
	if err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("got %v, want an error that names the file", err)
	}
}
