// Package setup edits and inspects the files in which agents keep their hooks.
package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/rewrite"
)

// InstalledFlag tells `rtk hook` that rtk init wrote the hook that calls it.
const InstalledFlag = "--installed"

// Command returns the shell line that an agent runs. It always exits 0,
// since most agents take a failing hook for a refusal. If counts is set, it
// journals a call that could not start rtk; one hook of each agent does.
//
// Codex ties its trust to this text, so it must not change without need.
func Command(binary, agent string, counts bool) string {
	call := host.ShellWord(binary) + " hook " + agent + " " + InstalledFlag + " 2>/dev/null || "
	if system.Current() == system.Windows {
		call = notForPowerShell + call
	}
	if !counts {
		return call + "true"
	}
	data := "${XDG_DATA_HOME:-$HOME/.local/share}"
	if system.Current() == system.MacOS {
		data = "$HOME/Library/Application Support"
	}
	if system.Current() == system.Windows {
		data = "$LOCALAPPDATA"
	}
	return call + `(umask 077; d="${RTK_DATA_DIR:-` + data + `/rtk}/journal"; t=$(date -u +%Y-%m-%dT%H:%M:%SZ); ` +
		`mkdir -p "$d" && printf '{"v":1,"kind":"missing","time":"%s","agent":"` + agent + `"}\n' "$t" ` +
		`>>"$d/${t%T*}.jsonl") 2>/dev/null || true`
}

// notForPowerShell does nothing in Git Bash, and makes a comment of the rest of the line in PowerShell. There the
// line would be a syntax error, which Copilot, as it runs a project's Claude Code hooks, takes for a refusal.
const notForPowerShell = "echo ''# >/dev/null; "

// hookArgs are the arguments with which an installed hook starts rtk.
func hookArgs(agent string) []string { return []string{"hook", agent, InstalledFlag} }

// An Owner is who wrote a hook's command.
type Owner int

// The owners.
const (
	Foreign  Owner = iota
	Ours           // rtk init
	Upstream       // rtk-ai/rtk's init
)

// OwnerOf says who wrote a hook's command and, if we did, which binary it starts.
func OwnerOf(command, agent string) (o Owner, binary string) {
	if !strings.Contains(command, "rtk") && !strings.Contains(command, InstalledFlag) {
		return Foreign, ""
	}
	commands, _ := rewrite.Commands(command)
	if len(commands) == 0 || len(commands[0].Words) == 0 {
		return Foreign, ""
	}
	for _, c := range commands { // the user may have put something in front
		if len(c.Words) > 0 && slices.Equal(c.Words[1:], hookArgs(agent)) {
			return Ours, c.Words[0]
		}
	}
	words := commands[0].Words
	startsRTK := strings.TrimSuffix(filepath.Base(words[0]), ".exe") == "rtk"
	switch last := filepath.Base(words[len(words)-1]); {
	case len(commands) > 1: // the user's own script, which may do more
	case startsRTK && slices.Equal(words[1:], []string{"hook", agent}):
		return Upstream, ""
	case last == "rtk-rewrite.sh", last == "rtk-hook-"+agent+".sh":
		return Upstream, ""
	}
	return Foreign, ""
}

// CallOfRTK returns the first words in a hook file or plugin by which it starts rtk as upstream's do, or "".
func CallOfRTK(text string) string {
	const call = `\brtk(?:\.exe)?(?: hook [a-z]+(?: ` + InstalledFlag + `)?| rewrite|` +
		`-rewrite(?:\.sh)?|-hook-[a-z]+\.sh|", \["rewrite")`
	for _, words := range regexp.MustCompile(call).FindAllString(text, -1) {
		if !strings.HasSuffix(words, InstalledFlag) {
			return words
		}
	}
	return ""
}

const probeTimeout = 10 * time.Second

// Probe returns a check that a hook's command, given a sample call, replies with want.
func Probe(command, payload string, want ...string) host.Probe {
	return probe([]string{"/bin/sh", "-c", command}, payload, want)
}

// ProbeBinary is [Probe] for a hook that starts rtk without a shell.
func ProbeBinary(binary, agent, payload string, want ...string) host.Probe {
	return probe(append([]string{binary}, hookArgs(agent)...), payload, want)
}

func probe(argv []string, payload string, want []string) host.Probe {
	return func(env []string) error {
		ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
		defer cancel()
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Env, cmd.Stdin = append(os.Environ(), env...), strings.NewReader(payload)
		cmd.WaitDelay = time.Second
		reply, err := cmd.Output()
		lacks := func(part string) bool { return !bytes.Contains(reply, []byte(part)) }
		switch {
		case err != nil:
			return fmt.Errorf("it failed: %w", err)
		case len(reply) == 0:
			return errors.New("it gave no reply")
		case reply[0] != '{' || slices.ContainsFunc(want, lacks):
			return fmt.Errorf("it replied %.80q", reply)
		}
		return nil
	}
}

// ProbeAny passes if the probe of one of the lines does, since the user may have a rule for any one.
func ProbeAny(lines []string, probe func(line string) host.Probe) host.Probe {
	return func(env []string) (err error) {
		for _, line := range lines {
			err = probe(line)(env)
			if err == nil {
				break
			}
		}
		return err
	}
}

// SampleListing is the output of the sample call, `ls -la`. Compressed, it holds SampleFolded.
const (
	SampleListing = "total 20\ndrwxr-xr-x 2 dev dev 4096 Jan  1 12:00 .\ndrwxr-xr-x 9 dev dev 4096 Jan  1 12:00 ..\n" +
		"-rw-r--r-- 1 dev dev 9276 Jan  1 12:00 init.py\n"
	SampleFolded = "init.py 9.1K"
)
