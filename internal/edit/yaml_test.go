package edit

import (
	"strings"
	"testing"
)

// inEachEncoding runs a case with LF, and with CRLF and a byte-order mark.
func inEachEncoding(t *testing.T, before, want string, change func(*YAML) error) {
	t.Helper()
	windows := func(s string) string { return bom + strings.ReplaceAll(s, "\n", "\r\n") }
	for i, c := range [][2]string{{before, want}, {windows(before), windows(want)}} {
		if i > 0 && !strings.Contains(before, "\n") {
			continue
		}
		y, err := ParseYAML([]byte(c[0]))
		if err == nil {
			err = change(y)
		}
		if got := string(y.Bytes()); err != nil || got != c[1] {
			t.Errorf("%q became %q, %v; want %q", c[0], got, err, c[1])
		}
	}
}

func TestYAMLAdd(t *testing.T) {
	const block = "plugins:\n  enabled:\n    - rtk\n"
	for _, c := range [][2]string{
		{"", block},
		{"# 配置\n", "# 配置\n" + block},
		{"---\n", "---\n" + block},
		{"a: 1", "a: 1\n" + block},
		{"---\na: 1\n...\n", "---\na: 1\n" + block + "...\n"},
		{"a: |\n  plugins:\n    enabled: []\n", "a: |\n  plugins:\n    enabled: []\n" + block},
		{`{"a": 1}`, `{plugins: {enabled: [rtk]}, "a": 1}`},
		{"plugins:\na: 1\n", block + "a: 1\n"},
		{"plugins:", block},
		{"a: |\n  x", block + "a: |\n  x"},
		{"a: |\n  x\n  \ty: z\n", "a: |\n  x\n  \ty: z\n" + block},
		{"plugins: null # none\n", "plugins: {enabled: [rtk]} # none\n"},
		{"plugins: {}\n", "plugins: {enabled: [rtk]}\n"},
		{"plugins:\n    disabled: [a]\n", "plugins:\n    enabled:\n      - rtk\n    disabled: [a]\n"},
		{"plugins:\n  enabled:\n  disabled: []\n", block + "  disabled: []\n"},
		{"plugins:\n  enabled: ~\n", "plugins:\n  enabled: [rtk]\n"},
		{"plugins:\n  enabled: ''\n", "plugins:\n  enabled: [rtk]\n"},
		{"plugins:\n  enabled: rtk\n", "plugins:\n  enabled: [rtk]\n"},
		{"plugins:\n  enabled: \"a\" # one\n", "plugins:\n  enabled: [rtk, \"a\"] # one\n"},
		{"plugins:\n  enabled: []\n", "plugins:\n  enabled: [rtk]\n"},
		{"plugins: {名: 字, enabled: [ a ]}\n", "plugins: {名: 字, enabled: [ rtk, a ]}\n"},
		{"plugins:\n  enabled: [\n    a,\n  ]\n", "plugins:\n  enabled: [\n    rtk,\n    a,\n  ]\n"},
		{"plugins:\n  enabled: # on\n  # why\n  - a\n", "plugins:\n  enabled: # on\n  - rtk\n  # why\n  - a\n"},
		{"'plugins':\n  \"enabled\": &on\n    - a\n", "'plugins':\n  \"enabled\": &on\n    - rtk\n    - a\n"},
		{"x: &x {k: 1}\ny: *x\nplugins:\n  <<: *x\n",
			"x: &x {k: 1}\ny: *x\nplugins:\n  enabled:\n    - rtk\n  <<: *x\n"},
		{"lsp: {enabled: []}\nplugins: {enabled: []}\n", "lsp: {enabled: []}\nplugins: {enabled: [rtk]}\n"},
		{"plugins: {enabled: [a]}\nplugins: {enabled: [b]}\n",
			"plugins: {enabled: [a]}\nplugins: {enabled: [rtk, b]}\n"},
		{"plugins: {enabled: ['rtk']}\n", "plugins: {enabled: ['rtk']}\n"},
	} {
		inEachEncoding(t, c[0], c[1], func(y *YAML) error { return y.Add("rtk", "plugins", "enabled") })
	}
}

func TestYAMLRemove(t *testing.T) {
	for _, c := range [][2]string{
		{"on: [rtk]\n", "on: []\n"},
		{"on: [rtk, rtk-rewrite]\n", "on: [rtk-rewrite]\n"},
		{"on: [rtk-rewrite, 'rtk']\n", "on: [rtk-rewrite]\n"},
		{"on: [rtk, a, rtk, b] # rtk\n", "on: [a, b] # rtk\n"},
		{"on: [\n  rtk,\n  a\n]\n", "on: [\n  a\n]\n"},
		{"on:\n- rtk\noff:\n- rtk\n", "on:\noff:\n- rtk\n"},
		{"on:\n  # - rtk\n  - rtk # saves tokens\n  - a\n", "on:\n  # - rtk\n  # saves tokens\n  - a\n"},
		{"off: [rtk]\n", "off: [rtk]\n"},
	} {
		inEachEncoding(t, c[0], c[1], func(y *YAML) error { return y.Remove("rtk", "on") })
	}
}

func TestYAMLRefusals(t *testing.T) {
	for _, c := range [][2]string{
		{"a: &a [x]\nplugins:\n  enabled: *a\n", `line 3: "plugins.enabled" is shared`},
		{"plugins:\n  enabled: &a [x]\nb: *a\n", `line 2: "plugins.enabled" is shared`},
		{"a: &a {enabled: [x]}\nplugins:\n  <<: *a\n", `line 2: "plugins.enabled" is shared`},
		{"plugins:\n  enabled: a, b\n", `line 2: "plugins.enabled" is a string, but must be a list`},
		{"plugins:\n  enabled: true\n", `line 2: "plugins.enabled" is true, but must be a list`},
		{"a: 1\nplugins: [x]\n", `line 2: "plugins" is a list, but must be a mapping`},
		{"- a\n", "line 1: the top level is a list"},
		{"a: 1\n---\nb: 2\n", "line 2: a second document"},
		{"plugins:\n\tenabled: []\n", "line 2: indented with a tab"},
		{"plugins:\n  \tenabled: []\n", "line 2: indented with a tab"},
		{"key: secret\nplugins: [a\n", "line 2: "},
		{"a: 1\n# caf\xe9\n", "line 2: the text is not UTF-8"},
		{"\xff\xfea\x00", "UTF-16"},
		{"a: " + strings.Repeat("[", 999), "nested more than 200 deep"},
		{strings.Repeat("#\n", maxYAMLSize), "larger than 512 KiB"},
	} {
		y, err := ParseYAML([]byte(c[0]))
		if err == nil {
			err = y.Add("rtk", "plugins", "enabled")
			if string(y.Bytes()) != c[0] {
				t.Errorf("%q was changed to %q", c[0], y.Bytes())
			}
		}
		if err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.60q gave %v, want %q", c[0], err, c[1])
		}
	}
}
