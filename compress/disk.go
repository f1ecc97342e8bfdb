package compress

import "strings"

// takeDfRow takes the padding out of df's columns, up to the mount point.
func takeDfRow(lines []string, out *sink) int {
	text := lines[0]
	isRow := indentOf(text) == 0 && (strings.Contains(text, "% /") || strings.Contains(text, "%   /") || strings.Contains(text, "  - /"))
	if !isRow && !strings.HasPrefix(text, "Filesystem  ") {
		return 0
	}
	out.put(squeezeFields(text, func(fields int, rest string) bool { return fields > 0 && rest[0] == '/' }))
	return 1
}

func foldDf(lines []string, out *sink) { foldRecords(lines, out, takeDfRow) }

func foldDu(lines []string, out *sink) { foldRecords(lines, out, takeDuRows) }

// takeDuRows names the folder that a run of rows shares once.
func takeDuRows(lines []string, out *sink) int {
	var sizes, paths []string
	for _, text := range lines {
		size, path, _ := strings.Cut(strings.TrimLeft(text, " "), "\t")
		if leadingDigits(size) == 0 || strings.Trim(size, "0123456789.,BKMGTP") != "" || !couldBeName(path) {
			break
		}
		sizes, paths = append(sizes, size), append(paths, path)
	}
	for _, row := range nestPaths(paths, 2) {
		if row.isFolder() {
			out.alert(row.indent() + row.name)
		} else {
			out.quote(row.indent() + row.name + " " + sizes[row.index])
		}
	}
	return len(paths)
}
