package engine

// A Source is a command that printed some of the output. compress.Source,
// which converts to it, describes the fields.
type Source struct {
	Tool     string
	Name     string
	Args     []string
	MaxLines int
	Read     bool
	Fragment bool
	Follow   bool
}

// A Level says how much may be withheld.
type Level int

// The levels, as package compress describes them.
const (
	Default Level = iota
	Lossless
	Tight
)
