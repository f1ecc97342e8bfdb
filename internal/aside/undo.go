package aside

import (
	"fmt"
	"os"
	"slices"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

// PlanUndo works out how to take out all that was added, and changes nothing.
func (r Record) PlanUndo(t host.Trimmer) (p host.Plan, err error) {
	for _, f := range r.Files {
		c := edit.Change{Path: f.Path}
		c.Before, err = edit.Read(f.Path)
		if err != nil {
			return host.Plan{}, err
		}
		c.After, err = f.undone(t, c.Before)
		if err != nil {
			return host.Plan{}, err
		}
		p.Change(c)
	}
	return p, nil
}

// Undo carries out the plan of [Record.PlanUndo], and forgets the record.
func (r Record) Undo(p host.Plan) error {
	if _, err := p.Apply(); err != nil {
		return err
	}
	for _, f := range r.Files {
		_ = os.Remove(f.Path + BackupSuffix) // a file that was absent has none
	}
	return os.Remove(r.path())
}

// Edited reports whether a file has changed since it was last added to.
func (r Record) Edited() bool {
	return slices.ContainsFunc(r.Files, func(f file) bool {
		now, _ := edit.Read(f.Path)
		return hash(now) != f.With
	})
}

// undone returns the file's content without what was added. If nothing else
// has changed, that is its backup, which restores even the layout.
func (f file) undone(t host.Trimmer, now []byte) ([]byte, error) {
	if now == nil || hash(now) == f.Without {
		return now, nil
	}
	backup, _ := edit.Read(f.Path + BackupSuffix) // one that cannot be read fails the comparison
	if hash(now) == f.With && hash(backup) == f.Without {
		return backup, nil
	}
	without, err := t.TakeOut(now, f.Added)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return without, nil
}
