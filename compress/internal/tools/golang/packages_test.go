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
