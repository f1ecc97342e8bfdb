package compress

// A taker folds the record at the start of lines and returns how many lines it
// had, or writes nothing and returns 0.
type taker func(lines []string, out *sink) int

// foldRecords offers each line to the takers in turn, and passes on the rest.
func foldRecords(lines []string, out *sink, takers ...taker) {
	for len(lines) > 0 {
		n := 0
		for i := 0; n == 0 && i < len(takers); i++ {
			n = takers[i](lines, out)
		}
		if n == 0 {
			out.pass(lines[0])
			n = 1
		}
		lines = lines[n:]
	}
}
