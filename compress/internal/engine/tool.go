package engine

// A Tool is a named compressor, and what the pipeline must know to use it.
type Tool struct {
	Name string
	// Start returns a compressor for one output, or nil if it has nothing to
	// offer for these arguments.
	Start func(Call) Compressor
	// Quotes marks a tool that prints the user's own text, such as file names
	// or contents. In it a carriage return, an escape code or a repeated line is
	// a fact, so it runs before the rules for any output, and instead of them.
	Quotes bool
	// EndsInData reports a call of a quoting tool in which every line may end in the
	// user's text. Even if all end in CRLF, the carriage returns may then be a file's.
	EndsInData func(Call) bool
	// OwnLine reports a line of a quoting tool that ends in none of the user's text.
	// In a fragment, only such a line shows that CRLF is how the output ends its lines.
	OwnLine func(line string) bool
	// AnyOrder marks a tool each of whose lines says all by itself, as a path does.
	// No other tool is given lines that sort or the like has moved.
	AnyOrder bool
	// Sniff reports a line that only this tool prints. With it the content can
	// pick the tool, as it must behind a task runner or a script.
	Sniff func(line string) bool
	// Machine reports arguments that ask for a format that a script may parse,
	// besides those that machineFlag knows for every tool.
	Machine func(Call) bool
	// Relayed returns a compressor for another command's output that this call
	// passes on, as a search of its input does, or nil. It runs first.
	Relayed func(Call) Compressor
}

// Always holds for every call.
func Always(Call) bool { return true }

// A Compressor is a state machine over one output.
//
// Fold gets a run of lines, without their newlines, that no earlier compressor
// claimed. A run may begin and end anywhere: the output may be a fragment, a
// flush may split it, and other commands' lines may stand in it. So Fold may
// look ahead within the run and remember what it saw, but holds no text back,
// and passes on every line that it does not recognise.
type Compressor interface {
	Fold(lines []string, out *Sink)
}

// A Finisher is a compressor with something to say, such as a count, once the
// output has ended.
type Finisher interface {
	Finish(out *Sink)
}

// A Holder is a compressor that gains by seeing a record whole. Unfinished
// returns where the last, still open record starts, or len(lines). A timed
// flush then leaves that record for the next one, but no longer.
type Holder interface {
	Unfinished(lines []string) int
}

// FoldFunc is a compressor that keeps no state.
type FoldFunc func(lines []string, out *Sink)

// Fold calls f.
func (f FoldFunc) Fold(lines []string, out *Sink) { f(lines, out) }

// Stateless is the start function of a tool that needs neither state nor arguments.
func Stateless(f FoldFunc) func(Call) Compressor {
	return func(Call) Compressor { return f }
}
