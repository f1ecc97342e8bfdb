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
		var below []string
		for _, name := range group {
			shared = SharedStart(shared, name, sep)
		}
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
	end := 0
	for i := 0; i <= len(a) && i <= len(b) && (i == 0 || a[i-1] == b[i-1]); i++ {
		if (i == len(a) || strings.HasPrefix(a[i:], sep)) && (i == len(b) || strings.HasPrefix(b[i:], sep)) {
			end = i
		}
	}
	return a[:end]
}
