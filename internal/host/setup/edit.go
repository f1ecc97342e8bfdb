package setup

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

// An Edit is a change to a JSON settings file that is being worked out.
// It keeps the first error, so that a series of edits reads as one.
type Edit struct {
	File
	host.Plan
	before []byte
	Doc    *edit.JSON
	err    error
}

const wholeFile = "."

// Edit works out the plan that steps make of the file.
func (f File) Edit(steps func(*Edit)) (host.Plan, error) {
	before, doc, err := f.Read()
	if err != nil {
		return host.Plan{}, err
	}
	s := &Edit{File: f, before: before, Doc: doc}
	s.Receipt = host.ReceiptFor(f.Agent, f.Path)
	s.Receipt.Project = f.Project
	steps(s)
	s.finish()
	return s.Plan, s.err
}

// EditGlobal is Edit for an agent that has only the user's file.
func (f File) EditGlobal(where host.Setup, steps func(*Edit)) (host.Plan, error) {
	if !where.Global {
		return host.Plan{}, host.ErrNoLocal
	}
	return f.Edit(steps)
}

// Do takes the outcome of one step.
func (s *Edit) Do(err error) {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("%s: %w", s.Path, err)
	}
}

// Get returns a value as it is now.
func (s *Edit) Get(keys ...string) gjson.Result {
	return gjson.GetBytes(s.Doc.Standard(), strings.Join(keys, "."))
}

// OwnBinaries returns the binaries that our entries start.
func (s *Edit) OwnBinaries() (binaries []string) {
	for _, e := range s.Entries(s.Doc) {
		if e.Owner == Ours {
			binaries = append(binaries, e.Binary)
		}
	}
	return binaries
}

// Install gives each event one hook of ours, and the agent's own tools another. It
// edits in place or appends, since Codex knows a trusted hook by its position.
func (s *Edit) Install(binary string) {
	s.keepPrivate()
	if len(s.OwnBinaries()) == 0 {
		s.Receipt.Existed, s.Receipt.Replaced = s.existing(), nil
	}
	for _, event := range s.Events {
		want := s.command(binary, event)
		entries := slices.DeleteFunc(s.Entries(s.Doc), func(e Entry) bool { return e.Event != event })
		kept := slices.IndexFunc(entries, func(e Entry) bool { return e.Owner != Foreign && s.Selects(e.Matcher) })
		for j, e := range slices.Backward(entries) {
			if e.Owner == Upstream {
				s.Receipt.Note(host.Replaced{Where: event, Matcher: e.Matcher, Text: e.Command})
				s.Notef("Replaced the hook of %s (%q); --uninstall restores it.", host.OtherRTK, e.Command)
			}
			switch {
			case e.Owner == Foreign && s.Selects(e.Matcher):
				s.Notef("%s It was kept.", competition(e))
			case e.Owner == Foreign:
			case j != kept && !s.isForOtherTools(e):
				s.remove(e)
			case s.DirectOtherTools && s.isForOtherTools(e):
				s.setHook(e, binary, hookArgs(s.Agent))
			default:
				s.setHook(e, want, nil)
			}
		}
		if kept < 0 {
			s.appendHook(event, s.Tool, want)
		}
	}
	switch {
	case !s.lacksOtherTools(s.Entries(s.Doc)):
	case s.DirectOtherTools:
		s.appendHook(s.lastEvent(), s.OtherTools, binary, hookArgs(s.Agent)...)
	default:
		s.appendHook(s.lastEvent(), s.OtherTools, s.command(binary, s.lastEvent()))
	}
}

// setHook makes an entry run command: in a shell, or with args, directly.
func (s *Edit) setHook(e Entry, command string, args []string) {
	if e.Command != command {
		s.Do(s.Doc.Set(command, append(e.keys(), "command")...))
	}
	if e.Direct && args == nil {
		s.Do(s.Doc.Remove(append(e.keys(), "args")...))
	}
	if !e.Direct && args != nil {
		s.Do(s.Doc.Set(args, append(e.keys(), "args")...))
	}
}

// Uninstall removes our hooks, or puts back what they replaced.
func (s *Edit) Uninstall() {
	s.Undo = true
	restore := slices.Clone(s.Receipt.Replaced)
	if len(s.OwnBinaries()) == 0 {
		return
	}
	for _, e := range slices.Backward(s.Entries(s.Doc)) {
		samePlace := func(r host.Replaced) bool { return r.Where == e.Event && r.Matcher == e.Matcher }
		i := slices.IndexFunc(restore, samePlace)
		switch {
		case e.Owner == Foreign:
		case i >= 0: // upstream's own entry is there if it was installed again
			s.Do(s.Doc.Set(restore[i].Text, append(e.keys(), "command")...))
			restore = slices.Delete(restore, i, i+1)
		case e.Owner == Ours:
			s.remove(e)
		}
	}
	for _, r := range restore {
		s.appendHook(r.Where, r.Matcher, r.Text)
	}
	if len(s.Receipt.Replaced) > 0 {
		s.Notef("Restored the hook of %s.", host.OtherRTK)
	}
	for _, event := range s.Events {
		s.Prune("hooks", event)
	}
}

func (s *Edit) appendHook(event, matcher, command string, args ...string) {
	type hook struct {
		Type    string   `json:"type"`
		Command string   `json:"command"`
		Args    []string `json:"args,omitempty"`
	}
	s.Do(s.Doc.Append(struct {
		Matcher string `json:"matcher"`
		Hooks   []hook `json:"hooks"`
	}{matcher, []hook{{"command", command, args}}}, "hooks", event))
}

// remove takes out an entry, with its group if it is alone there.
func (s *Edit) remove(e Entry) {
	if s.Doc.Has("hooks", e.Event, e.Group, "hooks", 1) {
		s.Do(s.Doc.Remove(e.keys()...))
	} else {
		s.Do(s.Doc.Remove("hooks", e.Event, e.Group))
	}
}

// existing lists the file and its keys, two deep.
func (s *Edit) existing() (names []string) {
	if s.before != nil {
		names = append(names, wholeFile)
	}
	for _, key := range []string{"hooks", "permissions"} {
		if value := s.Get(key); value.Exists() {
			names = append(names, key)
			for inner := range value.Map() {
				names = append(names, key+"."+inner)
			}
		}
	}
	slices.Sort(names)
	return names
}

// Prune removes a list, then its parent, if an install made it and it is empty.
func (s *Edit) Prune(parent, list string) {
	made := func(name string) bool { return !slices.Contains(s.Receipt.Existed, name) }
	if value := s.Get(parent, list); value.IsArray() && len(value.Array()) == 0 && made(parent+"."+list) {
		s.Do(s.Doc.Remove(parent, list))
	}
	if value := s.Get(parent); value.IsObject() && len(value.Map()) == 0 && made(parent) {
		s.Do(s.Doc.Remove(parent))
	}
}

// finish adds the change of the file itself.
func (s *Edit) finish() {
	after := s.Doc.Bytes()
	if s.Undo && strings.Join(strings.Fields(string(after)), "") == "{}" {
		switch {
		case len(strings.TrimSpace(string(s.before))) <= len("{}"):
			after = s.before
		case s.Receipt.Stored() && !slices.Contains(s.Receipt.Existed, wholeFile):
			after = nil
		}
	}
	if s.Undo && s.before == nil {
		after = nil
	}
	// The backup worth having is the one from before rtk's first edit.
	_, err := os.Lstat(s.Path + edit.BackupSuffix)
	firstEdit := !s.Receipt.Stored() && !s.Undo
	backup := after != nil && (firstEdit || err != nil)
	s.Change(edit.Change{Path: s.Path, Before: s.before, After: after, Backup: backup})
}

// keepPrivate sees to it that a project's file, which will name a path on this
// machine, does not reach teammates.
func (s *Edit) keepPrivate() {
	if s.Project == "" {
		return
	}
	if Tracked(s.Project, s.Path) {
		s.Do(errors.New("git tracks it, so your teammates would get a hook with a path on your machine. " +
			"Run `rtk init -g` instead, or untrack the file with `git rm --cached`"))
		return
	}
	const notIgnored = 1
	exposed := func(path string) bool { return git(s.Project, "check-ignore", path) == notIgnored }
	if exposed(s.Path) || s.before != nil && exposed(s.Path+edit.BackupSuffix) {
		name, _ := filepath.Rel(s.Project, s.Path)
		s.Next = append(s.Next, "Add `"+filepath.ToSlash(name)+"*` to .gitignore, so that it is not committed.")
	}
}

// Tracked reports whether git tracks a file of the project.
func Tracked(project, path string) bool {
	return git(project, "ls-files", "--error-unmatch", path) == 0
}

// git returns the exit status of a query, or -1 if there is no git.
func git(project string, args ...string) int {
	// A repository's config may name a program as its monitor.
	cmd := exec.Command("git", append([]string{"-C", project, "-c", "core.fsmonitor=false"}, args...)...)
	_ = cmd.Run()
	return cmd.ProcessState.ExitCode()
}
