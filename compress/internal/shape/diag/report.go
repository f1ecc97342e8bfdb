package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	// fewDiagnostics is how many an output may have before any is cut.
	fewDiagnostics = 40
	// minSame is how many diagnostics with one wording make a flood.
	minSame = 10
	// minAlike is how many make one if they differ in quoted names and numbers.
	// It is higher, because the cut then hides more than places.
	minAlike = 50
	// namedPlaces is how many of a flood's places are named.
	namedPlaces = 3
)

// A Report writes the diagnostics of one output. Of a flood, which is very many
// with one cause, it shows one example and cuts the rest. Its zero value is ready.
type Report struct {
	seen   int
	same   map[string]*cause // by wording
	alike  map[string]*cause // by pattern
	floods []*cause
}

// A cause counts the diagnostics that have one wording, or one pattern.
type cause struct {
	count   int
	varied  bool     // they share only a pattern
	message string   // of the example, once a flood's has gone out
	places  []string // the first that were cut after that
}

// A flood is the diagnostics of one cause within one run of lines.
type flood struct {
	*cause
	members []*Diagnostic
}

// Start returns the start function of a tool that prints only what parse reads.
func Start(parse Parser) func(engine.Call) engine.Compressor {
	return func(engine.Call) engine.Compressor { return &linter{parse: parse} }
}

type linter struct {
	Report
	parse Parser
}

func (l *linter) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, l.Take(l.parse))
}

// Take writes each run of the diagnostics that parse reads.
func (r *Report) Take(parse Parser) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		found, taken := parseRun(lines, parse)
		if taken > 0 {
			r.Write(found, out, Write)
		}
		return taken
	}
}

// Write shows the next diagnostics: by cause if there is a flood among them, and
// otherwise with plain.
func (r *Report) Write(found []Diagnostic, out *engine.Sink, plain func([]Diagnostic, *engine.Sink)) {
	if r.same == nil {
		r.same, r.alike = map[string]*cause{}, map[string]*cause{}
	}
	r.seen += len(found)
	floods, rare := r.cutFloods(found, out, false)
	varied, rare := r.cutFloods(rare, out, true)
	floods = append(floods, varied...)
	if len(floods) == 0 {
		plain(rare, out)
		return
	}
	slices.SortStableFunc(floods, func(a, b flood) int { return cmp.Compare(len(b.members), len(a.members)) })
	total, causes := len(rare), len(scan.GroupInOrder(rare, Diagnostic.Wording))+len(floods)
	for _, f := range floods {
		total += len(f.members)
	}
	if causes > 1 {
		out.Alert(fmt.Sprintf("[%s diagnostics, %d causes]", humanize.Comma(int64(total)), causes))
	}
	writeSeverity(false, floods, rare, out)
	writeSeverity(true, floods, rare, out)
}

// cutFloods counts found by wording or, if varied, by pattern. It returns the new
// floods, and in their order the diagnostics that belong to no flood, new or old.
func (r *Report) cutFloods(found []Diagnostic, out *engine.Sink, varied bool) (floods []flood, rare []Diagnostic) {
	known, keys, least := r.same, scan.Map(found, Diagnostic.Wording), minSame
	if varied {
		known, keys, least = r.alike, scan.Map(keys, patternOf), minAlike
	}
	cut := map[string]bool{}
	for _, group := range scan.GroupIndexes(keys) {
		key := keys[group[0]]
		c := known[key]
		if c == nil {
			if len(known) >= tally.MaxRemembered && len(group) < least {
				continue
			}
			c = &cause{varied: varied}
			known[strings.Clone(key)] = c
		}
		c.count += len(group)
		if r.seen <= fewDiagnostics || c.count < least {
			continue
		}
		switch members := scan.Map(group, func(i int) *Diagnostic { return &found[i] }); {
		case c.message != "":
			if c.cutLate(members, out) {
				cut[key] = true
			}
		case len(members) == 1:
			// Output that trickles in: this one is the example, and the next are cut.
			r.open(c, members[0])
		case cutLike(members[1:], out):
			cut[key] = true
			r.open(c, members[0])
			floods = append(floods, flood{c, members})
		}
	}
	if len(cut) == 0 {
		return nil, found
	}
	for i, key := range keys {
		if !cut[key] {
			rare = scan.Push(rare, found[i])
		}
	}
	return floods, rare
}

func cutLike(members []*Diagnostic, out *engine.Sink) bool {
	return out.CutFindable(len(members), "diagnostics like those shown")
}

func (r *Report) open(c *cause, example *Diagnostic) {
	c.message = strings.Clone(example.Message)
	r.floods = append(r.floods, c)
}

// cutLate cuts more of a flood whose example has gone out.
func (c *cause) cutLate(members []*Diagnostic, out *engine.Sink) bool {
	if !cutLike(members, out) {
		return false
	}
	c.places = append(c.places, firstPlaces(members, namedPlaces-len(c.places))...)
	return true
}

// writeSeverity writes the errors or, if minor, the warnings.
func writeSeverity(minor bool, floods []flood, rare []Diagnostic, out *engine.Sink) {
	for _, f := range floods {
		first := f.members[0]
		if first.Minor != minor {
			continue
		}
		title := fmt.Sprintf("[%s places have %s: %s. The first:]", humanize.Comma(int64(len(f.members))),
			f.subject(), listPlaces(firstPlaces(f.members, namedPlaces), len(f.members)))
		out.From(first.From)
		out.Begin(&engine.Record{Name: first.Message, Count: len(f.members), Unit: "place", Rank: first.rank()}, title)
		out.Alert(first.Heading...)
		first.write(engine.Vital, out)
	}
	out.Within(nil)
	others := slices.DeleteFunc(slices.Clone(rare), func(d Diagnostic) bool { return d.Minor != minor })
	if len(others) > 0 {
		out.Add(others[0].Mark(), []string{"[" + english.Plural(len(others), "other diagnostic", "") + ":]"})
		Write(others, out)
	}
}

func (c *cause) subject() string {
	if c.varied {
		return "this message with differing names or numbers"
	}
	return "this message"
}

func firstPlaces(members []*Diagnostic, n int) []string {
	return scan.Map(members[:min(n, len(members))], (*Diagnostic).Location)
}

func listPlaces(named []string, total int) string {
	list := strings.Join(named, ", ")
	if total > len(named) {
		list += " and " + humanize.Comma(int64(total-len(named))) + " more"
	}
	return list
}

// Finish counts the floods that went on after their example had gone out.
func (r *Report) Finish(out *engine.Sink) {
	slices.SortStableFunc(r.floods, func(a, b *cause) int { return cmp.Compare(b.count, a.count) })
	for _, c := range r.floods {
		if len(c.places) > 0 {
			total := humanize.Comma(int64(c.count))
			out.Alert(fmt.Sprintf("[%s places in all have %s: %s]", total, c.subject(), c.message))
			out.Alert("[those places include " + strings.Join(c.places, ", ") + "]")
		}
	}
	*r = Report{}
}
