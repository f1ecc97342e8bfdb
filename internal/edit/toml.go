package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// TOML is a settings file being edited. Edits splice text and change no other
// byte; one that fails changes nothing.
//
// A path holds strings (keys) and ints (indexes).
type TOML struct {
	text    []byte // without a byte-order mark, and with its last line ended
	marked  bool
	unended bool
	newline string
	values  map[string]any
	items   []tomlItem // in the order of the text
}

// Bytes returns the file as edited.
func (t *TOML) Bytes() []byte {
	text := t.text
	if t.unended {
		text = bytes.TrimSuffix(text, []byte(t.newline))
	}
	if t.marked {
		return append([]byte(bom), text...)
	}
	return text
}

// Get returns the value at path, or nil. A table is a map[string]any, and an array a []any.
func (t *TOML) Get(path ...any) any {
	var value any = t.values
	for _, step := range path {
		table, _ := value.(map[string]any)
		array, _ := value.([]any)
		value = nil
		switch step := step.(type) {
		case string:
			value = table[step]
		case int:
			if step >= 0 && step < len(array) {
				value = array[step]
			}
		}
	}
	return value
}

// Set puts value at path, making its parents if they are absent.
func (t *TOML) Set(value any, path ...any) error {
	holder := t.holderOf(path)
	rest := path[len(t.pathOf(holder)):]
	if len(rest) == 0 && t.isValue(holder) {
		text, err := tomlValue(value)
		if err != nil {
			return err
		}
		return t.splice(t.items[holder].valueStart, t.items[holder].end, text)
	}
	if err := t.checkTables(path); err != nil {
		return err
	}
	if t.Get(path...) != nil {
		return fmt.Errorf("%s is a table, where a value was expected", describe(path))
	}
	if len(rest) > 1 && !t.isValue(holder) && !t.hasDotted(holder, rest[0]) {
		last := len(path) - 1
		return t.addTable("[%s]", path[:last], map[string]any{fmt.Sprint(path[last]): value})
	}
	text, err := tomlValue(value)
	if err != nil {
		return err
	}
	return t.addTo(holder, tomlKey(rest)+" = "+text)
}

// Append adds value to the array at path, making it and its parents if they are absent.
func (t *TOML) Append(value any, path ...any) error {
	if err := t.checkTables(path); err != nil {
		return err
	}
	old, holder := t.Get(path...), t.holderOf(path)
	_, isArray := old.([]any)
	table, isTable := value.(map[string]any)
	switch {
	case old != nil && !isArray:
		return fmt.Errorf("%s is not an array", describe(path))
	case isTable && !t.isValue(holder):
		return t.addTable("[[%s]]", path, table)
	case old == nil:
		return t.Set([]any{value}, path...)
	case !t.isValue(holder):
		return fmt.Errorf("%s can hold only tables", describe(path))
	}
	text, err := tomlValue(value)
	if err != nil {
		return err
	}
	return t.addTo(holder, text)
}

// Remove deletes the value or the table at path, if there is one. Comments stay, unless they are within the value.
func (t *TOML) Remove(path ...any) error {
	if len(path) == 0 {
		return errors.New("cannot remove the top level")
	}
	edited := *t
	// From the end, so that the items before keep their places.
	for _, item := range slices.Backward(t.items) {
		goesWithHolder := item.inline && startsWith(t.pathOf(item.holder), path)
		if startsWith(item.path, path) && !goesWithHolder {
			start, end := edited.extent(item)
			edited.text = slices.Concat(edited.text[:start], edited.text[end:])
			edited.dropComma(item, start)
		}
	}
	return t.splice(0, len(t.text), string(edited.text))
}

// extent returns an item with the punctuation and the white space that came with it.
func (t *TOML) extent(item tomlItem) (start, end int) {
	start, end = t.lineStart(item.start), t.nextLine(item.end)
	before := bytes.TrimRight(t.text[:item.start], " \t")
	after := strings.Trim(string(t.text[item.end:end]), space)
	ownsLine := len(before) == start && (after == "" || after == ",")
	switch {
	case ownsLine && item.header && start > 0 && t.isBlankLine(start-1):
		return t.lineStart(start - 1), end
	case ownsLine:
		return start, end
	case len(before) > start && bytes.HasSuffix(before, []byte(",")):
		return len(before) - len(","), item.end
	}
	return item.start, item.end
}

// dropComma removes a comma that has no item before it, now that one was cut out at that place.
func (t *TOML) dropComma(item tomlItem, at int) {
	if !item.inline {
		return
	}
	previousEnd := t.items[item.holder].valueStart + len("[")
	isFirst := true
	for _, other := range t.items {
		if other.holder == item.holder && other.start < item.start {
			previousEnd, isFirst = other.end, false
		}
	}
	next := t.skip(at, "")
	if t.text[next] == ',' && (isFirst || t.skip(previousEnd, "") < next) {
		t.text = slices.Concat(t.text[:next], bytes.TrimLeft(t.text[next+1:], " "))
	}
}

func (t *TOML) isBlankLine(at int) bool {
	return len(bytes.Trim(t.text[t.lineStart(at):t.nextLine(at)], space)) == 0
}

func startsWith(path, prefix []any) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// holderOf returns the item that leads furthest along path.
func (t *TOML) holderOf(path []any) int {
	holder := tomlTop
	for i, item := range t.items {
		if startsWith(path, item.path) && len(item.path) > len(t.pathOf(holder)) {
			holder = i
		}
	}
	return holder
}

func (t *TOML) isValue(holder int) bool { return holder != tomlTop && !t.items[holder].header }

// hasDotted reports a key such as table.name under a header. Such a table cannot have a header of its own.
func (t *TOML) hasDotted(holder int, table any) bool {
	return slices.ContainsFunc(t.items, func(item tomlItem) bool {
		return item.holder == holder && !item.header && item.path[len(t.pathOf(holder))] == table
	})
}

// checkTables refuses a path that leads through anything but tables, or through an element that is absent.
func (t *TOML) checkTables(path []any) error {
	for i, step := range path {
		parent := t.Get(path[:i]...)
		_, isTable := parent.(map[string]any)
		_, isKey := step.(string)
		if isKey && parent != nil && !isTable {
			return fmt.Errorf("%s is not a table", describe(path[:i]))
		}
		if !isKey && t.Get(path[:i+1]...) == nil {
			return fmt.Errorf("there is no %s", describe(path[:i+1]))
		}
	}
	return nil
}

// addTo puts text after the last item of a holder.
func (t *TOML) addTo(holder int, text string) error {
	last := holder
	for i, item := range t.items {
		if item.holder == holder && !item.header {
			last = i
		}
	}
	var at int
	switch {
	case last == tomlTop:
		text += t.newline
	case !t.isValue(holder):
		at, text = t.nextLine(t.items[last].end), text+t.newline
	case last == holder:
		at = t.items[holder].valueStart + len("[")
	default:
		at, text = t.items[last].end, ", "+text
	}
	return t.splice(at, at, text)
}

// addTable puts a table at the end of the file, under a header of the given form.
func (t *TOML) addTable(form string, path []any, table map[string]any) error {
	var body strings.Builder
	if err := toml.NewEncoder(&body).SetTablesInline(true).Encode(table); err != nil {
		return err
	}
	text := fmt.Sprintf(form, tomlKey(path)) + "\n" + body.String()
	if len(t.text) > 0 {
		text = "\n" + text
	}
	return t.splice(len(t.text), len(t.text), strings.ReplaceAll(text, "\n", t.newline))
}

// splice replaces a part of the text, unless the result does not parse.
func (t *TOML) splice(start, end int, text string) error {
	edited := *t
	edited.text = slices.Concat(t.text[:start], []byte(text), t.text[end:])
	if err := edited.parse(); err != nil {
		return fmt.Errorf("the edit would damage the file: %w", err)
	}
	*t = edited
	return nil
}

// tomlValue returns a value on one line. The library encodes only whole documents.
func tomlValue(value any) (string, error) {
	var line strings.Builder
	err := toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(line.String(), "v = ")), err
}

// tomlKey returns the keys of a path, quoted where they need it and joined by dots.
func tomlKey(path []any) string {
	var keys []string
	for _, step := range path {
		if key, ok := step.(string); ok {
			line, _ := toml.Marshal(map[string]int{key: 0}) // any string can be a key
			keys = append(keys, strings.TrimSuffix(string(line), " = 0\n"))
		}
	}
	return strings.Join(keys, ".")
}
