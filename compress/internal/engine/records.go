package engine

// A Taker folds the record at the start of lines and returns how many lines it
// had, or writes nothing and returns 0.
type Taker func(lines []string, out *Sink) int

// FoldRecords offers each line to the takers in turn, and passes on the rest.
func FoldRecords(lines []string, out *Sink, takers ...Taker) {
	outer := out.record
	for len(lines) > 0 {
		n, written := 0, len(out.Lines)
		for i := 0; n == 0 && i < len(takers); i++ {
			n = takers[i](lines, out)
			out.record = outer
		}
		if n == 0 {
			out.Pass(lines[0])
			n = 1
		}
		out.tracer.took(lines[:n], out.Lines, written)
		lines = lines[n:]
	}
}

// Records is the start function of a tool that is no more than its takers.
func Records(takers ...Taker) func(Call) Compressor {
	return Stateless(func(lines []string, out *Sink) { FoldRecords(lines, out, takers...) })
}
