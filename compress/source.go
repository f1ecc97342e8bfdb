package compress

// A engineSource is a command that printed some of the output. compress.Source,
// which converts to it, describes the fields.
type engineSource struct {
	Tool     string
	Name     string
	Args     []string
	MaxLines int
	Read     bool
	Fragment bool
	Follow   bool
}

// A engineLevel says how much may be withheld.
type engineLevel int

// The levels, as package compress describes them.
const (
	engineDefault engineLevel = iota
	engineLossless
	engineTight
)
