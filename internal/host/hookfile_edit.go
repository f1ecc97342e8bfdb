package host

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
)

// A settingsEdit is a change to a JSON settings file that is being worked out.
// It keeps the first error, so that a series of edits reads as one.
type settingsEdit struct {
	hookFile
	Plan
	before []byte
	doc    *edit.JSON
	err    error
}

const wholeFile = "."

func (f hookFile) edit() (*settingsEdit, error) {
	before, doc, err := f.read()
	if err != nil {
		return nil, err
	}
	s := &settingsEdit{hookFile: f, before: before, doc: doc}
	s.receipt, _ = receiptFor(f.agent, f.path)
	s.receipt.Project = f.project
	return s, nil
}

func (s *settingsEdit) do(err error) {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("%s: %w", s.path, err)
	}
}

func (s *settingsEdit) get(keys ...string) gjson.Result {
	return gjson.GetBytes(s.doc.Standard(), strings.Join(keys, "."))
}

// ownBinaries returns the binaries that our entries start.
func (s *settingsEdit) ownBinaries() (binaries []string) {
	for _, e := range s.entries(s.doc) {
		if e.owner == ours {
			binaries = append(binaries, e.binary)
		}
	}
	return binaries
}

// install gives each event one hook of ours. It edits in place or appends, since
// Codex knows a trusted hook by its position.
func (s *settingsEdit) install(binary string) {
	s.keepPrivate()
	if len(s.ownBinaries()) == 0 {
		s.receipt.Existed, s.receipt.Replaced = s.existing(), nil
	}
	for i, event := range s.events {
		want := hookCommand(binary, s.agent, i == 0)
		entries := slices.DeleteFunc(s.entries(s.doc), func(e hookEntry) bool { return e.event != event })
		kept := slices.IndexFunc(entries, func(e hookEntry) bool { return e.owner != foreign && s.selects(e.matcher) })
		for j, e := range slices.Backward(entries) {
			if e.owner == upstream {
				if r := (replaced{event, e.matcher, e.command}); !slices.Contains(s.receipt.Replaced, r) {
					s.receipt.Replaced = append(s.receipt.Replaced, r)
				}
				s.Notes = append(s.Notes, fmt.Sprintf("Replaced upstream rtk's hook %q; --uninstall restores it.", e.command))
			}
			switch {
			case e.owner == foreign && s.selects(e.matcher):
				s.Notes = append(s.Notes, s.competitor(e).Cause+" It was kept.")
			case e.owner == foreign:
			case j != kept:
				s.remove(e)
			case e.command != want:
				s.do(s.doc.Set(want, append(e.path(), "command")...))
			}
		}
		if kept < 0 {
			s.appendHook(event, s.tool, want)
		}
	}
}

// uninstall removes our hooks, or puts back what they replaced.
func (s *settingsEdit) uninstall() {
	s.undo = true
	restore := slices.Clone(s.receipt.Replaced)
	if len(s.ownBinaries()) == 0 {
		return
	}
	for _, e := range slices.Backward(s.entries(s.doc)) {
		i := slices.IndexFunc(restore, func(r replaced) bool { return r.Where == e.event && r.Matcher == e.matcher })
		switch {
		case e.owner == foreign:
		case i >= 0: // upstream's own entry is there if it was installed again
			s.do(s.doc.Set(restore[i].Text, append(e.path(), "command")...))
			restore = slices.Delete(restore, i, i+1)
		case e.owner == ours:
			s.remove(e)
		}
	}
	for _, r := range restore {
		s.appendHook(r.Where, r.Matcher, r.Text)
	}
	if len(s.receipt.Replaced) > 0 {
		s.Notes = append(s.Notes, "Restored upstream rtk's hook.")
	}
	for _, event := range s.events {
		s.prune("hooks", event)
	}
}

func (s *settingsEdit) appendHook(event, matcher, command string) {
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
	}
	s.do(s.doc.Append(struct {
		Matcher string `json:"matcher"`
		Hooks   []hook `json:"hooks"`
	}{matcher, []hook{{"command", command}}}, "hooks", event))
}

// remove takes out an entry, with its group if it is alone there.
func (s *settingsEdit) remove(e hookEntry) {
	if s.doc.Has("hooks", e.event, e.group, "hooks", 1) {
		s.do(s.doc.Remove(e.path()...))
	} else {
		s.do(s.doc.Remove("hooks", e.event, e.group))
	}
}

// existing lists the file and its keys, two deep.
func (s *settingsEdit) existing() (names []string) {
	if s.before != nil {
		names = append(names, wholeFile)
	}
	for _, key := range []string{"hooks", "permissions"} {
		if value := s.get(key); value.Exists() {
			names = append(names, key)
			for inner := range value.Map() {
				names = append(names, key+"."+inner)
			}
		}
	}
	slices.Sort(names)
	return names
}

// prune removes a list, then its parent, if an install made it and it is empty.
func (s *settingsEdit) prune(parent, list string) {
	if value := s.get(parent, list); value.IsArray() && len(value.Array()) == 0 && !slices.Contains(s.receipt.Existed, parent+"."+list) {
		s.do(s.doc.Remove(parent, list))
	}
	if value := s.get(parent); value.IsObject() && len(value.Map()) == 0 && !slices.Contains(s.receipt.Existed, parent) {
		s.do(s.doc.Remove(parent))
	}
}

// plan ends the edit.
func (s *settingsEdit) plan() (Plan, error) {
	if s.err != nil {
		return Plan{}, s.err
	}
	after := s.doc.Bytes()
	if s.undo && strings.Join(strings.Fields(string(after)), "") == "{}" {
		switch {
		case len(strings.TrimSpace(string(s.before))) <= len("{}"):
			after = s.before
		case !s.receipt.Time.IsZero() && !slices.Contains(s.receipt.Existed, wholeFile):
			after = nil
		}
	}
	if s.undo && s.before == nil {
		after = nil
	}
	// The backup worth having is the one from before rtk's first edit.
	_, err := os.Lstat(s.path + edit.BackupSuffix)
	backup := after != nil && (s.receipt.Time.IsZero() && !s.undo || err != nil)
	s.change(edit.Change{Path: s.path, Before: s.before, After: after, Backup: backup})
	return s.Plan, nil
}
