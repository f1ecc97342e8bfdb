package compress

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestJSONForAScriptIsOnlyMinified(t *testing.T) {
	const row = `{"z":1e400,"a":9007199254740993,"z":"\u00e9\/\ud800"}`
	indented := strings.NewReplacer("{", "    {\n        ", ",", ",\n        ", ":", ": ", "}", "\n    }").Replace(row)
	got, _ := Text("[\n"+strings.Repeat(indented+",\n", 3)+indented+"\n]\n", Options{})
	if want := "[" + strings.Repeat(row+",", 3) + row + "]\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJSONPastTheDepthLimitIsOnlyMinified(t *testing.T) {
	const depth = 5000 // far past the depth to which JSON is reshaped
	got, summary := Text(strings.Repeat(`{"a": `, depth)+`"]"`+strings.Repeat("}", depth), Options{Reshape: true})
	want := strings.Repeat(`{"a":`, depth) + `"]"` + strings.Repeat("}", depth)
	if got != want || summary.Fault != nil {
		t.Errorf("got %.80s…, fault %v", got, summary.Fault)
	}
}

func TestJSONAroundAChangedLineKeepsItsLines(t *testing.T) {
	var context strings.Builder
	for i := range 20 {
		fmt.Fprintf(&context, "        \"key%d\": %d,\n", i, i)
	}
	diff := context.String() + "-       \"rate\": 1,\n+       \"rate\": 2,\n" +
		strings.ReplaceAll(context.String(), "key", "other")
	if got, _ := Text(diff, Options{Reshape: true}); got != diff {
		t.Errorf("got:\n%s", got)
	}
}

func TestLongJSONIsCutBetweenValues(t *testing.T) {
	orders := map[string]int{}
	for i := range 5000 {
		orders[fmt.Sprint("order", i)] = i
	}
	doc, _ := json.MarshalIndent(orders, "", "  ")
	got, _ := Text(string(doc), Options{Reshape: true, Save: saved})
	if len(got) < DefaultLimit*9/10 || len(got) > DefaultLimit {
		t.Errorf("showed %d characters of the %d that there is room for", len(got), DefaultLimit)
	}
}

func BenchmarkJSON(b *testing.B) {
	var orders []any
	for i := range 4000 {
		ship := map[string]any{"city": "Oslo", "floor": i % 7}
		orders = append(orders, map[string]any{"id": i, "note": "leave it at the door", "ship": ship})
	}
	doc, _ := json.MarshalIndent(orders, "", "  ")
	benchmarkText(b, string(doc), Options{Sources: []Source{{Tool: "json", Name: "jq"}}, Reshape: true})
}
