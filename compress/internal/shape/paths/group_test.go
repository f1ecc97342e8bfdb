package paths

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/compress/internal/engine"
)

func written(write func([]string, *engine.Sink), paths ...string) string {
	var out engine.Sink
	write(paths, &out)
	return engine.Render(out.Lines)
}

func TestGroupKeepsOrderAndOddNames(t *testing.T) {
	got := written(Group, "a/b/c", "a/b/d e", "a/b/f,g", "a/h", "i", "j", "k l/m", "k l/n/", "/", "a/b/o")
	const want = `a/b/: c "d e" "f,g"
a/h
i
j
"k l/": m n/
/
a/b/o
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestEveryLineOfALongFolderNamesIt(t *testing.T) {
	got := written(Group, strings.Fields(strings.Repeat("src/api/handler.go ", 100))...)
	lines := strings.Count(got, "\n")
	if lines < 2 || strings.Count(got, "src/api/: ") != lines || strings.Count(got, "handler.go") != 100 {
		t.Errorf("got:\n%s", got)
	}
}

func TestListingSaysWhenTheOrderChanged(t *testing.T) {
	list := func(paths []string, out *engine.Sink) { Listing{Lines: paths, Paths: paths}.Write(out) }
	if got := written(list, "a/1", "b/2", "a/3"); got != "a/1\nb/2\na/3\n" {
		t.Errorf("a small gain changed the order:\n%s", got)
	}
	got := written(list, strings.Fields(strings.Repeat("services/billing/a services/shipping/b ", 3))...)
	if got != regroupedNote+"\nservices/billing/: a a a\nservices/shipping/: b b b\n" {
		t.Errorf("got:\n%s", got)
	}
}

func TestBracesNeverNest(t *testing.T) {
	got := BraceNames([]string{"shop", "shop/cart", "shop/in/auth", "shop/in/mail", "shop/pay", "shop/{a,b}"}, "/")
	if got != "shop, shop/{a,b}, shop/{cart, pay}, shop/in/{auth, mail}" {
		t.Errorf("got %s", got)
	}
}
