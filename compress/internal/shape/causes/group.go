package causes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// maxMessages is the most wordings of an error that are each a cause. More
	// mean that the message holds values which do not look like values.
	maxMessages = 3
	// maxPlaces is the same for the lines of one file with one message. More
	// mean that the file holds tests, as Rust's source files do.
	maxPlaces = 12
	// A failure is odd if at most oddCount share one of its traits, while all but
	// maxOdd of its group share theirs widely.
	oddCount, maxOdd = 2, 3
	// minorBytes is the size of all examples past which a minor group is only named.
	minorBytes = 2400
)

// A group is the failures that are taken to have one cause.
type group struct {
	kinds []*kind
	count int
	minor bool // it stands out from a larger group, but not in its error, code or file
}

func newGroup(kinds []*kind) *group {
	g := &group{kinds: kinds}
	for _, k := range kinds {
		g.count += k.count
	}
	return g
}

// partition returns the causes of this run's failures, largest first.
func partition(kinds []*kind) (groups []*group) {
	places := map[[2]string]map[string]bool{}
	site := func(k *kind) [2]string { return [2]string{k.traits[byMessage], k.traits[byFile]} }
	for _, k := range kinds {
		if places[site(k)] == nil {
			places[site(k)] = map[string]bool{}
		}
		places[site(k)][k.traits[byPlace]] = true
	}
	origin := func(k *kind) string {
		if isInTest(k.first) || len(places[site(k)]) > maxPlaces {
			return ""
		}
		return k.traits[byPlace]
	}
	errorAndOrigin := func(k *kind) string {
		word, _, _ := strings.Cut(k.traits[byMessage], " ")
		word, _, _ = strings.Cut(word, "(")
		return word + " " + origin(k)
	}
	for _, like := range scan.GroupInOrder(kinds, errorAndOrigin) {
		// Where the project's code raised the error, it does not matter which test called it.
		telling := traitCount
		if origin(like[0]) != "" {
			telling = byMessage + 1
		}
		for _, worded := range splitByMessage(like) {
			groups = append(groups, splitOffOdd(worded, telling)...)
		}
	}
	groups = slices.DeleteFunc(groups, func(g *group) bool { return g.count == 0 })
	slices.SortStableFunc(groups, func(a, b *group) int { return b.count - a.count })
	return groups
}

func splitByMessage(kinds []*kind) [][]*kind {
	worded := scan.GroupInOrder(kinds, func(k *kind) string { return k.traits[byMessage] })
	if len(worded) <= maxMessages || newGroup(kinds).count <= Few {
		return worded
	}
	return [][]*kind{kinds}
}

// splitOffOdd makes groups of the failures that stand out in one of the first telling traits.
func splitOffOdd(kinds []*kind, telling int) (groups []*group) {
	for trait := range telling {
		counts := countBy(kinds, trait)
		isOdd := func(k *kind) bool { return k.count > 0 && counts[k.traits[trait]] <= oddCount }
		if n := countOdd(counts); n == 0 || len(groups)+n > maxOdd {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(kinds), isOdd)
		odd := slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool { return !isOdd(k) })
		alike := scan.GroupInOrder(odd, func(k *kind) string { return k.traits[trait] })
		if newGroup(rest).count > newGroup(odd).count {
			for _, some := range alike {
				g := newGroup(some)
				g.minor = trait > byFile
				groups = append(groups, g)
			}
			kinds = rest
		}
	}
	return append([]*group{newGroup(kinds)}, groups...)
}

// countOdd counts the values of a trait that few failures have.
func countOdd(counts map[string]int) (n int) {
	for _, count := range counts {
		if count <= oddCount {
			n++
		}
	}
	return n
}

// countBy counts the failures that have each value of a trait.
func countBy(kinds []*kind, trait int) map[string]int {
	counts := map[string]int{}
	for _, k := range kinds {
		if k.count > 0 {
			counts[k.traits[trait]] += k.count
		}
	}
	return counts
}

// rarestFirst returns the kinds that failed in this run, with those first that are least like the rest.
func (g *group) rarestFirst() []*kind {
	var counts [traitCount]map[string]int
	for trait := range counts {
		counts[trait] = countBy(g.kinds, trait)
	}
	kinds := g.current()
	slices.SortStableFunc(kinds, func(a, b *kind) (order int) {
		for trait, count := range counts {
			order = cmp.Or(order, count[a.traits[trait]]-count[b.traits[trait]])
		}
		return order
	})
	return kinds
}

// current returns the kinds that failed in this run.
func (g *group) current() []*kind {
	return slices.DeleteFunc(slices.Clone(g.kinds), func(k *kind) bool { return k.count == 0 })
}

// pickExamples returns the first pending failure of each group that has no example yet.
func pickExamples(groups []*group, pending []span, lines []engine.Line) map[*group]span {
	lacking := map[*kind]*group{}
	for _, g := range groups {
		if !slices.ContainsFunc(g.kinds, func(k *kind) bool { return k.shown }) {
			for _, k := range g.kinds {
				lacking[k] = g
			}
		}
	}
	examples := map[*group]span{}
	for _, p := range slices.Backward(pending) {
		if g := lacking[p.kind]; g != nil {
			examples[g] = p
		}
	}
	bytes := 0
	for _, p := range examples {
		bytes += engine.Size(lines[p.from:p.to])
	}
	for _, g := range slices.Backward(groups) {
		if g.minor && bytes > minorBytes {
			p := examples[g]
			bytes -= engine.Size(lines[p.from:p.to])
			delete(examples, g)
		}
	}
	return examples
}
