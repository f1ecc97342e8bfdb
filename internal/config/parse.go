package config

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// An entry is a key of the file, or a table's header, with its full dotted name.
type entry struct {
	name string
	line int
	kind unstable.Kind
	text string   // of a scalar
	list []string // of an array that holds only strings
	raw  unstable.Range
}

// maxEntries is far above the number of keys that exist.
const maxEntries = 1000

// parse lists a file's entries. It uses the library's parser rather than its
// decoder, which does not tell where a key is: reports give its line, and edits need its place.
func parse(path string, data []byte) ([]entry, error) {
	var r reader
	r.Reset(data)
	table := ""
	for r.NextExpression() && len(r.entries) <= maxEntries {
		if node := r.Expression(); node.Kind == unstable.KeyValue {
			r.keyValue(table, node)
		} else {
			header := r.named("", node)
			r.entries, table = append(r.entries, header), header.name+"."
		}
	}
	if len(r.entries) > maxEntries {
		return nil, &Error{Path: path, Err: fmt.Errorf("it has over %d keys", maxEntries)}
	}
	if err := r.Error(); err != nil {
		if located, ok := errors.AsType[*Error](DecodeTOML(path, data, new(map[string]any))); ok {
			return nil, located
		}
		return nil, &Error{Path: path, Err: err}
	}
	lines := map[string]int{}
	for _, e := range r.entries {
		if first, seen := lines[e.name]; seen && e.kind != unstable.Table && settingOf(e.name) != nil {
			return nil, &Error{path, e.line, fmt.Errorf("%s is already set on line %d", e.name, first)}
		}
		lines[e.name] = e.line
	}
	return r.entries, nil
}

type reader struct {
	unstable.Parser
	entries        []entry
	offset, breaks int // how far line breaks were counted, and how many there were
}

func (r *reader) named(prefix string, node *unstable.Node) entry {
	e := entry{kind: unstable.Table}
	var names []string
	for parts := node.Key(); parts.Next(); {
		names = append(names, string(parts.Node().Data))
		e.raw = parts.Node().Raw
	}
	e.name = prefix + strings.Join(names, ".")
	if to := int(e.raw.Offset); to > r.offset {
		r.offset, r.breaks = to, r.breaks+bytes.Count(r.Data()[r.offset:to], []byte("\n"))
	}
	e.line = r.breaks + 1
	return e
}

func (r *reader) keyValue(table string, node *unstable.Node) {
	e, value := r.named(table, node), node.Value()
	e.kind, e.text, e.raw = value.Kind, string(value.Data), value.Raw
	for items := value.Children(); items.Next() && len(r.entries) <= maxEntries; {
		switch item := items.Node(); {
		case value.Kind == unstable.InlineTable:
			r.keyValue(e.name+".", item)
		case item.Kind == unstable.String:
			e.list = append(e.list, string(item.Data))
		default:
			e.kind = unstable.Invalid
		}
	}
	if value.Kind != unstable.InlineTable {
		r.entries = append(r.entries, e)
	}
}
