package meter

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/state"
)

// HeldBack is the reason of an output that a trial left untouched.
const HeldBack = "trial"

const million = 1e6

// A Draw puts a call in one of a trial's two groups. The zero value says that there is no trial.
type Draw struct {
	Share float64 // the chance of being held back
	Held  bool
	ID    string // the same in all the events of one call
	// Session and Call are those of the offer that a run answers, which the run itself may not know.
	Session, Call string
}

// InTrial enrols the event of an output that compression changed. If the output
// was held back, the result says that it saved nothing, and what it would have.
func (e Event) InTrial(d Draw) Event {
	if d.Share == 0 {
		return e
	}
	e.Trial, e.Draw = max(1, int(math.Round(d.Share*million))), d.ID
	e.Session, e.Call = cmp.Or(e.Session, d.Session), cmp.Or(e.Call, d.Call)
	if d.Held {
		e.Reason, e.Rewritten, e.RecallID = HeldBack, false, ""
		e.BytesWould, e.BytesAfter = e.BytesAfter, e.BytesBefore
	}
	return e
}

func (e *Event) held() bool { return e.Trial > 0 && e.Reason == HeldBack }

// A Trial is a call whose output compression changed, or would have changed, while a trial was on.
type Trial struct {
	Time                 time.Time // when its output ended
	Agent, Session, Call string
	Project, Command     string
	OwnTool              bool
	Route                Route
	Compressor           string  // the command's, or else the one that the content picked
	Share                float64 // the chance that it had of being held back
	Held                 bool
	TokensBefore         int64 // what the agent sees without rtk
	TokensAfter          int64 // what it saw with rtk or, if Held, would have seen
	RecallIDs            []string
}

// Trials returns the selected calls that a trial enrolled, oldest first.
func Trials(f Filter) []Trial {
	unstored := countPending(time.Now())
	parts := listParts(state.Dirs()...)
	dates := slices.DeleteFunc(slices.Sorted(maps.Keys(parts)), func(date string) bool {
		_, start, _ := dateOf(date)
		return !f.Since.Before(start.Add(day))
	})
	days := make([][]enrolled, len(dates))
	inParallel(len(dates), func(i int) { days[i] = enrolledIn(parts[dates[i]], unstored[dates[i]]) })
	return merged(slices.DeleteFunc(slices.Concat(days...), func(e enrolled) bool {
		return e.Time.Before(f.Since) || !f.keeps(Key{Agent: e.Agent, Project: e.Project})
	}))
}

// An enrolled is one output of a Trial.
type enrolled struct {
	Trial
	draw   string
	output output
}

// enrolledIn reads one day. Counts that are not in the journal may be given in unstored.
func enrolledIn(parts []part, unstored map[string]tokenPair) (all []enrolled) {
	counted := map[string]tokenPair{}
	piped := map[string]int{} // as in a tally
	scan(parts, 0, func(e *entry) {
		i, awaited := piped[e.Session]
		switch {
		case e.Kind == count && len(all) > 0:
			counted[e.Texts] = tokenPair{e.TokensBefore, e.TokensAfter}
		case awaited && e.Succeeded:
			all[i].output.share = all[i].output.shareOK
		case e.BytesBefore > 0 && !e.OwnTool:
			delete(piped, e.Session)
		}
		if e.Trial == 0 {
			return
		}
		if e.BaselineOK > 0 {
			piped[e.Session] = len(all)
		}
		all = append(all, enrol(*e))
	})
	maps.Copy(counted, unstored)
	for i, e := range all {
		n, ok := counted[e.output.texts]
		if !ok {
			n = e.output.estimate
		}
		all[i].TokensBefore, all[i].TokensAfter = int64(float64(n.before)*e.output.share), n.after
	}
	return all
}

// enrol weighs an output of either group as if it had been served.
func enrol(e entry) enrolled {
	t := Trial{
		Time: e.Time, Agent: e.Agent, Session: e.Session, Call: e.Call, Project: state.StoredProject(e.Project),
		Command: e.Command, OwnTool: e.OwnTool, Route: e.Route, Compressor: cmp.Or(e.Compressor, e.Picked),
		Share: float64(e.Trial) / million, Held: e.held(),
	}
	if e.RecallID != "" {
		t.RecallIDs = []string{e.RecallID}
	}
	if t.Held {
		e.BytesAfter, e.Texts = e.BytesWould, e.HeldTexts
	}
	return enrolled{t, e.Draw, outputOf(&e, 0)}
}

// merged makes one Trial of each draw. The runs of a chain add up, but a second hook saw the same output.
func merged(outputs []enrolled) (trials []Trial) {
	places := map[string]int{}
	for _, o := range outputs {
		i, seen := places[o.draw]
		switch {
		case !seen || o.draw == "":
			places[o.draw] = len(trials)
			trials = append(trials, o.Trial)
		case o.Route != After:
			t := &trials[i]
			t.Time, t.RecallIDs = o.Time, append(t.RecallIDs, o.RecallIDs...)
			t.TokensBefore += o.TokensBefore
			t.TokensAfter += o.TokensAfter
		default:
			trials[i].RecallIDs = append(trials[i].RecallIDs, o.RecallIDs...)
		}
	}
	return trials
}
