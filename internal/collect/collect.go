// Package collect tells an agent that collects a command's output in files from a
// redirect, whose file must get the output as it is. Both look alike to the command,
// and the line cannot say which it is, since permission rules match its text. So a
// hook leaves a note for each command that it lets run under rtk. See docs/hooks.md.
package collect

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// A note is an empty file named PROGRAM.SESSION.PID.USE.RANDOM, of which the first two are hashes.
const (
	notesDir  = "announced"
	noteParts = 5
	once      = "once"
	inLoop    = "loop"
	// noteAge allows for a person who takes a while to approve the command.
	noteAge = time.Hour
)

// Announce notes the commands that line runs under rtk with no redirect. binary is another name of rtk.
func Announce(line, binary, session string) {
	programs := programsUnderRTK(line, binary)
	if len(programs) == 0 {
		return
	}
	agent, use := strconv.Itoa(run.Starter()), once
	if hasLoop(line) {
		use = inLoop
	}
	for _, program := range programs {
		parts := []string{state.HashedName(program), state.HashedName(session), agent, use, state.RandomName(8)}
		name := strings.Join(parts, ".")
		// A note that cannot be written costs only the saving.
		_ = state.Write(func(dir string) error { return state.Append(filepath.Join(dir, notesDir, name), nil) })
	}
}

// Redirected reports whether the output of argv goes to a file that is not an agent's.
// It uses up the command's note wherever the output goes, so that none is left for a later redirect.
func Redirected(argv []string, session string) bool {
	if run.InFileUnderRTK() {
		return true
	}
	if !run.InFileOfItsOwn() {
		claim(argv, session)
		return false
	}
	if run.ShowsRedirect() {
		return true
	}
	return !claim(argv, session) && !config.Current().OutputInFiles
}

// Prune removes the notes of commands that never ran.
func Prune() { state.SweepMarks(notesDir, noteAge) }

// claim uses up a note that this process's agent left for argv, and reports whether there was one.
func claim(argv []string, session string) bool {
	prefix := state.HashedName(programOf(argv)) + "."
	for _, dir := range state.Dirs() {
		entries, _ := os.ReadDir(filepath.Join(dir, notesDir)) // an absent folder is an empty one
		for _, e := range entries {
			parts := strings.Split(e.Name(), ".")
			if len(parts) != noteParts || !strings.HasPrefix(e.Name(), prefix) || expired(e) {
				continue
			}
			// A sandbox may hide the agent's process, so its session counts too.
			sameSession := session != "" && parts[1] == state.HashedName(session)
			agent, _ := strconv.Atoi(parts[2])
			if !sameSession && !slices.Contains(run.Ancestors(), agent) {
				continue
			}
			// Another command may have been quicker. A read-only sandbox cannot remove the note, but may use it.
			if parts[3] == inLoop || !errors.Is(os.Remove(filepath.Join(dir, notesDir, e.Name())), fs.ErrNotExist) {
				return true
			}
		}
	}
	return false
}

func expired(note fs.DirEntry) bool {
	info, err := note.Info()
	return err != nil || time.Since(info.ModTime()).Abs() > noteAge
}

func programsUnderRTK(line, binary string) (programs []string) {
	isRTK := func(word string) bool { return word == binary || filepath.Base(word) == "rtk" }
	commands, _ := rewrite.Commands(line)
	for _, c := range commands {
		at := slices.IndexFunc(c.Words, isRTK)
		if at < 0 || c.WritesFile {
			continue
		}
		argv := append([]string{"rtk"}, c.Words[at+1:]...)
		prefix := argv[:len(argv)-len(rewrite.Simple{Words: argv}.Peeled())]
		if len(prefix) > 0 && !slices.Contains(prefix, "bypass") {
			programs = append(programs, programOf(argv))
		}
	}
	return programs
}

func programOf(argv []string) string {
	words := rewrite.Simple{Words: argv}.Peeled()
	if len(words) == 0 {
		return ""
	}
	return filepath.Base(words[0])
}

func hasLoop(line string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return false
	}
	for node := range syntax.Preorder(file) {
		switch node.(type) {
		case *syntax.ForClause, *syntax.WhileClause:
			return true
		}
	}
	return false
}
