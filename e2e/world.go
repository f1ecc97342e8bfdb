//go:build e2e && linux

// Package e2e runs rtk under real coding agents, which talk to a scripted model
// on loopback. `make e2e` installs the agents and runs it.
//
// The tests run as an unprivileged user with a cleared environment, in network,
// mount and pid namespaces of their own. They share /tmp and /etc, which New
// empties, so they never run in parallel. Each agent is one file with one
// method of World.
package e2e

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rtk/rtk/e2e/model"
)

// World is a throwaway home with a project and a copy of rtk in it.
type World struct {
	T       *testing.T
	Home    string
	Project string   // a git repository, and the working directory of every command
	Binary  string   // rtk, in a folder that is not on PATH
	Prompt  string   // what the user says to Claude Code or Codex, if not "go"
	Env     []string // the whole environment; a later entry wins
}

// New returns a world in which rtk is not yet installed in any agent.
func New(t *testing.T) *World { return NewNamed(t, "home") }

// NewNamed is New with a chosen name for the home folder, such as one with spaces.
func NewNamed(t *testing.T, name string) *World {
	t.Helper()
	root, err := os.MkdirTemp(homesDir, "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	home := filepath.Join(root, name)
	w := &World{T: t, Home: home, Project: home + "/shop", Binary: home + "/opt/rtk", Env: []string{
		"HOME=" + home, "PATH=" + systemPath, "USER=u", "SHELL=/bin/bash", "LANG=C.UTF-8", "TERM=dumb",
		"GOCACHE=" + goCacheDir, "GOFLAGS=-trimpath -vet=off -buildvcs=false", "GOTOOLCHAIN=local",
		"GOPROXY=off", "CGO_ENABLED=0",
	}}
	w.empty("/tmp")
	for _, dir := range managedDirs {
		w.empty("/etc/" + dir)
	}
	w.check(copyProgram(toolsDir+"/rtk", w.Binary))
	w.check(os.Mkdir(w.Project, 0o755))
	w.Write("~/.profile", "export PATH="+systemPath+"\n") // a login shell resets it
	w.Write("~/.gitconfig", "[user]\nname = u\nemail = u@example.com\n[init]\ndefaultBranch = main\n")
	w.Sh("git init -q")
	return w
}

func (w *World) empty(dir string) {
	entries, err := os.ReadDir(dir)
	w.check(err)
	for _, entry := range entries {
		w.check(os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
}

func (w *World) check(err error) {
	w.T.Helper()
	if err != nil {
		w.T.Fatal(err)
	}
}

// Need skips the test unless the programs are there.
func (w *World) Need(programs ...string) {
	w.T.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			w.T.Skipf("%s is not installed", program)
		}
	}
}

// Path resolves a name that is absolute, begins with "~/", or lies in the project.
func (w *World) Path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(w.Home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.Project, name)
}

// Write creates a file and its folders. A script with a "#!" line is executable.
func (w *World) Write(name, content string) {
	w.T.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	w.check(os.MkdirAll(filepath.Dir(w.Path(name)), 0o755))
	w.check(os.WriteFile(w.Path(name), []byte(content), mode))
}

// Read returns a file's content.
func (w *World) Read(name string) string {
	w.T.Helper()
	data, err := os.ReadFile(w.Path(name))
	w.check(err)
	return string(data)
}

// Output is how a command ended.
type Output struct {
	Stdout, Stderr string
	Status         int
}

// Exec runs a program in the project, with stdin closed and env added to the world's.
func (w *World) Exec(env []string, program string, args ...string) Output {
	w.T.Helper()
	ctx, cancel := context.WithTimeout(w.T.Context(), 3*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = w.Project, &stdout, &stderr, time.Second
	cmd.Env = append(append(cmd.Env, w.Env...), env...)
	err := cmd.Run()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		w.T.Fatalf("%s %q: %v\n%s%s", program, args, err, &stdout, &stderr)
	}
	return Output{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Sh runs a shell script that must succeed, and returns its stdout.
func (w *World) Sh(script string) string {
	w.T.Helper()
	return w.succeed(script, w.Exec(nil, "/bin/sh", "-ec", script))
}

// Rtk runs an rtk command that must succeed, and returns its stdout.
func (w *World) Rtk(args ...string) string {
	w.T.Helper()
	return w.succeed("rtk "+strings.Join(args, " "), w.Exec(nil, w.Binary, args...))
}

func (w *World) succeed(what string, out Output) string {
	w.T.Helper()
	if out.Status != 0 {
		w.T.Fatalf("%s: exit %d\n%s%s", what, out.Status, out.Stdout, out.Stderr)
	}
	return out.Stdout
}

// Metrics is the fixed part of `rtk metrics --json`.
type Metrics struct {
	Attempted, Rewritten, Missing, Executed int
	TokensBefore                            int `json:"tokens_before"`
	TokensAfter                             int `json:"tokens_after"`
	Verdict                                 string
}

// Metrics asks rtk for its counts.
func (w *World) Metrics(args ...string) (metrics Metrics) {
	w.T.Helper()
	out := w.Exec(nil, w.Binary, append([]string{"metrics", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(out.Stdout), &metrics); err != nil {
		w.T.Fatalf("rtk metrics: %v\n%s%s", err, out.Stdout, out.Stderr)
	}
	return metrics
}

// Run is one session of an agent: what its model saw, and what it printed.
type Run struct {
	model.Record
	Output
}

// play serves steps to the agent that launch starts, and requires a result for each.
func (w *World) play(api model.API, steps []model.Step, launch func(url string) Output) Run {
	w.T.Helper()
	server := model.Start(api, steps)
	out := launch(server.URL)
	run := Run{server.Close(), out}
	if len(run.Results) != len(steps) || len(run.Errors) > 0 {
		w.T.Fatalf("the agent answered %d of %d calls, and exited %d; unreadable requests: %v\n%s%s",
			len(run.Results), len(steps), out.Status, run.Errors, out.Stdout, out.Stderr)
	}
	return run
}

// installed returns the path of a file of an agent's npm package.
func (w *World) installed(name string) string {
	w.T.Helper()
	path := filepath.Join(modulesDir, name)
	if _, err := os.Stat(path); err != nil {
		w.T.Fatalf("%s is not in RTK_E2E_AGENTS; `make e2e` installs it", name)
	}
	return path
}

// nodeIn returns the Node.js for the agents in that folder.
func nodeIn(dir string) string {
	node := dir + "/runtime/bin/node"
	if _, err := os.Stat(node); err != nil {
		return "node" // the machine's own is recent enough
	}
	return node
}
