package tally

// A Run decides which passing tests are left out, and counts those. A small run keeps its names.
type Run struct {
	Passes
	// Chosen says that the reader picked the tests, by a flag or with grep.
	Chosen bool

	expected int
}

// Expect notes that the next lines hold n passing tests.
func (r *Run) Expect(n int) { r.expected += n }

// Drop reports whether a passing test is left out, and counts it if so.
func (r *Run) Drop() bool {
	if r.expected <= FewTests || r.Chosen && r.expected <= FewChosenTests {
		return false
	}
	r.Passes++
	return true
}
