package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A tomlItem is a header, a key with its value, or an element of an array, and where it stands in the text.
type tomlItem struct {
	path       []any
	start, end int
	valueStart int
	header     bool
	inline     bool // it stands within braces or brackets
	holder     int  // the position in the items of its header, or of those braces or brackets
}

// tomlTop is the holder of headers, and of the keys above the first header.
const tomlTop = -1

// ParseTOML reads a settings file; nil is an empty one. A byte-order mark is kept. Errors read "line N: cause".
func ParseTOML(data []byte) (*TOML, error) {
	if IsUTF16(data) {
		return nil, errUTF16
	}
	text, marked := bytes.CutPrefix(data, []byte(bom))
	t := &TOML{text: bytes.Clone(text), marked: marked, newline: "\n"}
	if bytes.Contains(text, []byte("\r\n")) {
		t.newline = "\r\n"
	}
	t.unended = len(text) > 0 && !bytes.HasSuffix(text, []byte("\n"))
	if t.unended {
		t.text = append(t.text, t.newline...)
	}
	if err := t.parse(); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *TOML) parse() error {
	t.values, t.items = map[string]any{}, nil
	err := toml.Unmarshal(t.text, &t.values)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return err
	}
	var parser unstable.Parser
	parser.Reset(t.text)
	header, lengths := tomlTop, map[string]int{}
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			t.noteKey(node, tomlItem{holder: header})
			continue
		}
		header = len(t.items)
		t.noteHeader(node, lengths)
	}
	return parser.Error()
}

// noteHeader is given the length so far of each array of tables, since a header means its last element.
func (t *TOML) noteHeader(node *unstable.Node, lengths map[string]int) {
	keys, end := keysOf(node)
	item := tomlItem{header: true, holder: tomlTop, start: t.lineStart(end), end: end}
	item.end += len(t.text[end:]) - len(bytes.TrimLeft(t.text[end:], " \t]"))
	for i, key := range keys {
		item.path = append(item.path, key)
		name := fmt.Sprintf("%#v", item.path)
		if node.Kind == unstable.ArrayTable && i == len(keys)-1 {
			lengths[name]++
		}
		if lengths[name] > 0 {
			item.path = append(item.path, lengths[name]-1)
		}
	}
	t.items = append(t.items, item)
}

func keysOf(node *unstable.Node) (keys []any, end int) {
	for parts := node.Key(); parts.Next(); {
		key := parts.Node()
		keys, end = append(keys, string(key.Data)), int(key.Raw.Offset+key.Raw.Length)
	}
	return keys, end
}

func (t *TOML) noteKey(node *unstable.Node, item tomlItem) (end int) {
	keys, keyEnd := keysOf(node)
	item.path = slices.Concat(t.pathOf(item.holder), keys)
	item.start, item.valueStart = int(node.Raw.Offset), t.skip(keyEnd, "=")
	return t.noteValue(node.Value(), item)
}

// noteValue works out where an array or a table ends, which the parser does not say.
func (t *TOML) noteValue(node *unstable.Node, item tomlItem) (end int) {
	holder := len(t.items)
	t.items = append(t.items, item)
	end = int(node.Raw.Offset + node.Raw.Length)
	if node.Kind == unstable.Array || node.Kind == unstable.InlineTable {
		end = item.valueStart + len("[")
		for i, children := 0, node.Children(); children.Next(); i++ {
			child := tomlItem{holder: holder, inline: true}
			if node.Kind == unstable.InlineTable {
				end = t.noteKey(children.Node(), child)
				continue
			}
			child.path, child.start = slices.Concat(item.path, []any{i}), t.skip(end, ",")
			child.valueStart = child.start
			end = t.noteValue(children.Node(), child)
		}
		end = t.skip(end, ",") + len("]")
	}
	t.items[holder].end = end
	return end
}

func (t *TOML) pathOf(holder int) []any {
	if holder == tomlTop {
		return nil
	}
	return t.items[holder].path
}

// skip passes over white space, comments and the given punctuation.
func (t *TOML) skip(at int, punctuation string) int {
	for {
		rest := bytes.TrimLeft(t.text[at:], space+punctuation)
		at = len(t.text) - len(rest)
		if !bytes.HasPrefix(rest, []byte("#")) {
			return at
		}
		at = t.nextLine(at)
	}
}

func (t *TOML) lineStart(at int) int { return bytes.LastIndexByte(t.text[:at], '\n') + 1 }

func (t *TOML) nextLine(at int) int { return at + bytes.IndexByte(t.text[at:], '\n') + 1 }
