package edit

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// YAML is a settings file whose lists of names are being edited. An edit splices
// text and is kept only if the file then parses to the old content with just
// that list changed; one that fails changes nothing.
//
// A path holds keys that are plain words. A name is quoted where it must be.
type YAML struct {
	text string
	root map[string]any
}

// Bytes returns the file as edited.
func (y *YAML) Bytes() []byte { return []byte(y.text) }

// Get returns the value at path, or nil, with aliases and merges resolved.
func (y *YAML) Get(path ...string) any {
	var value any = y.root
	for _, key := range path {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	return value
}

// Lists reports whether the value at path is a list that holds name.
func (y *YAML) Lists(name string, path ...string) bool {
	list, _ := y.Get(path...).([]any)
	return slices.Contains(list, any(name))
}

// Add puts name first in the list at path, unless it is there. It makes the list
// and its parents if they are absent or null, and makes a list of a lone name.
func (y *YAML) Add(name string, path ...string) error {
	if y.Lists(name, path...) {
		return nil
	}
	depth := 0 // how many keys of path exist
	for ; depth < len(path); depth++ {
		value := y.Get(path[:depth]...)
		parent, ok := value.(map[string]any)
		if !ok && value != nil {
			return y.errorAt(path[:depth], "is %s, but must be a mapping", kindOf(value))
		}
		if _, ok := parent[path[depth]]; !ok {
			break
		}
	}
	old, ok := asList(y.Get(path...))
	if !ok {
		return y.errorAt(path, "is %s, but must be a list, as in %s", kindOf(y.Get(path...)), example(path))
	}
	if !slices.Contains(old, any(name)) {
		old = append([]any{name}, old...)
	}
	if depth == 0 {
		return y.adopt(withTopKey(y.text, path, spelled(name)), path, old)
	}
	var edits []string
	for _, key := range y.near(path[:depth], `["']?`, path[depth-1], `["']?[ \t]*:`) {
		edits = append(edits, withName(y.text, key, path[depth:], spelled(name))...)
	}
	return y.adopt(edits, path, old)
}

// Remove takes name out of the list at path, wherever it is. Comments stay.
func (y *YAML) Remove(name string, path ...string) error {
	edited := *y
	for edited.Lists(name, path...) {
		list, _ := edited.Get(path...).([]any)
		i := slices.Index(list, any(name))
		var edits []string
		for _, item := range edited.near(path, `["']?`, strings.Trim(spelled(name), `"`), `["']?`) {
			edits = append(edits, withoutName(edited.text, item)...)
		}
		if err := edited.adopt(edits, path, slices.Concat(list[:i], list[i+1:])); err != nil {
			return err
		}
	}
	*y = edited
	return nil
}

// DropIfEmpty removes the key at path if it holds nothing and stands on a line of its own.
func (y *YAML) DropIfEmpty(path ...string) {
	for _, key := range y.near(path, ``, path[len(path)-1], `:[ \t]*(\[\]|\{\})?`) {
		line := span{lineStart(y.text, key.start), lineEnd(y.text, key.end)}
		if strings.TrimSpace(y.text[line.start:line.end]) != strings.TrimSpace(y.text[key.start:key.end]) {
			continue
		}
		edited, err := ParseYAML([]byte(y.text[:line.start] + y.text[line.end:]))
		if err != nil || !y.has(path) || edited.has(path) {
			continue
		}
		if reflect.DeepEqual(withList(edited.root, path, nil), withList(y.root, path, nil)) && isEmpty(y.Get(path...)) {
			*y = *edited
			return
		}
	}
}

func (y *YAML) has(path []string) bool {
	parent, _ := y.Get(path[:len(path)-1]...).(map[string]any)
	_, ok := parent[path[len(path)-1]]
	return ok
}

func isEmpty(value any) bool {
	list, isList := value.([]any)
	mapping, isMapping := value.(map[string]any)
	if isList || isMapping {
		return len(list)+len(mapping) == 0
	}
	return value == nil
}

// spelled quotes a name that YAML, also in version 1.1, would read as anything but that text.
func spelled(name string) string {
	isKeyword := slices.Contains(strings.Fields("y n yes no on off true false null"), strings.ToLower(name))
	if isKeyword || !regexp.MustCompile(`^[A-Za-z][\w-]*$`).MatchString(name) {
		return strconv.Quote(name)
	}
	return name
}

// adopt takes the first of the edited texts that differs only in having list at path.
func (y *YAML) adopt(edits []string, path []string, list []any) error {
	want := withList(y.root, path, list)
	for _, text := range edits {
		edited, err := ParseYAML([]byte(text))
		if err != nil {
			continue
		}
		// A block list without its last item is null.
		got, ok := edited.Get(path...).([]any)
		if (ok || edited.Get(path...) == nil) && reflect.DeepEqual(withList(edited.root, path, got), want) {
			*y = *edited
			return nil
		}
	}
	if _, shared := y.locate(path); shared {
		return y.errorAt(path, "is shared with another key through an anchor or alias, "+
			"so an edit would change both; write the list out in full")
	}
	return y.errorAt(path, "is laid out in a way that cannot be edited safely; write it as %s", example(path))
}

func example(path []string) string { return "`" + path[len(path)-1] + ": [one, two]`" }

// withList copies what lies along path, since aliases share their values.
func withList(parent map[string]any, path []string, list []any) map[string]any {
	copied := map[string]any{}
	maps.Copy(copied, parent)
	if len(path) == 1 {
		copied[path[0]] = append([]any{}, list...)
	} else {
		child, _ := parent[path[0]].(map[string]any)
		copied[path[0]] = withList(child, path[1:], list)
	}
	return copied
}

// asList returns the list that a value was meant to be, if that is beyond doubt.
func asList(value any) (list []any, ok bool) {
	switch v := value.(type) {
	case []any:
		return v, true
	case string:
		if v == "" {
			return nil, true
		}
		return []any{v}, !strings.ContainsAny(v, ",[]{}\"' \t\n")
	}
	return nil, value == nil
}

func kindOf(value any) string {
	switch value.(type) {
	case []any:
		return "a list"
	case map[string]any:
		return "a mapping"
	case string:
		return "a string"
	case bool:
		return fmt.Sprint(value)
	}
	return "a number"
}

func (y *YAML) errorAt(path []string, format string, args ...any) error {
	line, _ := y.locate(path)
	return fmt.Errorf("line %d: %q %s", line, strings.Join(path, "."), fmt.Sprintf(format, args...))
}
