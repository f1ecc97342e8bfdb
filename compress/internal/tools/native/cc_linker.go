package native

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const ccUndefined = ": undefined reference to "

// splitUndefinedReference reads "/usr/bin/ld: main.c:(.text+0x28): undefined
// reference to `tax'". The offset says nothing to a reader of the source.
func splitUndefinedReference(text string) (place, symbol string) {
	place, symbol, _ = strings.Cut(text, ccUndefined)
	if linker, rest, ok := strings.Cut(place, ": "); ok && strings.HasSuffix(linker, "ld") {
		place = rest
	}
	place, _, _ = strings.Cut(place, ":(.")
	return place, symbol
}

func takeUndefinedReferences(lines []string, out *engine.Sink) int {
	place, symbol := splitUndefinedReference(lines[0])
	if symbol == "" {
		return 0
	}
	symbols := scan.ParseRun(lines, func(text string) (string, bool) {
		at, symbol := splitUndefinedReference(text)
		return symbol, at == place && symbol != ""
	})
	var distinct []string
	for _, same := range scan.GroupInOrder(symbols, func(s string) string { return s }) {
		if len(same) > 1 {
			same[0] += tally.Times(len(same))
		}
		distinct = append(distinct, same[0])
	}
	out.Alert(place + ccUndefined + strings.Join(distinct, ", "))
	return len(symbols)
}
