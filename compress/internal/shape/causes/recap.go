package causes

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// CutList asks to cut a list that names the failed tests again after End. If it
// returns true, a note stands in the list's place, so that its heading is not left empty.
func (s *Set) CutList(list []string, out *engine.Sink) bool {
	if !s.grouped || len(list) <= Few || !out.CutNamed(len(list), mentionLines) {
		return false
	}
	out.Lines = append(out.Lines, note("list of failed tests cut: %s", scan.CountLines(len(list))))
	return true
}
