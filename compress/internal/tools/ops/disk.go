package ops

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
	"github.com/rtk/rtk/compress/internal/shape/table"
)

// takeDfRow takes the padding out of df's columns, up to the mount point.
func takeDfRow(lines []string, out *engine.Sink) int {
	text := lines[0]
	isRow := scan.IndentOf(text) == 0 && scan.ContainsAnyOf(text, "% /", "%   /", "  - /")
	if !isRow && !strings.HasPrefix(text, "Filesystem  ") {
		return 0
	}
	out.Put(table.SqueezeFields(text, func(fields int, rest string) bool { return fields > 0 && rest[0] == '/' }))
	return 1
}

// takeDuRows names the folder that a run of rows shares once.
func takeDuRows(lines []string, out *engine.Sink) int {
	var sizes, names []string
	for _, text := range lines {
		size, path, _ := strings.Cut(strings.TrimLeft(text, " "), "\t")
		if scan.LeadingDigits(size) == 0 || strings.Trim(size, "0123456789.,BKMGTP") != "" || !paths.CouldBeName(path) {
			break
		}
		sizes, names = append(sizes, size), append(names, path)
	}
	for _, row := range paths.Nest(names, 2) {
		if row.IsFolder() {
			out.Alert(row.Indent() + row.Name)
		} else {
			out.Quote(row.Indent() + row.Name + " " + sizes[row.Index])
		}
	}
	return len(names)
}
