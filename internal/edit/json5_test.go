package edit

import (
	"strings"
	"testing"
)

func TestJSON5IsRead(t *testing.T) {
	for text, want := range map[string]string{
		`{a: 1, $b_2 : true, 'c d': null,}`:          `{"a":1,"$b_2":true,"c d":null}`,
		`{url: 'http://h/*x*/', q: 'it\'s "so"'}`:    `{"url":"http://h/*x*/","q":"it's \"so\""}`,
		"{a: 'x\\\r\ny\\\\', b: \"it's\\x41\t\\q\"}": `{"a":"xy\\","b":"it's\u0041\tq"}`,
		`{n: [0x1F, +1, .5, 5., -Infinity, 1e3]}`:    `{"n":[31,1,0.5,5,null,1e3]}`,
		"\uFEFF// it's mine\r\n{ü /* k */: 'é'}\r\n": `{"ü":"é"}`,
	} {
		j, err := ParseJSON5([]byte(text))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := string(j.Standard()); got != want {
			t.Errorf("%s reads as %s", text, got)
		}
	}
}

func TestJSON5ErrorsNameTheLine(t *testing.T) {
	for _, text := range []string{"{\na: 'open\n}", "{\na: word}", "{a: 1\nb: 2}", "{\na: 'x\\"} {
		if _, err := ParseJSON5([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestJSON5EditsKeepTheRest(t *testing.T) {
	const before = "{\n  // Jo's\n  plugins: {\n    allow: ['a'],\n    on: 0x0,\n  },\n}\n"
	const want = "{\n  // Jo's\n  plugins: {\n    allow: ['a', \"b\"],\n    on: true,\n    \"new\": 1,\n  },\n}\n"
	j, err := ParseJSON5([]byte(before))
	if err != nil {
		t.Fatal(err)
	}
	errs := []error{j.Append("b", "plugins", "allow"), j.Set(true, "plugins", "on"), j.Set(1, "plugins", "new")}
	if got := string(j.Bytes()); got != want {
		t.Errorf("%v\n%s", errs, got)
	}
	errs = []error{j.Remove("plugins", "allow", 1), j.Remove("plugins", "new")}
	if got := string(j.Bytes()); got != strings.Replace(before, "0x0", "true", 1) {
		t.Errorf("%v\n%s", errs, got)
	}
}
