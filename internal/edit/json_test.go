package edit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestEditsFollowTheFilesStyle(t *testing.T) {
	add := func(j *JSON) error { return j.Append(json.RawMessage(`{"z":"a&&b","y":1}`), "list") }
	addWord := func(j *JSON) error { return j.Append("x", "list") }
	remove := func(path ...any) func(*JSON) error { return func(j *JSON) error { return j.Remove(path...) } }
	for name, c := range map[string]struct {
		edit          func(*JSON) error
		before, after string
	}{
		"absent":         {addWord, "", "{\n  \"list\": [\n    \"x\"\n  ]\n}\n"},
		"only a mark":    {addWord, bom, bom + "{\n  \"list\": [\n    \"x\"\n  ]\n}\n"},
		"only a comment": {addWord, "// c", "// c\n{\n  \"list\": [\n    \"x\"\n  ]\n}\n"},
		"tabs and CRLF": {add, bom + "{\r\n\t\"a\": 1\r\n}",
			bom + "{\r\n\t\"a\": 1,\r\n\t\"list\": [\r\n\t\t{\r\n\t\t\t\"z\": \"a&&b\",\r\n" +
				"\t\t\t\"y\": 1\r\n\t\t}\r\n\t]\r\n}"},
		"minified":       {add, `{"list":[]}`, `{"list":[{"z":"a&&b","y":1}]}`},
		"one line":       {add, `{ "a": 1 }`, `{ "a": 1, "list": [{"z": "a&&b", "y": 1}] }`},
		"a short array":  {addWord, "{\n \"list\": [1, 2]\n}", "{\n \"list\": [1, 2, \"x\"]\n}"},
		"null":           {addWord, `{"list":null}`, `{"list":["x"]}`},
		"a comment":      {addWord, "{\"list\": [\n 1 // one\n]}", "{\"list\": [\n 1, // one\n \"x\"\n]}"},
		"trailing comma": {addWord, "{\"list\": [\n 1,\n]}", "{\"list\": [\n 1,\n \"x\",\n]}"},
		"set":            {func(j *JSON) error { return j.Set(2, "a", 0, "b") }, `{"a":[{"b":1}]}`, `{"a":[{"b":2}]}`},
		"set below null": {func(j *JSON) error { return j.Set(2, "a", "b", "c") }, `{"a":null}`, `{"a":{"b":{"c":2}}}`},
		"remove first":   {remove("a", 0), `{"a": [1, 2]}`, `{"a": [2]}`},
		"remove middle":  {remove("a", 1), `{"a": [1, 2, 3]}`, `{"a": [1, 3]}`},
		"remove a line":  {remove("a"), "{\n // c\n \"a\": 1,\n \"b\": 2\n}", "{\n // c\n \"b\": 2\n}"},
		"remove absent":  {remove("a", "b"), `{}`, `{}`},
	} {
		j, err := ParseJSON([]byte(c.before), true)
		if err == nil {
			err = c.edit(j)
		}
		if err != nil || string(j.Bytes()) != c.after {
			t.Errorf("%s: %v\n got %q\nwant %q", name, err, j.Bytes(), c.after)
		}
	}
}

func TestRefusalsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": [1,\n]}":          "line 2: a trailing comma",
		"{\n// c\n}":                 "line 2: a comment",
		"{\"a\": 1\n\"b\": 2}":       `line 2: unexpected '"' where a comma or } should be`,
		"{\n'a': 1}":                 `line 2: unexpected '\'' where a key or value should be`,
		"{\na: 1}":                   "line 2: a word without double quotes",
		"{\n\"a\": \"C:\\Users\"}":   "line 2: a string with a bad escape",
		"{\n\"a\": \"b\n}":           "line 2: a string without its closing quote",
		"{\n\"a\": {}\n\n":           "line 2: the file ends too soon",
		"{}\n{}":                     "line 2: unexpected '{' after the end",
		"\n[]":                       "line 2: the top level is an array, but must be an object",
		"\xff\xfe{\x00}\x00":         "line 1: the file is saved as UTF-16",
		"{\x00}\x00":                 "line 1: the file is saved as UTF-16",
		strings.Repeat("[", 1<<20):   "line 1: nested more than 200 deep",
		"{\"a\":{},\n\"\\u0061\":1}": `line 2: duplicate key "a"`,
		"{\n\"a\": []}":              `line 2: "a" is an array, but must be an object`,
		"{\"a\": {\n\"b\": \"c\"}}":  `line 2: "a.b" is a string, but must be an array`,
	} {
		j, err := ParseJSON([]byte(text), false)
		if err == nil {
			err = j.Append(1, "a", "b")
			if string(j.Bytes()) != text {
				t.Errorf("%q became %q", text, j.Bytes())
			}
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

// A document is random JSON in a random, uneven layout.
type document struct {
	*rapid.T
	comments        bool
	arrays, objects [][]any
	values          [][]any
}

func (d *document) gap() string {
	gaps := []string{"", " ", "\n", "\n  ", "\r\n\t", " \n\n    "}
	if d.comments {
		gaps = append(gaps, " // c, \"\n", "/* ]\n */", "\n  // c \r\n  ", " /**/ ")
	}
	return rapid.SampledFrom(gaps).Draw(d.T, "gap")
}

func (d *document) value(path []any) string {
	kind := 0
	if len(path) > 0 {
		d.values = append(d.values, path)
		kind = rapid.IntRange(len(path)/3*2, 2).Draw(d.T, "kind")
	}
	if kind == 2 {
		return rapid.SampledFrom([]string{"1.0", "true", `"//\"]"`}).Draw(d.T, "literal")
	}
	var items []string
	for i := range rapid.IntRange(0, 3).Draw(d.T, "length") {
		var step any = i
		key := ""
		if kind == 0 {
			step = fmt.Sprint("k", i)
			key = fmt.Sprintf("%q%s:%s", step, d.gap(), d.gap())
		}
		items = append(items, d.gap()+key+d.value(append(slices.Clone(path), step))+d.gap())
	}
	if len(items) == 0 || d.comments && rapid.Bool().Draw(d.T, "trailing comma") {
		items = append(items, d.gap())
	}
	if kind == 0 {
		d.objects = append(d.objects, path)
		return "{" + strings.Join(items, ",") + "}"
	}
	d.arrays = append(d.arrays, path)
	return "[" + strings.Join(items, ",") + "]"
}

func draw(t *rapid.T) (*document, *JSON) {
	d := &document{T: t, comments: rapid.Bool().Draw(t, "comments")}
	text := rapid.SampledFrom([]string{"", bom}).Draw(t, "mark") + d.gap() + d.value(nil) + d.gap()
	j, err := ParseJSON([]byte(text), d.comments)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return d, j
}

func valueAt(t *rapid.T, j *JSON, path []any) (v any) {
	if err := json.Unmarshal(j.Standard(), &v); err != nil {
		t.Fatal(err)
	}
	for _, step := range path {
		if key, ok := step.(string); ok {
			v = v.(map[string]any)[key]
		} else {
			v = v.([]any)[step.(int)]
		}
	}
	return v
}

func TestRemoveUndoesAppend(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, j := draw(t)
		before := string(j.Bytes())
		value := map[string]any{"text": []any{rapid.String().Draw(t, "text")}}
		path := rapid.SampledFrom(slices.Concat(d.objects, d.arrays)).Draw(t, "path")
		list, isArray := valueAt(t, j, path).([]any)
		added := append(slices.Clone(path), len(list))
		if !isArray {
			path = append(slices.Clone(path), "new")
			added = path
		}
		if err := j.Append(value, path...); err != nil || !j.Has(added...) {
			t.Fatalf("%q: %v", before, err)
		}
		if diff := cmp.Diff(append(list, value), valueAt(t, j, path)); diff != "" {
			t.Fatal(diff)
		}
		edited := string(j.Bytes())
		if err := j.Remove(added...); err != nil || string(j.Bytes()) != before {
			t.Fatalf("%v\n%q\n%q\n%q", err, before, edited, j.Bytes())
		}
	})
}

func TestRemoveTakesOnlyItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, j := draw(t)
		if len(d.values) == 0 {
			return
		}
		path := rapid.SampledFrom(d.values).Draw(t, "path")
		parent, before := path[:len(path)-1], string(j.Bytes())
		want := valueAt(t, j, parent)
		if i, ok := path[len(parent)].(int); ok {
			want = slices.Delete(want.([]any), i, i+1)
		} else {
			delete(want.(map[string]any), path[len(parent)].(string))
		}
		if err := j.Remove(path...); err != nil {
			t.Fatalf("%q: %v", before, err)
		}
		if diff := cmp.Diff(want, valueAt(t, j, parent)); diff != "" {
			t.Fatalf("%q\n%q\n%s", before, j.Bytes(), diff)
		}
	})
}
