package rewrite_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/rewrite"
)

func explained(shell rewrite.WindowsShell, line string) string {
	posix, ok := shell.AsPOSIX(line)
	if !ok {
		return ""
	}
	return describe(rewrite.Printers(posix)...)
}

func TestALineThatBothWindowsShellsReadAlike(t *testing.T) {
	for line, want := range map[string]string{ // "" is left alone
		"git.exe status -s":              "git status=git-status",
		"GIT status\r\n":                 "git status=git-status",
		"npm.CMD test 2>&1":              "npm test=task-runner",
		`C:\Go\bin\Go.exe test .\...`:    "go test=go",
		`.\gradlew.bat build`:            "gradlew=gradle",
		`.venv\Scripts\python -m pytest`: "pytest=pytest",
		"py -3 -m pytest":                "pytest=pytest",
		`rg -n "a|b c" src\api`:          "rg=grep",
		`rg token C:\shop\.env`:          "rg=grep secret",
		"curl.exe -s localhost":          "curl=curl",
		`type src\a.go`:                  "type= read",
		"Get-Content -Tail 5 a.log":      "get-content= read",
		`GC .\.env`:                      "gc= read secret",
		"git show HEAD:go.mod":           "git show= read",

		"": "", "dir": "", "sort a": "", `find "x" a`: "", `C:\Windows\System32\find.exe "x" a`: "", "tree /f": "",
		"Get-ChildItem": "", "some-tool": "", `.\test.bat`: "", "rtk.exe git status": "", "timeout 5 git status": "",
		"git status; type a": "", "git status & type a": "", "git status && type a": "", "git diff | more": "",
		"git status\ntype a": "", "git diff >a": "", "git diff (gc a)": "", `git log "a`: "", `rg "a""b"`: "",
		"git status # a": "", "git " + strings.Repeat("-p ", 50_000) + "status": "",
	} {
		for _, shell := range []rewrite.WindowsShell{rewrite.PowerShell, rewrite.Cmd} {
			if got := explained(shell, line); got != want {
				t.Errorf("shell %d, %.60q: got %q, want %q", shell, line, got, want)
			}
		}
	}
}

func TestALineThatTheWindowsShellsReadDifferently(t *testing.T) {
	for line, want := range map[string]struct{ powerShell, cmd string }{
		`& "C:\Program Files\Go\bin\go.exe" vet`: {"go vet=go", ""},
		`"C:\Program Files\Go\bin\go.exe" vet`:   {"", "go vet=go"},
		"ls":                                     {"", "ls=ls"},
		"Curl localhost":                         {"", "curl=curl"},
		"diff a b":                               {"", "diff=diff"},
		"rg 'a | more'":                          {"rg=grep", ""},
		"git log %RANGE%":                        {"git log=git-log", ""},
		`git log "$(gc a)"`:                      {"", "git log=git-log"},
		"git log @range":                         {"", "git log=git-log"},
		`rg "a”; gc “b"`:                         {"", "rg=grep"},
	} {
		powerShell, cmd := explained(rewrite.PowerShell, line), explained(rewrite.Cmd, line)
		if powerShell != want.powerShell || cmd != want.cmd {
			t.Errorf("%s: got %q and %q, want %q", line, powerShell, cmd, want)
		}
	}
}

func TestWindowsArgumentsStayText(t *testing.T) {
	line, _ := rewrite.PowerShell.AsPOSIX(`rg --glob="*.go" '$(a) \b' "it's" "" src\api`)
	want := []string{"--glob=*.go", `$(a) \b`, "it's", "", `src\api`}
	if got := rewrite.Printers(line); len(got) != 1 || !slices.Equal(got[0].Args, want) {
		t.Errorf("%s: got %+v", line, got)
	}
}

func TestWindowsInAPOSIXLine(t *testing.T) {
	for line, want := range map[string]string{
		"type a.txt":                       "type= read",
		"Get-Content a.log | grep x":       "Get-Content= read fragment",
		"pwsh -NoProfile -c 'gc a | sort'": "pwsh= read",
		"powershell.exe -Command type a":   "type= read",
		"powershell -EncodedCommand ZwBj":  "powershell= read",
		"powershell 'cat a'":               "powershell= read",
		`cmd /c "cd a && type b"`:          "cmd= read",
		"cmd.exe //C git.exe status":       "git status=git-status",
		"pwsh -c ls":                       "pwsh= read",
		"pwsh -File build.ps1":             "pwsh=",
	} {
		if got := describe(rewrite.Printers(line)...); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
		if got := rewrite.Wrap(line, rewrite.Options{}).Line; got != line {
			t.Errorf("%s: wrapped as %s", line, got)
		}
	}
}

func TestLookupOfAWindowsProgram(t *testing.T) {
	for line, want := range map[string]string{
		`C:\Git\cmd\GIT.EXE status`:     "git status=git-status",
		`node_modules\.bin\tsc.cmd`:     "tsc=tsc",
		"npx.cmd vitest run":            "vitest=vitest",
		`.\mvnw.cmd test`:               "mvnw=mvn",
		`.\scripts\test.bat`:            "test.bat=script",
		`C:\Windows\System32\find.exe`:  "find.exe=",
		`C:\Users\me\bin\some-tool.exe`: "some-tool.exe=",
	} {
		if got := describe(rewrite.Lookup(strings.Fields(line))); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if got := rewrite.Printers(`'C:\bin\rtk.exe' git status`); got != nil {
		t.Errorf("rtk.exe is not seen as rtk: %+v", got)
	}
}
