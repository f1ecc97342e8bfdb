package paths

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// BraceNames says once what names share up to their last part, as a shell or Rust
// would: "shop/{cart, pay}, shop/internal/{auth, mail}". Braces never nest. sep
// divides a name into its parts.
func BraceNames(names []string, sep string) string {
	parent := func(name string) string {
		at := strings.LastIndex(name, sep)
		if at < 0 || strings.ContainsAny(name, "{},") {
			return ""
		}
		return name[:at+len(sep)]
	}
	var parts []string
	for _, group := range scan.GroupInOrder(names, parent) {
		shared := parent(group[0])
		if len(group) == 1 || shared == "" {
			parts = append(parts, group...)
			continue
		}
		ends := scan.Map(group, func(name string) string { return name[len(shared):] })
		parts = append(parts, shared+"{"+strings.Join(ends, ", ")+"}")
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
