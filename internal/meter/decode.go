package meter

import (
	"encoding/json"
	"strings"
	"time"
	"unicode/utf8"
)

// decode is json.Unmarshal into an empty entry. A journal can hold millions of
// lines, so those that look as rtk writes them take a shorter way.
func decode(line []byte, e *entry) error {
	if decodeCompact(line, e) {
		return nil
	}
	*e = entry{}
	return json.Unmarshal(line, e)
}

// decodeCompact reads an object of known keys, with no spaces between tokens and
// no escapes. At anything else it gives up, and may have filled part of e.
func decodeCompact(line []byte, e *entry) bool {
	if !unescaped(line) {
		return false
	}
	rest, ok := strings.CutPrefix(string(line), "{")
	for ok {
		var key string
		if key, rest, ok = cutString(rest); !ok || !strings.HasPrefix(rest, ":") {
			return false
		}
		if rest, ok = e.set(key, rest[1:]); ok && rest == "}" {
			return true
		}
		ok = ok && strings.HasPrefix(rest, ",")
		rest = strings.TrimPrefix(rest, ",")
	}
	return false
}

func unescaped(line []byte) bool {
	for _, c := range line {
		if c < ' ' || c == '\\' {
			return false
		}
	}
	return utf8.Valid(line)
}

// set reads the value at the start of s into key's field, and returns what follows it.
func (e *entry) set(key, s string) (rest string, ok bool) {
	switch key {
	case "v":
		e.Version, rest, ok = cutNumber[int](s)
	case "kind":
		var kind string
		kind, rest, ok = cutString(s)
		e.Kind = Kind(kind)
	case "time":
		var text string
		text, rest, ok = cutString(s)
		ok = ok && e.Time.UnmarshalText([]byte(text)) == nil
	case "agent":
		e.Agent, rest, ok = cutString(s)
	case "session":
		e.Session, rest, ok = cutString(s)
	case "call":
		e.Call, rest, ok = cutString(s)
	case "project":
		e.Project, rest, ok = cutString(s)
	case "command":
		e.Command, rest, ok = cutString(s)
	case "route":
		var route string
		route, rest, ok = cutString(s)
		e.Route = Route(route)
	case "rewritten":
		rest, ok = strings.CutPrefix(s, "true")
		e.Rewritten = ok
	case "observable":
		rest, ok = strings.CutPrefix(s, "true")
		e.Observable = ok
	case "succeeded":
		rest, ok = strings.CutPrefix(s, "true")
		e.Succeeded = ok
	case "reason":
		e.Reason, rest, ok = cutString(s)
	case "compressor":
		e.Compressor, rest, ok = cutString(s)
	case "bytes_before":
		e.BytesBefore, rest, ok = cutNumber[int64](s)
	case "bytes_after":
		e.BytesAfter, rest, ok = cutNumber[int64](s)
	case "limit":
		e.Limit, rest, ok = cutNumber[int](s)
	case "duration_ns":
		e.Duration, rest, ok = cutNumber[time.Duration](s)
	case "recall":
		e.RecallID, rest, ok = cutString(s)
	case "baseline":
		e.Baseline, rest, ok = cutNumber[int](s)
	case "baseline_ok":
		e.BaselineOK, rest, ok = cutNumber[int](s)
	case "texts":
		e.Texts, rest, ok = cutString(s)
	case "tokens_before":
		e.TokensBefore, rest, ok = cutNumber[int64](s)
	case "tokens_after":
		e.TokensAfter, rest, ok = cutNumber[int64](s)
	}
	return rest, ok
}

func cutString(s string) (value, rest string, ok bool) {
	if len(s) < 2 || s[0] != '"' {
		return "", "", false
	}
	end := strings.IndexByte(s[1:], '"') + 1
	if end == 0 {
		return "", "", false
	}
	return s[1:end], s[end+1:], true
}

// cutNumber reads a whole number that has no sign or leading zero, and fits T.
func cutNumber[T ~int | ~int64](s string) (value T, rest string, ok bool) {
	const maxDigits = 18 // more could overflow
	var n int64
	digits := 0
	for ; digits < min(len(s), maxDigits) && '0' <= s[digits] && s[digits] <= '9'; digits++ {
		n = 10*n + int64(s[digits]-'0')
	}
	return T(n), s[digits:], int64(T(n)) == n && (digits == 1 || digits > 1 && s[0] != '0')
}
