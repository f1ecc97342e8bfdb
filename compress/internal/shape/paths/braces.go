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
