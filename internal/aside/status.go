package aside

import (
	"cmp"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
)

// InForce returns the record without the groups that the user has brought back by hand.
// Those are the ones that the agent would offer to set aside again.
func (r Record) InForce(t host.Trimmer, where host.Setup) Record {
	if !r.Edited() {
		return r
	}
	var usage host.Usage
	for _, o := range r.Groups {
		usage.Unused = append(usage.Unused, o.Group)
	}
	back, _ := t.Offers(where, usage) // if the settings cannot be read, the record is all there is to go by
	r.Groups = without(r.Groups, back)
	return r
}

func without(offers, others []host.Offer) []host.Offer {
	return slices.DeleteFunc(slices.Clone(offers), func(o host.Offer) bool {
		return slices.ContainsFunc(others, func(other host.Offer) bool { return Same(o.Group, other.Group) })
	})
}

// Status sets the record beside the agent's history. It is nil if nothing is set aside.
func (r Record) Status(report budget.Report) *budget.Aside {
	if len(r.Groups) == 0 {
		return nil
	}
	return &budget.Aside{
		Since: r.First, Groups: r.Groups, Predicted: Saving(r.Groups, r.Overhead),
		Before: cmp.Or(r.Before, report.Opening(time.Time{}, r.First)),
		After:  report.Opening(r.Last, time.Time{}),
	}
}
