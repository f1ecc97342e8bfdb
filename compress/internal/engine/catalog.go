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
	// GenericInAnyOrder takes the place of Generic where lines have been moved.
	GenericInAnyOrder func(Call) []Compressor
}

func indexOfTool(tools []Tool, name string) int {
	return slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name })
}

// Without returns the catalog with the named tools turned off. The content no longer
// picks one, unless it quotes the user's text, which it then only keeps from the other rules.
func (cat *Catalog) Without(names []string) *Catalog {
	if len(names) == 0 {
		return cat
	}
	tools := slices.Clone(cat.Tools)
	for i, t := range tools {
		switch {
		case !slices.Contains(names, t.Name):
		case t.Quotes:
			tools[i] = Tool{Name: t.Name, Start: Stateless(QuoteAll), Quotes: true, Sniff: t.Sniff}
		default:
			tools[i] = Tool{Name: t.Name, Start: Records()}
		}
	}
	return &Catalog{Tools: tools, Generic: cat.Generic, GenericInAnyOrder: cat.GenericInAnyOrder}
}

// forOrderOf returns the compressors that can be trusted with the output of sources.
// Most read a line by its neighbours, and in a chain any may meet another command's
// lines. So all of those are turned off, unless the moved lines are those of a
// file, which stay as they are, or of a tool that takes them in any order.
func (cat *Catalog) forOrderOf(sources []Source) *Catalog {
	misleads := func(src Source) bool {
		i := indexOfTool(cat.Tools, src.Tool)
		return src.Reordered && !src.Read && (i < 0 || !cat.Tools[i].AnyOrder)
	}
	if !slices.ContainsFunc(sources, misleads) {
		return cat
	}
	var needOrder []string
	for _, t := range cat.Tools {
		if !t.AnyOrder {
			needOrder = append(needOrder, t.Name)
		}
	}
	safe := cat.Without(needOrder)
	return &Catalog{Tools: safe.Tools, Generic: cat.GenericInAnyOrder, GenericInAnyOrder: cat.GenericInAnyOrder}
}

// QuoteAll keeps every line as it is, and from any later compressor.
func QuoteAll(lines []string, out *Sink) { out.Quote(lines...) }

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
