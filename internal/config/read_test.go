package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLinesWith(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	if lines, err := LinesWith(path, "key"); lines != "" || err != nil {
		t.Errorf("an absent file gave %q, %v", lines, err)
	}
	if _, err := LinesWith(dir, "key"); err == nil {
		t.Error("a folder gave no error")
	}
	for padding := 4080; padding < 4100; padding++ { // each place at which a read can end
		content := strings.Repeat("#", padding) + "\n a key = 'key'\nother\nkey = 2"
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if lines, err := LinesWith(path, "key"); lines != " a key = 'key'\nkey = 2\n" || err != nil {
			t.Errorf("after %d bytes: %q, %v", padding, lines, err)
		}
	}
}
