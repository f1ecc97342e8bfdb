package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// JSON is a settings file being edited. Edits splice text in the file's own
// style and change no other byte; one that fails changes nothing.
//
// A path holds strings (keys) and ints (indexes).
type JSON struct {
	text     []byte
	bare     []byte       // text with its byte-order mark and comments blanked
	root     hujson.Value // parsed from bare, so its offsets hold in text
	comments bool
	json5    bool
}

// Bytes returns the file as edited.
func (j *JSON) Bytes() []byte { return j.text }

// Standard returns plain JSON without byte-order mark or comments, for reading.
func (j *JSON) Standard() []byte {
	plain := j.root.Clone()
	plain.Minimize()
	return plain.Pack()
}

// Has reports whether there is a value at path, even null.
func (j *JSON) Has(path ...any) bool {
	v := &j.root
	for _, step := range path {
		found := matches(v, step)
		if len(found) == 0 {
			return false
		}
		v = itemsOf(v)[found[len(found)-1]].value
	}
	return true
}

// Append adds value to the array at path, making it and its parents if they
// are absent or null.
func (j *JSON) Append(value any, path ...any) error {
	encoded, err := Encode(value)
	if err != nil {
		return err
	}
	v, depth, err := j.find(path)
	switch {
	case err != nil:
		return err
	case depth < len(path) || v.Value.Kind() == 'n':
		return j.Set([]json.RawMessage{encoded}, path...)
	case v.Value.Kind() != '[':
		return j.wrongKind(v, path, '[')
	}
	return j.become(j.withItem(v, nil, encoded))
}

// Set puts value at path, making its parents if they are absent or null.
func (j *JSON) Set(value any, path ...any) error {
	if j.isBlank() {
		started := *j
		if err := started.become(j.withObject()); err != nil {
			return err
		}
		if err := started.Set(value, path...); err != nil {
			return err
		}
		*j = started
		return nil
	}
	v, depth, err := j.find(path)
	if err != nil {
		return err
	}
	missing := path[depth:]
	var key []byte
	for i, step := range slices.Backward(missing) {
		name, ok := step.(string)
		if !ok {
			return j.errorAt(v.StartOffset, "there is no %s", describe(path[:depth+i+1]))
		}
		if i == 0 && v.Value.Kind() == '{' {
			key = hujson.String(name)
		} else {
			value = map[string]any{name: value}
		}
	}
	encoded, err := Encode(value)
	if err != nil {
		return err
	}
	if key != nil {
		return j.become(j.withItem(v, key, encoded))
	}
	return j.become(j.withValue(v, encoded))
}

// Remove deletes the value at path, if there is one. Comments stay.
func (j *JSON) Remove(path ...any) error {
	if len(path) == 0 {
		return errors.New("cannot remove the top level")
	}
	if _, depth, err := j.find(path); err != nil || depth < len(path) {
		return err
	}
	parent, _, _ := j.find(path[:len(path)-1])
	return j.become(j.withoutItem(parent, matches(parent, path[len(path)-1])[0]))
}

// find follows path as far as it leads, and returns the value there and the
// number of steps taken.
func (j *JSON) find(path []any) (*hujson.Value, int, error) {
	v := &j.root
	for depth, step := range path {
		want := hujson.Kind('{')
		if _, ok := step.(int); ok {
			want = '['
		}
		if kind := v.Value.Kind(); kind != want && kind != 'n' {
			return nil, 0, j.wrongKind(v, path[:depth], want)
		}
		switch found := matches(v, step); len(found) {
		case 0:
			return v, depth, nil
		case 1:
			v = itemsOf(v)[found[0]].value
		default:
			second := itemsOf(v)[found[1]]
			return nil, 0, j.errorAt(second.start, "duplicate key %s; merge the two", describe(path[:depth+1]))
		}
	}
	return v, len(path), nil
}

// matches returns the positions of the items of v that step names.
func matches(v *hujson.Value, step any) (found []int) {
	switch container := v.Value.(type) {
	case *hujson.Array:
		if i, ok := step.(int); ok && i >= 0 && i < len(container.Elements) {
			return []int{i}
		}
	case *hujson.Object:
		for i, member := range container.Members {
			if name, ok := member.Name.Value.(hujson.Literal); ok && step == name.String() {
				found = append(found, i)
			}
		}
	}
	return found
}

// become adopts text, unless it does not parse.
func (j *JSON) become(text []byte) error {
	edited := JSON{text: text, comments: j.comments, json5: j.json5}
	if err := edited.parse(); err != nil {
		return fmt.Errorf("the edit would damage the file: %w", err)
	}
	*j = edited
	return nil
}

// Encode returns a value as compact JSON, with <, > and & as they are.
func Encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

// Path returns the path of a dotted key, such as permissions.deny.
func Path(key string) (path []any) {
	for step := range strings.SplitSeq(key, ".") {
		path = append(path, step)
	}
	return path
}
