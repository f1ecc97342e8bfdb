// Package engine runs compressors over lines of output. It names no tool: it is
// handed a [Catalog].
package engine

import "slices"

// A Catalog is all the compressors that a pipeline may use.
type Catalog struct {
	// Tools are chosen by the command or by the content.
	Tools []Tool
	// Generic starts the rules for any output. They get the lines that no tool claimed.
	Generic func(Call) []Compressor
}

func indexOfTool(tools []Tool, name string) int {
	return slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name })
}

// StartTool starts the catalog's tool of that name. It lets a family hand lines to
// another's compressor without importing it.
func (c Call) StartTool(name string) Compressor {
	return c.Catalog.Tools[indexOfTool(c.Catalog.Tools, name)].Start(c)
}

// AsksForMachineFormat reports whether src was given flags for a format that a script may parse.
func (cat *Catalog) AsksForMachineFormat(src Source) bool {
	c := Call{Source: src}
	if c.machineFlag() {
		return true
	}
	i := indexOfTool(cat.Tools, src.Tool)
	return i >= 0 && cat.Tools[i].Machine != nil && cat.Tools[i].Machine(c)
}
