package doctor

import (
	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/filters"
)

// Filters examines the filter files for dir. A bad file is a fault. One that is
// not trusted is only a note, since the user may mean it so.
func Filters(dir string) (faults, notes []hookcheck.Fault) {
	for _, f := range filters.Files(dir) {
		var found []hookcheck.Fault
		for _, err := range f.Problems() {
			found = append(found, hookcheck.Fault{
				Code: "filters-bad", Cause: err.Error(), File: f.Path,
				Remedy: "Fix the file, and check it with `rtk verify`.",
			})
		}
		if f.Standing == filters.Trusted {
			faults = append(faults, found...)
			continue
		}
		cause := "The project's filters do nothing, until you trust them."
		if f.Standing == filters.Changed {
			cause = "The project's filters do nothing, because the file has changed since you trusted it."
		}
		notes = append(append(notes, found...), hookcheck.Fault{
			Code: "filters-" + string(f.Standing), Cause: cause, File: f.Path,
			Remedy: "Read the file. If you agree with it, run `rtk trust`.",
		})
	}
	return faults, notes
}
