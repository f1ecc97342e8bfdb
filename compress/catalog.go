// Package engine runs compressors over lines of output. It names no tool: it is
// handed a [Catalog].
package compress

import "slices"

// A toolCatalog is all the compressors that a pipeline may use.
type toolCatalog struct {
	// tools are chosen by the command or by the content.
	tools []tool
	// generic starts the rules for any output. They get the lines that no tool claimed.
	generic func(call) []compressor
	// across applies the rules that compare lines across tools and tasks. They run last.
	across func(lines []line, reshape bool) []line
}

func indexOfTool(tools []tool, name string) int {
	return slices.IndexFunc(tools, func(t tool) bool { return t.name == name })
}

// startTool starts the catalog's tool of that name. It lets a family hand lines to
// another's compressor without importing it.
func (c call) startTool(name string) compressor {
	return c.catalog.tools[indexOfTool(c.catalog.tools, name)].start(c)
}

// asksForMachineFormat reports whether src was given flags for a format that a script may parse.
func (cat *toolCatalog) asksForMachineFormat(src engineSource) bool {
	c := call{engineSource: src}
	if c.machineFlag() {
		return true
	}
	i := indexOfTool(cat.tools, src.Tool)
	return i >= 0 && cat.tools[i].machine != nil && cat.tools[i].machine(c)
}
