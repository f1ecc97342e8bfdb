package aside

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
)

// BackupSuffix makes a settings file's name into that of its copy with nothing set
// aside. The backup of rtk init has another name, since its uninstall still needs it.
const BackupSuffix = ".rtk-budget.bak"

// Apply carries a trim out, and adds it to the record. Like [host.Plan.Apply], it may return a warning.
func (r Record) Apply(t host.Trimmer, trim host.Trim, offers []host.Offer) (warning, err error) {
	next := r.with(offers, trim.Overhead)
	var backups []edit.Change
	trim.Changes = slices.Clone(trim.Changes)
	for i, c := range trim.Changes {
		added := slices.DeleteFunc(slices.Clone(trim.Added), func(e host.Entry) bool { return e.File != c.Path })
		if len(added) == 0 {
			continue
		}
		backup, err := next.note(t, c, added)
		if err != nil {
			return nil, err
		}
		backups = append(backups, backup)
		trim.Changes[i].Backup = false
	}
	trim.Changes = slices.Concat(backups, trim.Changes)
	if err := trim.Check(); err != nil {
		return nil, err
	}
	// The record comes first, so that even a change that fails halfway can be undone.
	if err := next.store(); err != nil {
		return nil, fmt.Errorf("nothing was changed, since rtk cannot store the record that --undo needs: %w", err)
	}
	warning, err = trim.Apply()
	if err != nil && !anyMade(trim.Changes[len(backups):]) {
		err = errors.Join(err, r.putBack())
	}
	return warning, err
}

// with returns the record as it is after one more apply, but for its files.
func (r Record) with(offers []host.Offer, overhead int64) Record {
	r.Last = time.Now().UTC()
	r.First, r.Overhead = cmp.Or(r.First, r.Last), r.Overhead+overhead
	r.Groups = append(without(r.Groups, offers), offers...)
	r.Files = slices.Clone(r.Files)
	return r
}

// note adds a change to the record, and returns the one that writes its file's backup.
func (r *Record) note(t host.Trimmer, c edit.Change, added []host.Entry) (backup edit.Change, err error) {
	backup = edit.Change{Path: c.Path + BackupSuffix, After: c.Before}
	i := slices.IndexFunc(r.Files, func(f file) bool { return f.Path == c.Path })
	if i < 0 {
		i, r.Files = len(r.Files), append(r.Files, file{Path: c.Path})
	} else {
		backup.After, err = r.Files[i].undone(t, c.Before)
	}
	if err != nil {
		return backup, err
	}
	r.Files[i] = file{c.Path, slices.Concat(r.Files[i].Added, added), hash(c.After), hash(backup.After)}
	backup.Before, err = edit.Read(backup.Path)
	return backup, err
}

func anyMade(changes []edit.Change) bool {
	return slices.ContainsFunc(changes, func(c edit.Change) bool {
		now, _ := edit.Read(c.Path)
		return hash(now) == hash(c.After)
	})
}

// putBack makes the stored record what it was when it was loaded.
func (r Record) putBack() error {
	if r.Blank() {
		return os.Remove(r.path())
	}
	return state.Replace(r.path(), r.stored)
}
