package compress

import (
	"strings"
	"testing"
)

func TestRSpecFoldsFramesUnlessTheyWereAskedFor(t *testing.T) {
	output := "Failures:\n\n  1) Cart adds\n     Failure/Error: add\n     # ./spec/cart_spec.rb:3:in `add'\n" +
		numbered("     # /gems/rack-3.1.0/lib/rack.rb:%d:in `call'", 9) + "\nFinished in 1 second\n"
	if got := foldedAs(output, Source{Tool: "rspec", Args: []string{"-Ilib"}}); !strings.Contains(got, "9 library") {
		t.Errorf("-Ilib was taken for -b:\n%s", got)
	}
	if got := foldedAs(output, Source{Name: "just", Args: []string{"spec", "--backtrace"}}); got != output {
		t.Errorf("a script's --backtrace was ignored:\n%s", got)
	}
}
