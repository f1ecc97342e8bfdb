package compress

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

// A jsonValue is parsed JSON that keeps the order of keys, repeated keys, and
// the spelling of numbers and strings.
type jsonValue struct {
	kind  jsonKind
	raw   string      // of a literal or a remark
	keys  []string    // of an object, as spelled between their quotes
	items []jsonValue // of an object or an array
}

type jsonKind uint8

const (
	jsonLiteral jsonKind = iota
	jsonObject
	jsonArray
	jsonRemark // rtk's words in place of some items, written in parentheses
)

// A jsonParser holds the members of the values that are still open, so that each
// value's own slices are made once, at their final size.
type jsonParser struct {
	keys  []string
	items []jsonValue
}

// parse parses a document that is known to be valid and minified.
func (p *jsonParser) parse(doc string) jsonValue {
	v, _ := p.value(doc, 0)
	return v
}

func (p *jsonParser) value(s string, depth int) (v jsonValue, rest string) {
	if s[0] != '{' && s[0] != '[' || depth == maxJSONDepth {
		n := jsonValueLength(s)
		return jsonValue{raw: s[:n]}, s[n:]
	}
	v.kind = jsonArray
	if s[0] == '{' {
		v.kind = jsonObject
	}
	keys, items := len(p.keys), len(p.items)
	for s = s[1:]; s[0] != '}' && s[0] != ']'; s = strings.TrimPrefix(s, ",") {
		if v.kind == jsonObject {
			n := jsonStringLength(s)
			p.keys, s = append(p.keys, s[1:n-1]), s[n+1:]
		}
		var item jsonValue
		item, s = p.value(s, depth+1)
		p.items = append(p.items, item)
	}
	v.keys, v.items = append(v.keys, p.keys[keys:]...), append(v.items, p.items[items:]...)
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

func (v jsonValue) has(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(v.keys, key) })
}

// get returns a member, or a literal without text if there is none.
func (v jsonValue) get(key string) jsonValue {
	if i := slices.Index(v.keys, key); i >= 0 {
		return v.items[i]
	}
	return jsonValue{}
}

func (v jsonValue) hasItems() bool { return len(v.items) > 0 }

func (v jsonValue) isString() bool { return v.kind == jsonLiteral && strings.HasPrefix(v.raw, `"`) }

// text returns what a string holds. It returns "" for any other value, and for
// a string that would change or hide something if it were decoded.
func (v jsonValue) text() string {
	if !v.isString() {
		return ""
	}
	if !strings.Contains(v.raw, `\`) {
		return v.raw[1 : len(v.raw)-1]
	}
	var text string
	if json.Unmarshal([]byte(v.raw), &text) != nil {
		return ""
	}
	spelledOut := strings.Contains(v.raw, `\u`)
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

func jsonString(text string) jsonValue {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return jsonValue{raw: strings.TrimSuffix(b.String(), "\n")}
}

// size is about the length of the value when minified.
func (v jsonValue) size() int {
	size := len(v.raw) + 1
	for _, key := range v.keys {
		size += len(key) + 3
	}
	for _, item := range v.items {
		size += item.size()
	}
	return size
}
