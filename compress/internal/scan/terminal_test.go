package scan

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAsDisplayed(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mred\x1b[0m\r":                         "red",
		" 10%\r 50%\r100%":                               "100%",
		"\x1b[1G\x1b[0K⠙\x1b[1G\x1b[0Kadded 3":           "added 3",
		"\x1b]8;;file:///a\x1b\\a.go\x1b]8;;\x1b\\":      "a.go",
		"1 of 3\rerror: 2 is bad\r3 of 3":                "1 of 3\rerror: 2 is bad\r3 of 3",
		"first old Mac line\rsecond":                     "first old Mac line\rsecond",
		"cut short \x1b[3":                               "cut short \x1b[3",
		"\x1b]0;a title that never ends, and then facts": "\x1b]0;a title that never ends, and then facts",
	} {
		if got := AsDisplayed(text); got != want {
			t.Errorf("AsDisplayed(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAMeterIsOverdrawn(t *testing.T) {
	for _, frame := range []string{
		"Réception d'objets:   2% (1/38)",
		"remote: Enumerating objects: 1204",
		" 14 30.2M   14 4367k    0     0  6412k      0  0:00:04 --:--:--  0:00:04 6412k",
		"  0% ━━━━━━━━━━━━━━━━━━━━ 0.0/120.4 kB • --:-- • ?",
		"    Building [=====>      ] 3/12: serde",
		"59ab5ab3c94d: Downloading [==>      ]  1.2MB/31MB",
		" 40%|████      | 4/10 [00:01<00:01,  3.9it/s]",
		"Reading package lists... 12%",
		"Initializing ...\r                ",
	} {
		if got := AsDisplayed("\r" + frame + "\r" + frame + "\r    \rdone"); got != "done" {
			t.Errorf("a meter left %q", got)
		}
	}
	for _, text := range []string{
		"run.sh: line 2: cd: build2\r: No such file or directory",
		"run.sh: line 3: \r: command not found",
		"Connecting to db-1\r:5432...",
		"1,tea,40%\r2,tea,50%\r3,tea,60%",
		"disk 95% full\r, says the probe",
		"1/2/2026 5\r1/3/2026 6",
	} {
		if got := AsDisplayed(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAFailuresValuesKeepTheirControls(t *testing.T) {
	for _, text := range []string{
		"expected: <ok> but was: <\x1b[32mok\x1b[0m>",
		"Expected: \"ok\"\nReceived: \"\x1b[31mok\x1b[39m\"",
		"E   AssertionError: assert a == b\nE     - ok\nE     + \x1b[1mok\x1b[0m",
		"got:\n\x1b[1mok\x1b[0m\nwant:\nok",
		"  left: \x1b[1mok\n right: ok",
		"not ok 1\nexpected: ok\nactual: ok\r\n",
		"starting\nerror: no such branch: main\r\n",
	} {
		if got := LinesAsDisplayed(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAToolsOwnControlsGo(t *testing.T) {
	for text, want := range map[string]string{
		"Expected: \x1b[32m2\x1b[39m":                        "Expected: 2",
		"Received: \x1b[31m\"o\x1b[7mk\x1b[27m\"\x1b[39m":    `Received: "ok"`,
		"Received: \x1b[31m\"\x1b[1mok\x1b[22m\"\x1b[39m":    "Received: \"\x1b[1mok\x1b[22m\"",
		"\x1b[33mWarning: expected 'github'\x1b[0m":          "Warning: expected 'github'",
		"\x1b[31mexpected \x1b[1m'a'\x1b[0m or \x1b[1m'b'":   "expected 'a' or 'b'",
		"- \x1b[32mleft-pad\x1b[0m":                          "- left-pad",
		"error: from a terminal\r\nexpected a tty\r\nprompt": "error: from a terminal\nexpected a tty\nprompt",
	} {
		if got := LinesAsDisplayed(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestDisplayKeepsEveryLineAndNeverGrows(t *testing.T) {
	parts := []string{
		"\n", "\r", "\a", "\x1b", "\x1b[", "\x1b]", "\x1b(", "\x1b\\", "1", "%", "G", "m", " ", "error",
		"got", "Received", ":", `"`, "\x1b[31m", "\x1b[39m",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(parts)).Draw(t, "parts"), "")
		got := LinesAsDisplayed(text)
		if len(got) > len(text) || strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Fatalf("got %q", got)
		}
	})
}
