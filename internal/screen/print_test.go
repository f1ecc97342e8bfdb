package screen

import (
	"errors"
	"fmt"
	"testing"
)

func TestLayoutIsKeptAndNamesAreSpelledOut(t *testing.T) {
	a, b := errors.New("a\nb"), errors.New("c\x1b")
	for _, c := range []struct{ got, want string }{
		{Text("a\tb\r\n\x1b[31m"), "a\tb\\x0d\n\\x1b[31m"},
		{plainBetween(bold+"a\x1b[2J"+reset, []string{bold, reset}), bold + `a\x1b[2J` + reset},
		{JSON("[\n\"é\u009b\x7f\"]"), "[\n\"é\\u009b\\u007f\"]"},
		{Error(errors.Join(a, b)), `a\nb` + "\n" + `c\x1b`},
		{Error(fmt.Errorf("%w, then %w", a, b)), `a\nb, then c\x1b`},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
