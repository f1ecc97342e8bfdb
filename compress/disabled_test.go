package compress_test

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/compress"
)

func TestDisabledCompressorIsNotUsed(t *testing.T) {
	diff := "diff --git a/cart.go b/cart.go\nindex 3b18e51..a042389 100644\n--- a/cart.go\n+++ b/cart.go\n" +
		"@@ -0,0 +1,40 @@\n" + strings.Repeat("+\titems++\r\n", 40)
	document := "[\n" + strings.Repeat("        1,\n        2,\n        3,\n", 3) + "        4\n]\n"
	for _, c := range []struct{ disabled, tool, text string }{
		{"diff", "diff", diff}, {"diff", "", diff}, {"json", "json", document}, {"json", "", document},
	} {
		for _, reshape := range []bool{false, true} {
			opts := compress.Options{Sources: []compress.Source{{Tool: c.tool}}, Reshape: reshape}
			if _, sum := compress.Text(c.text, opts); !sum.Changed {
				t.Fatalf("%s does nothing to its sample", c.disabled)
			}
			opts.Disabled = []string{c.disabled}
			if got, sum := compress.Text(c.text, opts); got != c.text || sum.Changed {
				t.Errorf("%s is off, and the command's tool is %q, but got\n%s", c.disabled, c.tool, got)
			}
		}
	}
}
