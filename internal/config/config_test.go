package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func saved(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFaultsPauseAndAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\n[hooks":                                   ":2: ",
		"\uFEFF\r\nlevel = 'fast'\r\n":               ":2: level must be",
		"[tracking]\nenabled = 'false'":              ":2: tracking.enabled must be true or false",
		"tracking = false":                           ":1: tracking must be a table",
		"[tracking]\nhistory_days = -1":              ":2: tracking.history_days must be",
		"[hooks]\nexclude_commands = 'ls'":           ":2: hooks.exclude_commands must be a list",
		"[hooks]\nexclude_commands = [1]":            ":2: hooks.exclude_commands must be a list",
		"[hooks]\nexclude_commands = ['^(']":         ":2: hooks.exclude_commands has",
		"[hooks]\ntransparent_prefixes = ['^a']":     ":2: hooks.transparent_prefixes takes",
		"level = 'tight'\nlevel = 'tight'":           ":2: level is already set on line 1",
		"\xff\xfel\x00":                              "UTF-16",
		strings.Repeat("#", maxFile+1):               "1 MB",
		strings.Repeat("a=1\n", 2000):                "over 1000 keys",
		"a = " + strings.Repeat("[", maxFile-10):     ":1: ",
		"a = " + strings.Repeat("{b=", maxFile/3-10): ":1: ",
	} {
		c := Load(saved(t, text))
		if c.Fault == nil || !strings.Contains(c.Fault.Error(), want) || c.Saves() || !c.ExcludesLine("ls") {
			t.Errorf("%.40q: fault %.200v, want %q and a pause", text, c.Fault, want)
		}
	}
}

func TestOlderKeys(t *testing.T) {
	for _, c := range []struct {
		text    string
		saves   bool
		entries int
	}{
		{"tee = {enabled = false, mode = 'always'}", false, 0},
		{"tee = {enabled = true, mode = 'never', max_files = 3}", false, 3},
		{"tee.enabled = false\nretriever = {mode = 'sqlite', tee_max_files = 3}", true, 0},
		{"retriever = {mode = 'tee', max_entries = 9, tee_max_files = 3}", true, 3},
	} {
		if got := Load(saved(t, c.text)); got.Saves() != c.saves || got.RecallEntries != c.entries {
			t.Errorf("%s: saves %t, keeps %d", c.text, got.Saves(), got.RecallEntries)
		}
	}
}

func TestWithRecall(t *testing.T) {
	for before, want := range map[string]string{
		"\uFEFF[retriever] # a\r\nx = 1\r\n": "\uFEFF[retriever] # a\r\nmode = \"tee\"\r\nx = 1\r\n",
		"retriever.mode = 'sqlite' # a":      "retriever.mode = \"tee\" # a",
		"level = 'tight'":                    "level = 'tight'\n[retriever]\nmode = \"tee\"\n",
		"retriever = {max_entries = 1}":      "",
	} {
		if got, err := WithRecall("f", []byte(before), "tee"); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%q became %q, %v", before, got, err)
		}
	}
}

func TestDocsListEveryKey(t *testing.T) {
	page, err := os.ReadFile("../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	names := variables
	for _, s := range settings {
		names += " " + s.name + " " + s.older
	}
	for _, row := range inert {
		names += " " + row.names
	}
	for name := range strings.FieldsSeq(names) {
		if !strings.Contains(string(page), "`"+name) {
			t.Errorf("docs/config.md lacks %s", name)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	path := saved(b, strings.NewReplacer("# ex", "ex", "# in", "in", "# tr", "tr", "# max", "max").Replace(Template))
	for b.Loop() {
		if c := Load(path); c.Fault != nil || c.Excludes([]string{"git", "status"}) {
			b.Fatal(c.Fault)
		}
	}
}
