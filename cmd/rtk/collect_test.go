//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// A collector is an agent that gives each command a file for stdout and one for stderr.
type collector struct {
	*testing.T
	dir string
	env []string
}

func newCollector(t *testing.T, vars ...string) collector {
	dir := t.TempDir()
	env, err := isolated(dir)
	if err != nil {
		t.Fatal(err)
	}
	c := collector{t, dir, append(env, vars...)}
	c.run("git init -q && printf 'rtk git status >file\\n:\\n' >one.sh")
	c.run("printf 'rtk git status >file 2>e\\n:\\n' >two.sh")
	c.run("echo 'rtk git status >file 2>&1' >both.sh")
	return c
}

func (c collector) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = c.dir, c.env
	return cmd
}

func (c collector) hook(line string) string {
	payload, _ := json.Marshal(map[string]any{
		"tool_name": "Bash", "cwd": c.dir, "session_id": "s", "tool_input": map[string]string{"command": line},
	})
	cmd := c.command("sh", "-c", "rtk hook codex")
	cmd.Stdin = strings.NewReader(string(payload))
	reply, err := cmd.Output()
	if err != nil {
		c.Fatal(err)
	}
	return gjson.GetBytes(reply, "hookSpecificOutput.updatedInput.command").Str
}

func (c collector) run(line string) string {
	create := func(name string) *os.File {
		f, err := os.Create(filepath.Join(c.dir, name))
		if err != nil {
			c.Fatal(err)
		}
		return f
	}
	stdout, stderr := create("out"), create("err")
	defer stdout.Close()
	defer stderr.Close()
	cmd := c.command("sh", "-c", line)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if err := cmd.Run(); err != nil {
		c.Fatalf("%s: %v: %s", line, err, c.read("err"))
	}
	return c.read("out")
}

func (c collector) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(c.dir, name))
	return string(text)
}

func (c collector) expect(compressed bool, what, status string) {
	c.Helper()
	if !strings.Contains(status, "one.sh") || strings.Contains(status, `(use "git add`) == compressed {
		c.Errorf("%s: want compressed = %t, got:\n%s", what, compressed, status)
	}
}

func TestOurHookGetsCompressionInFiles(t *testing.T) {
	c := newCollector(t)
	for _, line := range []string{
		"git status", "git status 2>/dev/null", "git status; git status; :", "rtk git status",
		"for i in 1 2; do git status; done",
	} {
		c.expect(false, "with no note", c.run("rtk git status"))
		c.expect(true, line, c.run(c.hook(line)))
	}
}

func TestSettingGetsCompressionInFiles(t *testing.T) {
	c := newCollector(t, "RTK_OUTPUT_IN_FILES=1")
	c.expect(true, "the variable", c.run("rtk git status"))
	c = newCollector(t)
	c.run(`rtk config --create && printf '[hooks]\noutput_in_files = true\n' >"$(find home -name config.toml)"`)
	c.expect(true, "the key", c.run("rtk git status"))
	c.expect(false, "the variable over the key", c.run("RTK_OUTPUT_IN_FILES=0 rtk git status"))
}

func TestRedirectStaysUntouchedBesideCollectedOutput(t *testing.T) {
	for _, setting := range []string{"0", "1"} {
		c := newCollector(t, "RTK_OUTPUT_IN_FILES="+setting)
		waiting := c.hook("git status")
		if _, err := c.command("sh", "-c", "rtk git status >file").CombinedOutput(); err != nil {
			t.Fatal(err)
		}
		c.expect(false, "a person's", c.read("file"))
		lines := []string{
			c.hook("rtk git status >file"), c.hook("rtk --as make sh two.sh"), c.hook("rtk --as make sh both.sh"),
		}
		if runtime.GOOS == "linux" {
			lines = append(lines, "rtk git status >file", "sh one.sh", "sh two.sh")
			lines = append(lines, "sh -c '{ rtk git status; } >file; :'")
		}
		for _, line := range lines {
			c.run("rm file")
			c.run(line)
			c.expect(false, line, c.read("file"))
		}
		c.expect(true, "the announced command", c.run(waiting))
	}
}
