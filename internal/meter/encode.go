package meter

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// line returns e as json.Marshal would, and a newline. Every command writes one,
// and the library's first use costs more than compressing most output does.
func (e *entry) line() []byte {
	o := object(make([]byte, 0, 512))
	o = strconv.AppendInt(append(o, entryStart...), int64(e.Version), 10)
	o = appendQuoted(o.key("kind"), string(e.Kind))
	o = append(e.Time.AppendFormat(append(o.key("time"), '"'), time.RFC3339Nano), '"')
	o = o.text("agent", e.Agent).text("session", e.Session).text("call", e.Call)
	o = o.text("project", e.Project).text("command", e.Command).text("route", string(e.Route))
	o = o.flag("rewritten", e.Rewritten).flag("observable", e.Observable).text("reason", e.Reason)
	o = o.text("compressor", e.Compressor).number("bytes_before", e.BytesBefore).number("bytes_after", e.BytesAfter)
	o = o.number("limit", int64(e.Limit)).number("duration_ns", int64(e.Duration)).text("recall", e.RecallID)
	o = o.number("baseline", int64(e.Baseline)).number("baseline_ok", int64(e.BaselineOK)).flag("succeeded", e.Succeeded)
	o = o.text("texts", e.Texts).number("tokens_before", e.TokensBefore).number("tokens_after", e.TokensAfter)
	return append(o, "}\n"...)
}

// An object is JSON that has its first member. Its methods leave out empty values.
type object []byte

func (o object) key(name string) object {
	return append(append(append(o, `,"`...), name...), `":`...)
}

func (o object) text(name, value string) object {
	if value == "" {
		return o
	}
	return appendQuoted(o.key(name), value)
}

func (o object) number(name string, value int64) object {
	if value == 0 {
		return o
	}
	return strconv.AppendInt(o.key(name), value, 10)
}

func (o object) flag(name string, value bool) object {
	if !value {
		return o
	}
	return append(o.key(name), "true"...)
}

// appendQuoted leaves all escaping to the library.
func appendQuoted(dst []byte, s string) []byte {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) }) {
		quoted, _ := json.Marshal(s) // a string always encodes
		return append(dst, quoted...)
	}
	return append(append(append(dst, '"'), s...), '"')
}
