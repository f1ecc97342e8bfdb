package paths

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// maxBraceDepth is the deepest nesting that is still easy to read.
const maxBraceDepth = 3

// BraceNames says the shared start of names once, as a shell or Rust would:
// "shop/{cart, internal/{auth, mail}}". sep divides a name into its parts.
func BraceNames(names []string, sep string) string { return braceNamesAt(names, sep, 0) }

func braceNamesAt(names []string, sep string, depth int) string {
	if depth == maxBraceDepth {
		return strings.Join(names, ", ")
	}
	firstPart := func(name string) string {
		part, _, _ := strings.Cut(name, sep)
		return part
	}
	var parts []string
	for _, group := range scan.GroupInOrder(names, firstPart) {
		shared := group[0]
		for _, name := range group {
			shared = SharedStart(shared, name, sep)
		}
		var below []string
		for _, name := range group {
			if rest, ok := strings.CutPrefix(name, shared+sep); ok {
				below = append(below, rest)
			} else {
				parts = append(parts, name)
			}
		}
		if len(below) == 1 {
			parts = append(parts, shared+sep+below[0])
		} else if len(below) > 1 {
			parts = append(parts, shared+sep+"{"+braceNamesAt(below, sep, depth+1)+"}")
		}
	}
	return strings.Join(parts, ", ")
}

// SharedStart returns the whole parts that a and b both begin with.
func SharedStart(a, b, sep string) string {
	endsPart := func(s string, i int) bool { return i == len(s) || strings.HasPrefix(s[i:], sep) }
	end := 0
	for i := 1; i <= min(len(a), len(b)) && a[i-1] == b[i-1]; i++ {
		if endsPart(a, i) && endsPart(b, i) {
			end = i
		}
	}
	return a[:end]
}
