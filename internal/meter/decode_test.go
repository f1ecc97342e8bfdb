package meter

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// fullLine has every stored field set, so that a new one cannot be left to the slow way unnoticed.
func fullLine(t testing.TB) []byte {
	var e entry
	v := reflect.ValueOf(&e).Elem()
	for i, field := range reflect.VisibleFields(v.Type()) {
		switch f := v.FieldByIndex(field.Index); {
		case f.CanInt():
			f.SetInt(int64(i + 1))
		case f.Kind() == reflect.String:
			f.SetString("商店 " + field.Name)
		case f.Kind() == reflect.Bool:
			f.SetBool(true)
		}
	}
	e.Time = time.Date(2026, 1, 31, 9, 0, 0, 1000, time.UTC)
	line, err := json.Marshal(e)
	must(t, err)
	return line
}

func TestEveryFieldTakesTheShortWay(t *testing.T) {
	if line := fullLine(t); !decodeCompact(line, new(entry)) {
		t.Errorf("gave up on %s", line)
	}
}

func FuzzDecodeAgreesWithEncodingJSON(f *testing.F) {
	full := fullLine(f)
	f.Add(full)
	for i := 0; i < len(full); i += 7 {
		f.Add(full[:i])
	}
	for _, line := range []string{
		`{}`, `{"v":1,}`, `{"v":1}}`, `{"v":01}`, `{"v":-1}`, `{"v":1.0}`, `{"v":1e2}`, `{"v": 1}`,
		`{"V":1}`, `{"v":1,"v":2}`, `{"v":"1"}`, `{"v":}`,
		`{"v":1"kind":"run"}`, `{"bytes_after":9223372036854775807}`, `{"bytes_after":9223372036854775808}`,
		`{"new":1,"v":1}`,
		`{"agent":null}`, `{"agent":"a\"b\u003c"}`, "{\"agent\":\"\xff\"}", "{\"agent\":\"\t\"}",
		`{"rewritten":false}`, `{"rewritten":truer}`,
		`{"time":"2026-01-31T09:00:00+08:00"}`, `{"time":"2026-02-31T09:00:00Z"}`, `{"time":""}`,
	} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		var got, want entry
		gotErr, wantErr := decode(line, &got), json.Unmarshal(line, &want)
		if diff := cmp.Diff(want, got); diff != "" || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("%q: error %v, want %v (-want +got):\n%s", line, gotErr, wantErr, diff)
		}
	})
}
