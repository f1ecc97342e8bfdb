//go:build unix

package main

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

func TestOddOutputIsNeverLost(t *testing.T) {
	for name, text := range map[string]string{
		"one huge line":           strings.Repeat("word ", 1<<20),
		"a huge line of emoji":    "x" + strings.Repeat("🙂", 1<<20) + "\n",
		"binary":                  noise(3 << 20),
		"only NULs":               strings.Repeat("\x00", 2<<20),
		"binary after text":       prose(2<<20) + noise(1<<20),
		"a little invalid UTF-8":  "caf\xe9\n\xff\xfe\n\xe2\x82",
		"a flood of invalid text": strings.ReplaceAll(prose(2<<20), "market", "caf\xe9"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newAccount(t)
			a.write("text", text, 0)
			a.checkNothingLost(a.sh(3, "rtk ./grep text"), text)
			a.checkNothingLost(a.sh(0, "./grep text | rtk pipe"), text)
			if m := a.metrics(); m.Executed != 2 || m.Skipped.Torn != 0 {
				t.Errorf("got %+v", m)
			}
		})
	}
}

func TestHungCommandHasShownItsOutputWhenTheGroupIsKilled(t *testing.T) {
	s := startSession(t, "exec rtk ./grep x", "trap '' TERM; echo waiting for a lock; exec sleep 100")
	s.expect("waiting for a lock\n")
	_ = syscall.Kill(-s.Process.Pid, syscall.SIGTERM)
	_ = syscall.Kill(-s.Process.Pid, syscall.SIGKILL)
	// The pipe closes only if the command died too.
	if rest := s.rest(); rest != "" || s.status().Signal() != syscall.SIGKILL {
		t.Errorf("ended with %q", rest)
	}
}

// mounted runs line in a mount namespace of its own, in which data, home and tmp are each a new tmpfs.
func (a account) mounted(status int, options, line string) string {
	a.t.Helper()
	a.write("mounted.sh",
		`for d in data home tmp; do mkdir -p $d; mount -t tmpfs -o "$1" none $d || exit; done; eval "$2"`, 0)
	if out, err := a.command("unshare", "-rm", "sh", "mounted.sh", options, "true").CombinedOutput(); err != nil {
		a.t.Skipf("cannot mount a tmpfs in a namespace: %v %s", err, out)
	}
	a.write("line.sh", line, 0)
	return a.sh(status, "unshare -rm sh mounted.sh "+options+" 'sh line.sh'")
}

func TestWithNowhereToWriteOutputAndStatusAreWhole(t *testing.T) {
	const fill = "for d in data home tmp; do cat /dev/zero >$d/fill; done 2>/dev/null; "
	for name, run := range map[string]func(a account, status int, line string) string{
		"no folder can be made": func(a account, status int, line string) string {
			return a.sh(status, "export HOME=/dev/null/h TMPDIR=/dev/null/t RTK_DATA_DIR=; "+line)
		},
		"read-only": func(a account, status int, line string) string { return a.mounted(status, "ro", line) },
		"full": func(a account, status int, line string) string {
			return a.mounted(status, "size=64k", fill+line)
		},
		"too small": func(a account, status int, line string) string { return a.mounted(status, "size=16k", line) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newAccount(t)
			for _, text := range []string{prose(100), prose(100_000), prose(3 << 20)} {
				a.write("text", text, 0)
				for line, status := range map[string]int{"rtk ./grep text": 3, "./grep text | rtk pipe": 0} {
					if got := run(a, status, line); got != text {
						t.Errorf("%s: got %d bytes of %d", line, len(got), len(text))
					}
				}
			}
			run(a, 0, "rtk metrics && rtk gain && rtk recall --list")

			a.write("call", `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"grep x"},`+
				`"tool_response":{"stdout":`+strconv.Quote(prose(25_000))+`}}`, 0)
			const hook = "RTK_LEVEL=tight rtk hook claude <call"
			if got := run(a, 0, hook); got != "" {
				t.Errorf("the hook answered %.200q", got)
			}
			if recallID(a.sh(0, hook)) == "" {
				t.Error("the hook cuts nothing even where it can write")
			}
		})
	}
}

func TestDiskThatFillsMidwayLosesNoLine(t *testing.T) {
	t.Parallel()
	a, text := newAccount(t), prose(6<<20)
	a.write("text", text, 0)
	a.mounted(0, "size=2600k", `{ rtk ./grep text; echo status $?; } 2>&1 | cat >shown
		for id in $(ls data/saved); do rtk recall $id; done >recalled`)
	shown, recalled := a.sh(0, "cat shown"), a.sh(0, "cat recalled")
	if !strings.HasPrefix(text, recalled) || recalled == "" || recallID(shown) == "" {
		t.Fatalf("recalled %d bytes, and showed %d", len(recalled), len(shown))
	}
	if unsaved := text[len(recalled):]; !strings.HasSuffix(shown, unsaved+"status 3\n") {
		t.Errorf("%d bytes were not saved, but only %d were shown", len(unsaved), len(shown))
	}
}

func TestReadOnlyHomeStillCountsAndRecalls(t *testing.T) {
	t.Parallel()
	a, text := newAccount(t), prose(100_000)
	a.write("text", text, 0)
	// The namespace's user is root, so the fallback folder is read there too.
	got := a.mounted(0, "ro", `mkdir writable; export TMPDIR=$PWD/writable RTK_DATA_DIR=
		id=$(rtk ./grep text | sed -n 's/.*rtk recall \([a-z]*\).*/\1/p' | head -1)
		rtk recall "$id" | cmp - text && rtk metrics --json`)
	if !strings.Contains(got, `"executed": 1,`) {
		t.Errorf("got %s", got)
	}
}

func journalLine(at time.Time) string {
	return `{"v":1,"kind":"run","time":"` + at.UTC().Format(time.RFC3339) +
		`","command":"ls","bytes_before":400,"bytes_after":400}` + "\n"
}

func journalOf(at time.Time) string {
	return "data/journal/" + at.UTC().Format(time.DateOnly) + ".jsonl"
}

func TestCorruptStoreCostsOnlyWhatIsDamaged(t *testing.T) {
	t.Parallel()
	a, text, now := newAccount(t), prose(100_000), time.Now()
	good, date := journalLine(now), now.UTC().Format(time.DateOnly)
	a.write(journalOf(now), good+noise(200_000)+"\n"+good+strings.Repeat("\x00", 200_000)+"\n"+
		strings.Repeat("[", 60_000)+"\n"+good+good[:40], 0)
	for _, name := range []string{
		"totals/2020-01-01.abcdefgh.json", "summaries/" + date + ".json",
		"pending/" + date + ".abcdefghijkl", "saved/abcdef",
		"expired/" + date, "schemas/" + date + ".jsonl", "installs/claude.json", "trust.json",
	} {
		a.write("data/"+name, noise(5000), 0)
	}
	a.write("text", text, 0)
	a.checkNothingLost(a.sh(3, "rtk ./grep text"), text)
	a.sh(0, "rtk tidy")
	a.checkReports()
	if m := a.metrics(); m.Executed != 4 || m.Skipped.Torn == 0 || m.Skipped.Files != 1 {
		t.Errorf("got %+v", m)
	}
	if got := a.sh(1, "rtk recall abcdef"); !strings.Contains(got, "damaged") {
		t.Errorf("got %q", got)
	}
}

// A store written under another clock is what a jump leaves behind.
func TestClockThatJumpsLosesNoCount(t *testing.T) {
	for name, age := range map[string]time.Duration{
		"forward": 400 * day, "back": -400 * day, "from 1970": time.Since(time.Unix(1, 0)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, text, then := newAccount(t), prose(100_000), time.Now().Add(-age)
			a.write(journalOf(then), journalLine(then), age)
			a.write("data/tidied", "", age)
			a.write("text", text, 0)
			shown := a.sh(3, "rtk ./grep text")
			a.awaitTidying()
			a.checkNothingLost(shown, text)
			a.checkReports()
			if m := a.metrics(); m.Executed != 2 {
				t.Errorf("got %+v", m)
			}
		})
	}
}
