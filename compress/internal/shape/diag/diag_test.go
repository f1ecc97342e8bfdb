package diag

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func TestDiagnosticsAreGrouped(t *testing.T) {
	parse := func(lines []string) (Diagnostic, int) {
		d, ok := Split(lines[0])
		if !ok {
			return d, 0
		}
		n := 1 + scan.RunLength(lines[1:], func(text string) bool { return scan.IndentOf(text) > 0 })
		d.Detail = lines[1:n]
		return d, n
	}
	const input = `cart.go:3:7: undefined: tax
internal/checkout/price.go:8:1: missing return
cart.go:5:1: the error is not checked
internal/checkout/price.go:2:1: the error is not checked
cart.go:9:1: the error is not checked
12:51:07: not a place
internal/checkout/price.go:4: too many arguments
	have (int)
internal/checkout/price.go:6: too many arguments
	have (string)
`
	const want = `cart.go:3:7: undefined: tax
internal/checkout/price.go:8:1: missing return
cart.go:5:1: the error is not checked
[this message also at internal/checkout/price.go:2:1, cart.go:9:1]
12:51:07: not a place
internal/checkout/price.go:4: too many arguments
	have (int)
internal/checkout/price.go:6: too many arguments
	have (string)
`
	var out engine.Sink
	engine.FoldRecords(scan.SplitLines(input), &out, Take(parse))
	if diff := cmp.Diff(want, engine.Render(out.Lines)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
