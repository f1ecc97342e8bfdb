package golang

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/compress/internal/engine"
)

func TestPackagesNameTheirModule(t *testing.T) {
	for input, want := range map[string]string{
		"a.io/m a.io/m/cart a.io/m/mail":            "ok (cached): a.io/m, a.io/m/{cart, mail}\n",
		"a.io/m/cart a.io/m/cartel a.io/m/cart/tax": "ok (cached): a.io/m/{cart, cartel}, a.io/m/cart/tax\n",
		"github.com/ac/one/db github.com/ac/two/db": "ok (cached): github.com/ac/one/db, github.com/ac/two/db\n",
	} {
		var lines []string
		for path := range strings.FieldsSeq(input) {
			lines = append(lines, "ok  \t"+path+"\t(cached)")
		}
		var out engine.Sink
		new(packageList).take(lines, &out)
		if got := engine.Render(out.Lines); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}

func TestOnlyPackagesInWhichNoTestRanAreCounted(t *testing.T) {
	four := func(verdict, remark string) string {
		return strings.NewReplacer("V", verdict, "R", remark).Replace("Vm/a\tR\nVm/b\tR\nVm/c\tR\nVm/d\tR\n")
	}
	cached, untested := four("ok  \t", "(cached)"), four("?   \t", "[no test files]")
	ran := "ok  \tm/x\t0.1s\nok  \tm/y\t12.0s\nok  \tm/z\t0.3s\n"
	for input, want := range map[string]string{
		cached + untested + ran: "[4 packages ok (cached)]\n[4 packages with no test files]\n" +
			"ok m/{x 0.1s, y 12.0s, z 0.3s}\n",
		untested: "? [no test files]: m/{a, b, c, d}\n",
		four("ok  \t", "(cached)\tcoverage: 7.0% of statements"): "ok (cached) coverage: 7.0%: m/{a, b, c, d}\n",
		four("ok  \t", "(cached) [no tests to run]"):             "ok (cached) [no tests to run]: m/{a, b, c, d}\n",
	} {
		var out engine.Sink
		new(packageList).take(strings.Split(input, "\n"), &out)
		if got := engine.Render(out.Lines); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}
