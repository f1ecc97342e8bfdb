// Package trial says whether rtk helps. It finds the calls that the trial drew in the agent's history, and compares
// how often the agent asked again for output that rtk served and for output that it left untouched.
// See docs/trial.md for the method.
package trial

import (
	"fmt"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

// A Report is the outcome of a trial.
type Report struct {
	Answer       string       `json:"answer"`
	Overall      Comparison   `json:"overall"`
	ByCompressor []Comparison `json:"by_compressor"`
	Setting      string       `json:"setting,omitempty"` // turns off the compressors that cost
	Drawn        int          `json:"drawn"`
	NotFound     int          `json:"not_in_history"` // drawn calls that no history holds
	Repeats      int          `json:"drawn_repeats"`  // drawn calls that were themselves repeats
	Errors       []string     `json:"errors"`         // for each file that could not be read to its end
}

// Read reports on the draws, which are oldest first, from the agents' histories by name.
// recalled holds the IDs of the saved outputs that were fetched.
func Read(draws []meter.Trial, recalled map[string]bool, logs map[string]history.Log) Report {
	// A call that could only go one way compares with nothing.
	draws = slices.DeleteFunc(slices.Clone(draws), func(d meter.Trial) bool { return d.Share <= 0 || d.Share >= 1 })
	r := Report{Drawn: len(draws), Errors: []string{}}
	conversations := map[string][]*conversation{}
	for agent, log := range logs {
		first := slices.IndexFunc(draws, func(d meter.Trial) bool { return d.Agent == agent || d.Agent == "" })
		if first >= 0 {
			conversations[agent] = r.readLog(log, draws[first].Time.Add(-history.Window))
		}
	}
	slices.Sort(r.Errors)
	r.NotFound = place(draws, conversations)
	var all []observation
	for _, ofAgent := range conversations {
		for _, c := range ofAgent {
			observed, repeats := c.observe(recalled)
			all, r.Repeats = append(all, observed...), r.Repeats+repeats
		}
	}
	r.Overall, r.ByCompressor = compareAll(all)
	r.Setting = offSetting(r.costly(), config.Current().Disabled)
	r.Answer = r.answer()
	return r
}

// readLog returns the conversations of the files that were written from since on, oldest file first.
func (r *Report) readLog(log history.Log, since time.Time) []*conversation {
	found, errs := make([][]*conversation, len(log.Files)), make([]error, len(log.Files))
	history.Each(log.Files, func(i int, f history.File) {
		if !f.Predates(since) {
			found[i], errs[i] = readFile(log, f)
		}
	})
	for i, err := range errs {
		if err != nil {
			r.Errors = append(r.Errors, fmt.Sprintf("%s: %v", log.Files[i].Path, err))
		}
	}
	slices.Reverse(found)
	return slices.Concat(found...)
}
