package shellenv

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWhatHoldsACommandBack(t *testing.T) {
	for bashrc, want := range map[string]bool{
		"npm() { :; }":      true,
		"function npm {\n}": true,
		"alias npm=pnpm":    true,
		"exec >log":         true,

		"export GOMEMLIMIT=2G":                                  true,
		`D=~; [ -s "$D/more" ] && \. "$D/more"`:                 true,
		`for c in node npm; do eval "$c() { load; $c; }"; done`: true,

		"# npm() { :; }":               false,
		"f() { npm test; }":            false,
		"alias npm='npm --color=auto'": false,
	} {
		home := t.TempDir()
		t.Setenv("HOME", home)
		for name, text := range map[string]string{".bashrc": bashrc, "more": "npm () { :; }"} {
			if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if why := Read("npm test", home, nil).Obstacle("npm"); (why != "") != want {
			t.Errorf("%q: got %q", bashrc, why)
		}
	}
}

func TestAnExportedFunction(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("BASH_FUNC_make%%", "() { :; }")
	if s := Read("make", "", nil); s.Obstacle("make") == "" || s.Obstacle("git") != "" {
		t.Errorf("got %+v", s)
	}
}
