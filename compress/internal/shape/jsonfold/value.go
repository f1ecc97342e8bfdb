package jsonfold

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxJSONDepth is how far down a document is reshaped. What lies deeper is only minified.
const maxJSONDepth = 32

// A Value is parsed JSON that keeps the order of keys, repeated keys, and
// the spelling of numbers and strings.
type Value struct {
	Kind  jsonKind
	Raw   string   // of a literal or a remark
	Keys  []string // of an object, as spelled between their quotes
	Items []Value  // of an object or an array
}

type jsonKind uint8

const (
	jsonLiteral jsonKind = iota
	Object
	Array
	Remark // rtk's words in place of some items, written in parentheses
)

// A jsonParser holds the members of the values that are still open, so that each
// value's own slices are made once, at their final size.
type jsonParser struct {
	keys  []string
	items []Value
}

// parse parses a document that is known to be valid and minified.
func (p *jsonParser) parse(doc string) Value {
	v, _ := p.value(doc, 0)
	return v
}

func (p *jsonParser) value(s string, depth int) (v Value, rest string) {
	if s[0] != '{' && s[0] != '[' || depth == maxJSONDepth {
		n := jsonValueLength(s)
		return Value{Raw: s[:n]}, s[n:]
	}
	v.Kind = Array
	if s[0] == '{' {
		v.Kind = Object
	}
	keys, items := len(p.keys), len(p.items)
	for s = s[1:]; s[0] != '}' && s[0] != ']'; s = strings.TrimPrefix(s, ",") {
		if v.Kind == Object {
			n := jsonStringLength(s)
			p.keys, s = append(p.keys, s[1:n-1]), s[n+1:]
		}
		var item Value
		item, s = p.value(s, depth+1)
		p.items = append(p.items, item)
	}
	v.Keys, v.Items = append(v.Keys, p.keys[keys:]...), append(v.Items, p.items[items:]...)
	p.keys, p.items = p.keys[:keys], p.items[:items]
	return v, s[1:]
}

// jsonValueLength measures the valid, minified value at the start of s.
func jsonValueLength(s string) int {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"':
			i += jsonStringLength(s[i:]) - 1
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

// jsonStringLength measures the string at the start of s with its quotes, or returns 0.
func jsonStringLength(s string) int {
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

func (v Value) Has(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(v.Keys, key) })
}

// Get returns a member, or a literal without text if there is none.
func (v Value) Get(key string) Value {
	if i := slices.Index(v.Keys, key); i >= 0 {
		return v.Items[i]
	}
	return Value{}
}

func (v Value) HasItems() bool { return len(v.Items) > 0 }

func (v Value) isString() bool { return v.Kind == jsonLiteral && strings.HasPrefix(v.Raw, `"`) }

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
	if strings.ContainsFunc(text, func(r rune) bool {
		if r < utf8.RuneSelf {
			return r < ' ' && r != '\n' && r != '\t' && r != '\r' || r == 0x7f
		}
		return r == utf8.RuneError || spelledOut && !unicode.IsGraphic(r)
	}) {
		return ""
	}
	return text
}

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
