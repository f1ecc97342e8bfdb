package jsonfold

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/scan"
)

// maxDepth is how far down a document is reshaped. What lies deeper is only minified.
const maxDepth = 32

// A Value is parsed JSON that keeps the order of keys, repeated keys, and
// the spelling of numbers and strings.
type Value struct {
	Kind  Kind
	Raw   string   // of a literal or a remark
	Keys  []string // of an object, as spelled between their quotes
	Items []Value  // of an object or an array
}

// A Kind says what a Value is.
type Kind uint8

// The kinds.
const (
	Literal Kind = iota
	Object
	Array
	Remark // rtk's words in place of some items, written in square brackets
)

// A parser gathers the members of all open values in two stacks, so that each
// value's own lists are allocated once, when it closes.
type parser struct {
	keys  []string
	items []Value
}

// parse reads the valid, minified value at the start of s.
func (p *parser) parse(s string, depth int) (v Value, rest string) {
	if s[0] != '{' && s[0] != '[' || depth == maxDepth {
		n := valueLength(s)
		return Value{Raw: s[:n]}, s[n:]
	}
	v.Kind = Array
	if s[0] == '{' {
		v.Kind = Object
	}
	firstKey, firstItem := len(p.keys), len(p.items)
	for s = s[1:]; s[0] != '}' && s[0] != ']'; s = strings.TrimPrefix(s, ",") {
		if v.Kind == Object {
			n := stringLength(s)
			p.keys, s = scan.Push(p.keys, s[1:n-1]), s[n+1:]
		}
		var item Value
		item, s = p.parse(s, depth+1)
		p.items = scan.Push(p.items, item)
	}
	v.Keys, v.Items = append(v.Keys, p.keys[firstKey:]...), append(v.Items, p.items[firstItem:]...)
	// Delete also clears them, so that the stacks keep no document in memory.
	p.keys, p.items = slices.Delete(p.keys, firstKey, len(p.keys)), slices.Delete(p.items, firstItem, len(p.items))
	return v, s[1:]
}

// valueLength measures the valid, minified value at the start of s.
func valueLength(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"':
			i += stringLength(s[i:]) - 1
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return i
		case c == '}' || c == ']':
			depth--
		}
	}
	return len(s)
}

// stringLength measures the string at the start of s with its quotes, or returns 0.
func stringLength(s string) int {
	if !strings.HasPrefix(s, `"`) {
		return 0
	}
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}

// Has reports an object with all the keys.
func (v Value) Has(keys ...string) bool {
	for _, key := range keys {
		if !slices.Contains(v.Keys, key) {
			return false
		}
	}
	return true
}

// Get returns a member, or a literal without text if there is none.
func (v Value) Get(key string) Value {
	if i := slices.Index(v.Keys, key); i >= 0 {
		return v.Items[i]
	}
	return Value{}
}

func (v Value) isString() bool { return v.Kind == Literal && strings.HasPrefix(v.Raw, `"`) }

// Text returns what a string holds. It returns "" for any other value, and for
// a string that would change or hide something if it were decoded.
func (v Value) Text() string {
	if !v.isString() {
		return ""
	}
	if !strings.Contains(v.Raw, `\`) {
		return v.Raw[1 : len(v.Raw)-1]
	}
	var text string
	if json.Unmarshal([]byte(v.Raw), &text) != nil {
		return ""
	}
	spelledOut := strings.Contains(v.Raw, `\u`)
	isHidden := func(r rune) bool {
		if r < utf8.RuneSelf {
			return unicode.IsControl(r) && r != '\n' && r != '\t' && r != '\r'
		}
		return r == utf8.RuneError || spelledOut && !unicode.IsGraphic(r)
	}
	if strings.ContainsFunc(text, isHidden) {
		return ""
	}
	return text
}

// String returns text as a JSON string.
func String(text string) Value {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return Value{Raw: strings.TrimSuffix(b.String(), "\n")}
}

// Size is about the length of the value when minified.
func (v Value) Size() int {
	size := len(v.Raw) + 1
	for _, key := range v.Keys {
		size += len(key) + 3
	}
	for _, item := range v.Items {
		size += item.Size()
	}
	return size
}

func (v Value) equal(other Value) bool {
	return v.Kind == other.Kind && v.Raw == other.Raw && slices.Equal(v.Keys, other.Keys) &&
		slices.EqualFunc(v.Items, other.Items, Value.equal)
}
