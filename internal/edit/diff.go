package edit

import (
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns the removed and added lines, each behind "-" or "+". It leaves
// out their surroundings, since settings files hold secrets.
func (c Change) Diff() string {
	var changed strings.Builder
	inHunks := false
	for line := range strings.Lines(string(diff.Diff("", c.Before, "", c.After))) {
		inHunks = inHunks || line[0] == '@'
		if inHunks && (line[0] == '-' || line[0] == '+') {
			changed.WriteString(line[:1] + strings.TrimPrefix(strings.TrimRight(line[1:], "\r\n"), bom) + "\n")
		}
	}
	return changed.String()
}
