package recall

import (
	"cmp"
	"errors"
	"fmt"
)

// Flags are those of `rtk recall` that pick lines, tagged for kong. A nil number was not given.
type Flags struct {
	Grep       string `placeholder:"RE" help:"Only lines that match this regular expression."`
	From       *int   `placeholder:"N" help:"Start at line N; the first is 1."`
	Lines      *int   `placeholder:"N" help:"Print at most N lines."`
	LineNumber bool   `short:"n" help:"Put its number in the original before each line."`
	After      *int   `name:"after-context" short:"A" placeholder:"N" help:"With --grep, add N lines after a match."`
	Before     *int   `name:"before-context" short:"B" placeholder:"N" help:"With --grep, add N lines before a match."`
	Context    *int   `short:"C" placeholder:"N" help:"With --grep, add N lines on both sides of a match."`
}

// Selection returns the lines that the flags ask for, or what is wrong with them.
func (f Flags) Selection() (Selection, error) {
	err := errors.Join(atLeast(1, "--from", f.From), atLeast(1, "--lines", f.Lines),
		atLeast(0, "-A", f.After), atLeast(0, "-B", f.Before), atLeast(0, "-C", f.Context))
	if err != nil {
		return Selection{}, err
	}
	sel := Selection{From: orZero(f.From), Grep: f.Grep, Lines: orZero(f.Lines), Numbered: f.LineNumber}
	if cmp.Or(f.After, f.Before, f.Context) == nil {
		return sel, nil
	}
	if f.Grep == "" {
		return Selection{}, errors.New("-A, -B and -C need --grep; for a range of lines, use --from and --lines")
	}
	sel.Grouped = true
	sel.Before, sel.After = orZero(cmp.Or(f.Before, f.Context)), orZero(cmp.Or(f.After, f.Context))
	return sel, nil
}

func atLeast(least int, flag string, n *int) error {
	if n != nil && *n < least {
		return fmt.Errorf("%s must be at least %d, not %d", flag, least, *n)
	}
	return nil
}

func orZero(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}
