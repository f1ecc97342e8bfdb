package ops

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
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

// minDuGain is the bytes that leaving out a folder must save, about twice its note's own words.
const minDuGain = 80

// takeDuRows names the folder that a run of rows shares once.
func takeDuRows(lines []string, out *engine.Sink) int {
	names := scan.ParseRun(lines, duPath)
	if len(names) == 0 {
		return 0
	}
	// The last row is often the total of the folder itself.
	folder := names[0][:strings.LastIndexByte(names[0], '/')+1]
	for _, name := range names[:len(names)-1] {
		for folder != "" && !isInside(name, folder) {
			folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
		}
	}
	n := scan.RunLength(names, func(name string) bool { return isInside(name, folder) })
	if (n-1)*len(folder) < minDuGain {
		out.Quote(lines[:len(names)]...)
		return len(names)
	}
	record := &engine.Record{Name: folder, Count: n, Unit: "path"}
	out.Begin(record, "[the next "+strconv.Itoa(n)+" paths are in "+folder+"]")
	for i, text := range lines[:n] {
		out.Quote(strings.TrimSuffix(text, names[i]) + names[i][len(folder):])
	}
	out.Within(nil)
	out.Quote(lines[n:len(names)]...)
	return len(names)
}

func isInside(name, folder string) bool { return name != folder && strings.HasPrefix(name, folder) }

func duPath(text string) (path string, ok bool) {
	size, path, _ := strings.Cut(strings.TrimLeft(text, " "), "\t")
	isSize := scan.LeadingDigits(size) > 0 && strings.Trim(size, "0123456789.,BKMGTP") == ""
	return path, isSize && path != ""
}
