package git

import "testing"

func TestNamesThatWouldMisleadStayEscaped(t *testing.T) {
	for _, name := range []string{`"a\nb"`, `"\033[2J"`, `"\351"`, `"a\342\200\256b"`, `"a\"b"`} {
		if got := readableName(name); got != name {
			t.Errorf("%s became %q", name, got)
		}
	}
}
