package edit

import (
	"strings"
	"testing"
)

func mustTOML(t *testing.T, text string) *TOML {
	t.Helper()
	doc, err := ParseTOML([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func becomesTOML(t *testing.T, doc *TOML, err error, want string) {
	t.Helper()
	if err != nil || string(doc.Bytes()) != want {
		t.Errorf("got %q, %v; want %q", doc.Bytes(), err, want)
	}
}

func TestTOMLSetsAndTakesBack(t *testing.T) {
	for before, after := range map[string]string{
		"":                             "[a]\non = false\n",
		"x = 1 # why":                  "x = 1 # why\n\n[a]\non = false",
		bom + "x = 1\r\n":              bom + "x = 1\r\n\r\n[a]\r\non = false\r\n",
		"[ a ] # mine\n\n# b\n[b]\n":   "[ a ] # mine\non = false\n\n# b\n[b]\n",
		"['a']\nx = [\n 1,\n]\n[b]\n":  "['a']\nx = [\n 1,\n]\non = false\n[b]\n",
		"a.x = 1\n[b]\n":               "a.x = 1\na.on = false\n[b]\n",
		"a = { x = [[], {}] } # why\n": "a = { x = [[], {}], on = false } # why\n",
		"a = {}\n":                     "a = {on = false}\n",
		"x = '''\n[a]\n'''\n":          "x = '''\n[a]\n'''\n\n[a]\non = false\n",
	} {
		doc, made := mustTOML(t, before), []any{"a", "on"}
		if doc.Get("a") == nil {
			made = made[:1]
		}
		becomesTOML(t, doc, doc.Set(false, "a", "on"), after)
		becomesTOML(t, doc, doc.Remove(made...), before)
	}
}

func TestTOMLReplacesOnlyTheValue(t *testing.T) {
	doc := mustTOML(t, "[a]\n  on\t=  true # why\n")
	becomesTOML(t, doc, doc.Set(false, "a", "on"), "[a]\n  on\t=  false # why\n")
}

func TestTOMLAppendsAndTakesBack(t *testing.T) {
	for before, after := range map[string]string{
		"[s]\nx = 1\n":                  "[s]\nx = 1\n\n[[s.c]]\nn = \"it's\"\n",
		"[[s.c]]\nn = 1\n[b]\n":         "[[s.c]]\nn = 1\n[b]\n\n[[s.c]]\nn = \"it's\"\n",
		"s.c = []\n":                    "s.c = [{n = \"it's\"}]\n",
		"s.c = [\n  {n = 1}, # ]\n]\n":  "s.c = [\n  {n = 1}, {n = \"it's\"}, # ]\n]\n",
		"s = {c = [{n = 1}], x = 2 }\n": "s = {c = [{n = 1}, {n = \"it's\"}], x = 2 }\n",
	} {
		doc := mustTOML(t, before)
		old, _ := doc.Get("s", "c").([]any)
		becomesTOML(t, doc, doc.Append(map[string]any{"n": "it's"}, "s", "c"), after)
		becomesTOML(t, doc, doc.Remove("s", "c", len(old)), before)
	}
}

func TestTOMLRemovesAnElementAndKeepsComments(t *testing.T) {
	for before, after := range map[string]string{
		"c = [1, 2]\n":                             "c = [2]\n",
		"c = [\n  1,\n  2,\n]\n":                   "c = [\n  2,\n]\n",
		"c = [\n  1, # one,\n  2,\n]\n":            "c = [\n  # one,\n  2,\n]\n",
		"[[c]]\n# why\nn = 1\n[c.d]\n[[c]]\nn = 2": "# why\n[[c]]\nn = 2",
	} {
		doc := mustTOML(t, before)
		becomesTOML(t, doc, doc.Remove("c", 0), after)
	}
}

func TestTOMLRefusesWithTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"x = 1\ny =\n": "line 2", "\xff\xfex\x00": "UTF-16", "a = 1\n": "is not a table",
		"[[a]]\n": "is not a table", "[a.on]\n": "is a table",
		"x = " + strings.Repeat("[", 1<<20): "nest",
	} {
		doc, err := ParseTOML([]byte(text))
		if err == nil {
			err = doc.Set(false, "a", "on")
			becomesTOML(t, doc, nil, text)
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q: got %v, want %q", text, err, cause)
		}
	}
}
