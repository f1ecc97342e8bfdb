package jsonfold

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"pgregory.net/rapid"
)

// A shownReader reads reshaped JSON back by what its words say.
type shownReader struct {
	t    *rapid.T
	rest string
}

var tableHeading = scan.Lazy(`^\[\d+ objects`)

func (r *shownReader) eat(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

func (r *shownReader) next(n int) (s string) {
	s, r.rest = r.rest[:n], r.rest[n:]
	return s
}

func (r *shownReader) quoted() (s string) {
	if err := json.Unmarshal([]byte(r.next(stringLength(r.rest))), &s); err != nil {
		r.t.Fatalf("%v before %q", err, r.rest)
	}
	return s
}

func (r *shownReader) value() any {
	switch {
	case r.eat("{"):
		object := map[string]any{}
		for !r.eat("}") {
			key := r.quoted()
			r.eat(":")
			object[key] = r.value()
			_ = r.eat(",") && r.eat("\n")
		}
		return object
	case r.eat("["):
		array := []any{}
		for r.eat("\n"); !r.eat("]"); r.eat("\n") {
			if tableHeading.Matches(r.rest) {
				array = append(array, r.table()...)
			} else {
				array = append(array, r.value())
				r.eat(",")
			}
		}
		return array
	case r.eat(blockQuote + "\n"):
		text, rest, _ := strings.Cut(r.rest, "\n"+blockQuote)
		r.rest = rest
		return text
	case r.rest[0] == '"':
		return r.quoted()
	}
	var literal any
	decoder := json.NewDecoder(strings.NewReader(r.next(strings.IndexAny(r.rest, ",]}\n ;)"))))
	decoder.UseNumber()
	_ = decoder.Decode(&literal)
	return literal
}

func (r *shownReader) path() (keys []string) {
	for more := true; more; more = r.eat(".") {
		if r.rest[0] == '"' {
			keys = append(keys, r.quoted())
		} else {
			keys = append(keys, r.next(strings.IndexAny(r.rest, ".,=;]")))
		}
	}
	return keys
}

func (r *shownReader) table() []any {
	r.eat("[")
	n, _ := strconv.Atoi(r.next(scan.LeadingDigits(r.rest)))
	rows := make([]any, n)
	for i := range rows {
		rows[i] = map[string]any{}
	}
	set := func(row any, path []string, value any) {
		for _, key := range path[:len(path)-1] {
			if row.(map[string]any)[key] == nil {
				row.(map[string]any)[key] = map[string]any{}
			}
			row = row.(map[string]any)[key]
		}
		row.(map[string]any)[path[len(path)-1]] = value
	}
	r.eat(" objects")
	keyed := r.eat(", one a line")
	var columns [][]string
	if r.eat(", each as a row of its values for: ") {
		for more := true; more; more = r.eat(", ") {
			columns = append(columns, r.path())
		}
	}
	var constants []func(row any)
	for r.eat("; all also have ") || r.eat(", all equal, with ") || r.eat(", ") {
		path := r.path()
		r.eat("=")
		value := r.value()
		constants = append(constants, func(row any) { set(row, path, value) })
	}
	r.eat("]")
	for i := range rows {
		if keyed && r.eat("\n") {
			rows[i] = r.value()
		}
		if len(columns) > 0 && r.eat("\n") {
			for c, cell := range r.value().([]any) {
				set(rows[i], columns[c], cell)
			}
		}
		for _, add := range constants {
			add(rows[i])
		}
	}
	return rows
}

func drawJSON(t *rapid.T, depth int) any {
	prose := strings.Repeat("a \"line\" of \\n <text>\n", 24)
	keys := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "a.b", "", "x,y", "é", `"`}), 0, 3)
	if depth == 3 && rapid.Bool().Draw(t, "wide") {
		keys = rapid.Just(strings.Split("abcdefghijkl", ""))
	}
	object := func(keys []string) any {
		o := map[string]any{}
		for _, key := range keys {
			o[key] = drawJSON(t, depth-1)
		}
		return o
	}
	switch kind := rapid.IntRange(0, 2).Draw(t, "kind"); {
	case depth > 0 && kind == 0:
		shared, array := keys.Draw(t, "shared"), []any{}
		for range rapid.IntRange(0, 5).Draw(t, "length") {
			if rapid.IntRange(0, 5).Draw(t, "odd") == 5 {
				array = append(array, drawJSON(t, depth-1))
			} else {
				array = append(array, object(shared))
			}
		}
		return array
	case depth > 0 && kind == 1:
		return object(keys.Draw(t, "keys"))
	}
	return rapid.SampledFrom([]any{
		nil, "", "null", true, json.Number("1.10"), json.Number("9007199254740993"), "a,b\n",
		"(3 objects)", "\x1b[0m\u2028",
		prose, prose + "more", prose + `"`, prose + `""",`, prose + "\r\n",
	}).Draw(t, "literal")
}

func TestReshapedJSONReadsBackTheSame(t *testing.T) {
	whole := Compressor{Prune: func(docs []Value, _ engine.Call, _ *engine.Sink) []Value { return docs }}
	rapid.Check(t, func(t *rapid.T) {
		want := []any{drawJSON(t, 3)}
		doc, _ := json.Marshal(want)
		shown := whole.reshape([]string{string(doc)}, nil).String()
		if diff := cmp.Diff(any(want), (&shownReader{t: t, rest: shown}).value()); diff != "" {
			t.Fatalf("(-want +got):\n%s\nshown as:\n%s", diff, shown)
		}
	})
}
