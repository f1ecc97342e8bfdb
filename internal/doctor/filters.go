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
				Remedy: "Mend the file, and check it with rtk verify.",
			})
		}
		if f.Standing == filters.Trusted {
			faults = append(faults, found...)
			continue
		}
		cause := "The project's filters do nothing, since they are not trusted."
		if f.Standing == filters.Changed {
			cause = "The project's filters do nothing, since the file has changed since it was trusted."
		}
		notes = append(append(notes, found...), hookcheck.Fault{
			Code: "filters-" + string(f.Standing), Cause: cause, File: f.Path,
			Remedy: "Read the file, and run rtk trust.",
		})
	}
	return faults, notes
}
