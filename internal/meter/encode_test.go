package meter

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// The fields are found by reflection, so one that line forgets fails this test.
func TestLineIsWhatTheLibraryWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var e entry
		e.Time = time.UnixMicro(rapid.Int64Range(0, 1<<52).Draw(t, "time")).UTC()
		value := reflect.ValueOf(&e).Elem()
		for _, f := range reflect.VisibleFields(value.Type()) {
			switch field := value.FieldByIndex(f.Index); {
			case f.Anonymous || f.Name == "Time" || f.Tag.Get("json") == "-":
			case field.Kind() == reflect.String:
				field.SetString(rapid.OneOf(rapid.String(), rapid.StringMatching(`[ -~]{0,4}`), rapid.Just("a\xff")).Draw(t, f.Name))
			case field.Kind() == reflect.Bool:
				field.SetBool(rapid.Bool().Draw(t, f.Name))
			default:
				field.SetInt(rapid.Int64().Draw(t, f.Name))
			}
		}
		want, err := json.Marshal(e)
		if got := string(e.line()); err != nil || got != string(want)+"\n" {
			t.Fatalf("got  %swant %s (%v)", got, want, err)
		}
	})
}
