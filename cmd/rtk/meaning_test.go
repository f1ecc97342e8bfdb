//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rtk/rtk/rewrite"
)

// A lineMaker draws shell lines. Every pipe and substitution copies what it
// carries to a file, so that comparing files compares those bytes too.
type lineMaker struct {
	*rapid.T
	files   int
	timeout string // a prefix, if the system has that program
}

func (m *lineMaker) oneOf(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(m.T, "choice")
}

func (m *lineMaker) file() string {
	m.files++
	return fmt.Sprintf("../out/%d", m.files)
}

func (m *lineMaker) simple() string {
	return m.oneOf("", "", "A=1 ", "env B='x y' ", "command ", m.timeout) + m.oneOf(
		"grep -Hn hit hits", "grep -Hn 'hit [0-9]' hits", `grep -Hn "no | such; \"text\"" hits`, "grep -Hn hit <hits",
		"find deep -type f", "diff -u hits /dev/null", "ls nope", "false", "echo 'grep -Hn hit hits'", "exit 7",
		"./test.sh", "bin/test 3", "sh test.sh 4", "./build.sh", "docker compose exec -T app ./test.sh 5",
		"docker compose run --rm app sh -c 'cd . && bin/test'",
	) + m.oneOf("", "", " 2>&1", " 2>/dev/null")
}

// stage draws a later stage of a pipeline. Each reads all its input, so none ends the one before it with a signal.
func (m *lineMaker) stage() string {
	return m.oneOf(" | ", " | ", " |& ") + m.oneOf(
		"tee "+m.file(), "tee -a "+m.file()+" "+m.file(), "tee "+m.file()+" nowhere/log", "cat", "sort", "sort -ru",
		"sort -o "+m.file(), "sort --output="+m.file(), "uniq", "uniq -c", "uniq - "+m.file(), "tail -30",
	)
}

// search draws a pipeline in which xargs runs a command that rtk serves.
func (m *lineMaker) search() string {
	return m.oneOf("echo hits", "echo hits nope", "find . -name hits", "cat list", "false") + " | xargs " +
		m.oneOf("grep -Hn hit", "-n1 grep -H 'hit 1'", "-I{} grep -Hn nothing {}", "./test.sh 255", "ls")
}

func (m *lineMaker) command(depth int) string {
	if depth == 0 {
		return m.simple()
	}
	inner := func() string { return m.command(depth - 1) }
	group := func() string { return "{ " + inner() + "\n}" }
	shapes := []func() string{
		m.simple,
		func() string { return inner() + m.oneOf(" && ", " || ", "; ", "\n") + inner() },
		func() string { return m.simple() + m.oneOf(" >", " >>", " &>", " 2>", " 1>") + m.file() },
		func() string { return group() + m.oneOf(" >", " 2>&1 >", " &>>") + m.file() },
		func() string {
			return m.simple() + " | tee -a " + m.file() + m.oneOf(" | tail -3", " | grep 1", " | grep nope", " | wc -l")
		},
		func() string { return m.simple() + m.stage() + m.oneOf("", "", m.stage(), " >>"+m.file()) },
		func() string { return m.search() + m.oneOf("", "", m.stage(), " >>"+m.file()) },
		func() string {
			statuses := `; echo "${PIPESTATUS[*]}${pipestatus[*]}" >>` + m.file()
			return "{ " + m.oneOf(m.search(), m.simple()+m.stage()) + statuses + "; }"
		},
		func() string { return group() + m.oneOf(" | ", " |& ") + "cat >>" + m.file() },
		func() string { return m.simple() + " | tail -20 >>" + m.file() },
		func() string { return `echo "$( ` + inner() + "\n)\" >>" + m.file() },
		func() string { return "v=`" + m.simple() + "`; echo \"$? $v\" >>" + m.file() },
		// Without the colon, zsh closes the pipe when the last command is redirected, and cat does not wait for it.
		func() string { return "cat <( " + inner() + "\n: ) >>" + m.file() },
		func() string {
			return "{ cat >>" + m.file() + " <<EOF\ngrep -Hn hit hits\n$(" + m.simple() + ")\nEOF\n}"
		},
		func() string { return "( " + inner() + "\n)" },
		func() string { return "( exec >>" + m.file() + "; " + inner() + "\n)" },
		func() string { return "for i in 1 2; do " + inner() + "\ndone" + m.oneOf("", " | cat >>"+m.file()) },
		func() string { return "if " + inner() + "\nthen " + inner() + "\nelse echo $? >>" + m.file() + "; fi" },
		func() string { return fmt.Sprintf("{ f%d() %s; f%[1]d | cat >>%[3]s; }", depth, group(), m.file()) },
		func() string { return "( . ./" + m.oneOf("function", "alias", "redirect") + ".sh; " + inner() + "\n)" },
		func() string { return `( eval "$(cat function.sh)"; ` + inner() + "\n)" },
		func() string { return "( . venv/bin/activate; " + inner() + "\n)" },
		func() string { return "( find() { echo mine >>" + m.file() + "; }; " + inner() + "\n)" },
	}
	return shapes[rapid.IntRange(0, len(shapes)-1).Draw(m.T, "shape")]()
}

// An outcome is all that a line does, apart from what it shows its reader.
type outcome struct {
	Status int
	Files  map[string]string
}

// runIn runs line with the shell, which script puts on a terminal if that is asked for.
func runIn(t *testing.T, shell string, terminal bool, dir string, env []string, line string) (o outcome, shown string) {
	out := filepath.Join(dir, "../out")
	if err := os.Mkdir(out, 0o700); err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(out)
	cmd := exec.Command(shell, "-c", line)
	if terminal {
		cmd = exec.Command("script", "-qec", shell+` -c "$LINE"`, os.DevNull)
	}
	cmd.Dir, cmd.Env = dir, append([]string{"LINE=" + line}, env...)
	text, _ := cmd.CombinedOutput()
	o = outcome{cmd.ProcessState.ExitCode(), map[string]string{}}
	names, _ := fs.Glob(os.DirFS(out), "*")
	for _, name := range names {
		data, _ := os.ReadFile(filepath.Join(out, name))
		o.Files[name] = string(data)
	}
	return o, string(text)
}

func TestRewritingKeepsALinesMeaning(t *testing.T) {
	t.Parallel()
	t.Run("bash", func(t *testing.T) { keepsMeaning(t, "bash", "shopt -s expand_aliases\n") })
	// With multios, zsh copies output to its files from a process that may outlive the line.
	t.Run("zsh", func(t *testing.T) { keepsMeaning(t, "zsh", "unsetopt multios\n") })
}

func keepsMeaning(t *testing.T, shell, options string) {
	if exec.Command(shell, "-c", "true |& true").Run() != nil {
		t.Skipf("this system has no %s, or one that is too old", shell)
	}
	t.Parallel()
	hasTerminal, timeout := exec.Command("script", "-qec", "true", os.DevNull).Run() == nil, "timeout 60 "
	if !hasTerminal {
		t.Log("no line runs on a terminal, which takes util-linux's script")
	}
	if _, err := exec.LookPath("timeout"); err != nil {
		t.Log("no line has a timeout, which is not installed")
		timeout = ""
	}
	setup := shellLine(t, `mkdir -p in/deep/er/still; cd in; i=0; while [ $((i += 1)) -le 40 ]; do
		echo "    hit $i" >>hits; : >deep/er/still/$i; done
		echo 'find() { echo sourced >>../out/function; }' >function.sh
		echo 'alias diff="echo aliased >>../out/alias"' >alias.sh
		echo 'exec >>../out/redirect' >redirect.sh
		mkdir bin; echo hits >list
		echo 'seq -f "deep/er/still/%g" 40; echo "$*" >>../out/script; exit ${1:-0}' >bin/test
		{ echo '#!/bin/sh'; cat bin/test; } >test.sh
		printf '#!/bin/sh\nshift 4; exec "$@"\n' >bin/docker
		cp test.sh build.sh; chmod +x test.sh bin/*
		mkdir -p venv/bin; echo 'PATH=$PWD/venv/bin:$PATH' >venv/bin/activate`, "")
	if out, err := setup.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	lines := rapid.Custom(func(t *rapid.T) string {
		m := &lineMaker{T: t, timeout: timeout}
		return options + "PATH=$PWD/bin:$PATH\n" + m.oneOf("", "", "", ". ./alias.sh\n") +
			m.oneOf("", "set -o pipefail; ", "set -e; ") + m.command(3) + "\n" + m.command(1)
	})
	compressed := 0
	unseen := []string{
		"' tee ", "' cat", "' sort", "' uniq", "' xargs ", "rtk docker ", "rtk ./test.sh", "rtk bin/test",
	}
	for seed := range 600 {
		line := lines.Example(seed)
		rewritten := rewrite.Wrap(line, rewrite.Options{}).Line
		if rewritten == line {
			continue
		}
		unseen = slices.DeleteFunc(unseen, func(shape string) bool { return strings.Contains(rewritten, shape) })
		dir := filepath.Join(setup.Dir, "in")
		terminal := hasTerminal && seed%8 == 0
		want, typedShows := runIn(t, shell, terminal, dir, setup.Env, line)
		got, shows := runIn(t, shell, terminal, dir, setup.Env, rewritten)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("seed %d:\n%s\nbecame\n%s\n(-typed +rewritten):\n%s", seed, line, rewritten, diff)
		}
		if strings.Count(shows, "hits:") < strings.Count(typedShows, "hits:") {
			compressed++
		}
	}
	if len(unseen) > 0 {
		t.Errorf("no rewritten line had %q", unseen)
	}
	if compressed < 50 {
		t.Errorf("rtk compressed only %d lines' output, so the test shows little", compressed)
	}
}
