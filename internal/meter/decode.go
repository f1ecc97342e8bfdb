package meter

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// decode is json.Unmarshal into an empty entry. A journal can hold millions of
// lines, so those that look as rtk writes them take a shorter way. Without it,
// `rtk gain` on a million events takes 1.4 times as long, and 2.8 times while the
// daily summaries are missing.
func decode(line []byte, e *entry) error {
	if decodeCompact(line, e) {
		return nil
	}
	*e = entry{}
	return json.Unmarshal(line, e)
}

// fieldsByKey finds the field of an entry that a JSON key names.
var fieldsByKey = sync.OnceValue(func() map[string][]int {
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[entry]()) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			fields[key] = field.Index
		}
	}
	return fields
})

// decodeCompact reads an object of known keys, with no spaces between tokens and
// no escapes. At anything else it gives up, and may have filled part of e.
func decodeCompact(line []byte, e *entry) bool {
	if slices.ContainsFunc(line, func(c byte) bool { return c < ' ' || c == '\\' }) || !utf8.Valid(line) {
		return false
	}
	fields, target := fieldsByKey(), reflect.ValueOf(e).Elem()
	rest, more := strings.CutPrefix(string(line), "{")
	for more {
		key, afterKey, _ := cutString(rest)
		value, hasColon := strings.CutPrefix(afterKey, ":")
		index := fields[key]
		if index == nil || !hasColon {
			return false
		}
		afterValue, ok := setField(target.FieldByIndex(index), value)
		if !ok || afterValue == "}" {
			return ok
		}
		rest, more = strings.CutPrefix(afterValue, ",")
	}
	return false
}

// setField reads the value at the start of s into field, and returns what follows it.
func setField(field reflect.Value, s string) (rest string, ok bool) {
	switch field.Kind() {
	case reflect.Bool:
		field.SetBool(true) // false is never written
		return strings.CutPrefix(s, "true")
	case reflect.Int, reflect.Int64:
		n, rest, ok := cutNumber(s)
		field.SetInt(n)
		return rest, ok && !field.OverflowInt(n)
	case reflect.String:
		text, rest, ok := cutString(s)
		field.SetString(text)
		return rest, ok
	default:
		text, rest, ok := cutString(s)
		at, isTime := field.Addr().Interface().(*time.Time)
		return rest, ok && isTime && at.UnmarshalText([]byte(text)) == nil
	}
}

func cutString(s string) (value, rest string, ok bool) {
	if !strings.HasPrefix(s, `"`) {
		return "", "", false
	}
	return strings.Cut(s[1:], `"`)
}

// cutNumber reads a whole number that has no sign or leading zero.
func cutNumber(s string) (n int64, rest string, ok bool) {
	const maxDigits = 18 // more could overflow
	digits := 0
	for ; digits < min(len(s), maxDigits) && '0' <= s[digits] && s[digits] <= '9'; digits++ {
		n = 10*n + int64(s[digits]-'0')
	}
	leadingZero := digits > 1 && s[0] == '0'
	return n, s[digits:], digits > 0 && !leadingZero
}
