package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/state"
)

// A Setup says where rtk is to be installed.
type Setup struct {
	Global bool
	Named  bool   // the user named the agent, which for one without project settings implies Global
	Dir    string // the working directory
	Binary string
	// Launcher repeats Binary if that is a version manager's program, which starts rtk by another path.
	Launcher string
}

// ErrNoLocal is the answer to a Setup that is not global, from an agent whose
// project files are all shared with teammates.
var ErrNoLocal = errors.New("it can only be set up for all projects")

// ErrNoHome says that the agent's folder cannot be known.
var ErrNoHome = errors.New("HOME is not set")

// A Plan is an install or an uninstall that has not been carried out.
type Plan struct {
	Changes []edit.Change
	Notes   []string // what the changes amount to
	Next    []string // what is left for the user
	Restart bool     // the agent must be restarted, and no step in Next says how

	Receipt *Receipt // nil if the plan installs nothing
	Undo    bool     // the receipt is to be forgotten
}

// Change adds a change to the plan, unless it changes nothing.
func (p *Plan) Change(c edit.Change) {
	if !slices.Equal(c.Before, c.After) || (c.Before == nil) != (c.After == nil) {
		p.Changes = append(p.Changes, c)
	}
}

// Write adds a change that starts from the file as it is now.
func (p *Plan) Write(c edit.Change) (err error) {
	c.Before, err = edit.Read(c.Path)
	p.Change(c)
	return err
}

// Restore removes rtk's own file, if that is not nil, and puts back the whole files that
// the install took out, unless they are there again or their folder is gone. It returns their paths.
func (p *Plan) Restore(own []byte) (restored []string) {
	removal := edit.Change{Path: p.Receipt.File, Before: own}
	for _, r := range p.Receipt.Replaced {
		switch _, absent := os.Lstat(r.Where); {
		case r.Where == removal.Path && own != nil:
			removal.After = []byte(r.Text)
		case absent != nil && Exists(filepath.Dir(r.Where)):
			p.Change(edit.Change{Path: r.Where, After: []byte(r.Text)})
		default:
			continue
		}
		restored = append(restored, r.Where)
	}
	p.Change(removal)
	return restored
}

// Notef adds a note.
func (p *Plan) Notef(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Check reports a file that could not be changed.
func (p Plan) Check() error {
	for _, c := range p.Changes {
		if err := c.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Apply carries the plan out. A receipt that cannot be stored is no failure, so
// it is reported as a warning.
func (p Plan) Apply() (warning, err error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	for _, c := range p.Changes {
		if err := c.Apply(); err != nil {
			return nil, err
		}
	}
	if err := p.storeReceipt(); err != nil && !p.Undo {
		const consequence = "rtk could not keep a record of this, so --uninstall will not restore what it replaced"
		return fmt.Errorf("%s: %w", consequence, err), nil
	}
	return nil, nil
}

// A Receipt is what uninstalling and rtk doctor must know of an install, and
// cannot tell from the agent's own files.
type Receipt struct {
	Version int       `json:"v"`
	Agent   string    `json:"agent"`
	File    string    `json:"file"`
	Project string    `json:"project,omitempty"`
	Time    time.Time `json:"time"`
	// Launcher is that of the install's [Setup].
	Launcher string `json:"launcher,omitempty"`
	// Existed names what was there before and so stays, even if it is then empty.
	Existed  []string   `json:"existed,omitempty"`
	Replaced []Replaced `json:"replaced,omitempty"`
}

// Replaced is something of upstream's that an install took out.
type Replaced struct {
	Where   string `json:"where"` // a hook's event, or a key
	Matcher string `json:"matcher,omitempty"`
	Text    string `json:"text"`
}

// Stored reports whether the receipt is that of an install, and not a blank one.
func (r *Receipt) Stored() bool { return !r.Time.IsZero() }

// Note remembers something that the install takes out.
func (r *Receipt) Note(taken Replaced) {
	if !slices.Contains(r.Replaced, taken) {
		r.Replaced = append(r.Replaced, taken)
	}
}

// NoteFile remembers a whole file that the install takes out, in place of an earlier copy.
func (r *Receipt) NoteFile(path string, content []byte) {
	r.Replaced = slices.DeleteFunc(r.Replaced, func(old Replaced) bool { return old.Where == path })
	r.Note(Replaced{Where: path, Text: string(content)})
}

const receiptVersion = 1

func receiptsPath(agent string) string { return filepath.Join(state.Dir(), "installs", agent+".json") }

// receipts returns the agent's installs. Without them, less is restored.
func receipts(agent string) (all []Receipt) {
	if data, err := os.ReadFile(receiptsPath(agent)); err != nil || json.Unmarshal(data, &all) != nil {
		return nil
	}
	return all
}

// ReceiptFor returns the receipt of the install in file, or a blank one.
func ReceiptFor(agent, file string) *Receipt {
	for _, r := range receipts(agent) {
		if r.File == file || SameFile(r.File, file) {
			return &r
		}
	}
	return &Receipt{Version: receiptVersion, Agent: agent, File: file}
}

func (p Plan) storeReceipt() error {
	if p.Receipt == nil {
		return nil
	}
	r := *p.Receipt
	nothingToForget, nothingNew := p.Undo && !r.Stored(), !p.Undo && len(p.Changes) == 0
	if nothingToForget || nothingNew {
		return nil
	}
	if state.Dir() == "" {
		return errors.New("there is no data folder")
	}
	all := slices.DeleteFunc(receipts(r.Agent), func(old Receipt) bool { return old.File == r.File })
	if !p.Undo {
		// Calls from before a repair say nothing about the hook as it is now.
		r.Time = time.Now().UTC()
		all = append(all, r)
	}
	data, err := json.Marshal(all)
	if err != nil {
		return err
	}
	return state.Replace(receiptsPath(r.Agent), data)
}

// A Scope is a place and a time from which on an agent's calls should reach rtk.
type Scope struct {
	File    string
	Project string // empty for everywhere
	Since   time.Time
}

// Scopes returns where and since when rtk has been installed in an agent. A hook
// without a receipt, as from synced dotfiles, dates from its file's last change.
func Scopes(h Host, hooks []Installed) (scopes []Scope) {
	for _, r := range receipts(h.Name()) {
		if r.Project == "" || Exists(r.Project) {
			scopes = append(scopes, Scope{r.File, r.Project, r.Time})
		}
	}
	for _, hook := range hooks {
		info, err := os.Stat(hook.File)
		if err == nil && !slices.ContainsFunc(scopes, func(s Scope) bool { return s.File == hook.File }) {
			scopes = append(scopes, Scope{hook.File, hook.Project, info.ModTime()})
		}
	}
	return scopes
}
