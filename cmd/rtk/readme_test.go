//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// A shownRun is one side of an example in a README.
type shownRun struct{ command, output string }

// sideBySide finds the examples that show a command on the left, and the same behind rtk on the right.
var sideBySide = regexp.MustCompile(`(?m)^(    \$ .* )\$ rtk .*\n(?:    .*\n)+`)

func TestREADMEsShowTheRealOutput(t *testing.T) {
	folders := map[string]string{"ls -la": listedFolder(t), "go test -v": failingModule(t)}
	env, err := isolated(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	env = append(env, "CGO_ENABLED=0", "GOCACHE="+strings.TrimSpace(string(cache)))

	for _, name := range []string{"README.md", "README.zh-CN.md"} {
		runs := shownRuns(t, filepath.Join("../..", name))
		if len(runs) != 2*len(folders) {
			t.Errorf("%s shows %d runs, want %d", name, len(runs), 2*len(folders))
		}
		for _, run := range runs {
			folder, known := folders[strings.TrimPrefix(run.command, "rtk ")]
			if !known {
				t.Fatalf("%s shows `%s`, for which there is no folder to run in", name, run.command)
			}
			got := outputOfLine(t, run.command, folder, env)
			if diff := cmp.Diff(steady(run.output), steady(got)); diff != "" {
				t.Errorf("%s, `%s` (-shown +real):\n%s", name, run.command, diff)
			}
		}
	}
}

func shownRuns(t *testing.T, path string) (runs []shownRun) {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range sideBySide.FindAllStringSubmatch(string(page), -1) {
		var left, right []string
		for _, line := range strings.Split(strings.TrimSuffix(example[0], "\n"), "\n") {
			column := min(len(example[1]), len(line))
			left = append(left, strings.TrimRight(line[len("    "):column], " "))
			right = append(right, line[column:])
		}
		for _, side := range [][]string{left, right} {
			runs = append(runs, shownRun{strings.TrimPrefix(side[0], "$ "), strings.Join(side[1:], "\n")})
		}
	}
	return runs
}

func outputOfLine(t *testing.T, line, folder string, env []string) string {
	t.Helper()
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = folder, env
	output, err := cmd.CombinedOutput()
	var failed *exec.ExitError
	if err != nil && !errors.As(err, &failed) {
		t.Fatal(err)
	}
	return string(output)
}

// varying is what differs between machines and runs, and what stands for it.
var varying = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`(?m)(\S)[ \t]+`), "$1 "}, // padding, and tabs, which the page shows as spaces
	{regexp.MustCompile(`\d+\.\d+s\b`), "DURATION"},
	{regexp.MustCompile(`(?m)^total \d+$`), "total"},
	{regexp.MustCompile(`(?m)^d\S{9,10} .* \d\d:\d\d `), "FOLDER "},
	{regexp.MustCompile(`(?m)^(-\S{9})\S? \d+ \S+ \S+ (\d+) .* \d\d:\d\d `), "$1 $2 "},
}

func steady(output string) string {
	for _, part := range varying {
		output = part.pattern.ReplaceAllString(output, part.with)
	}
	return strings.TrimRight(output, "\n")
}

func listedFolder(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	cache, file := filepath.Join(folder, "__pycache__"), filepath.Join(folder, "init.py")
	err := errors.Join(
		os.Mkdir(cache, 0o700), os.WriteFile(file, make([]byte, 9276), 0o600),
		os.Chmod(folder, 0o775), os.Chmod(cache, 0o775), os.Chmod(file, 0o664),
	)
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func failingModule(t *testing.T) string {
	t.Helper()
	module, err := txtar.ParseFile("testdata/readme/cart.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := txtar.Write(module, folder); err != nil {
		t.Fatal(err)
	}
	return folder
}
