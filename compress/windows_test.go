package compress

import (
	"strings"
	"testing"
)

// TestWindowsPathsFoldAsOthersDo prints each output with both kinds of path. ROOT is the
// top of the disk, and ¦ a separator. The results may differ in nothing else.
func TestWindowsPathsFoldAsOthersDo(t *testing.T) {
	rg := func(args ...string) Source { return Source{Tool: "grep", Name: "rg", Args: args} }
	for name, c := range map[string]struct {
		source Source
		output string
	}{
		"hits":          {rg("-n", "total"), numbered("src¦billing¦invoice.go:%d:total++", 20)},
		"absolute hits": {rg("-n", "total"), numbered("ROOT¦My Shop¦invoice.go:%d:total++", 20)},
		"bare hits":     {rg("total", "ROOT¦shop"), numbered("ROOT¦shop¦invoice.go:total += %d", 20)},
		"context": {rg("-n", "-A1", "total"),
			numbered("ROOT¦shop¦a.go:%[1]d0:total\nROOT¦shop¦a.go-%[1]d1-}\n--", 9) + "ROOT¦shop¦a.go:200:total\n"},
		"counts": {rg("-c", "total"), numbered("ROOT¦shop¦billing¦f%d.go:3", 20)},
		"names":  {rg("-l", "total"), numbered("ROOT¦My Shop¦billing¦f%d.go", 20)},
		"walk": {Source{Tool: "paths", Name: "fd"},
			"src¦\nsrc¦billing¦\n" + numbered("src¦billing¦invoice%d.go", 20)},
		"any list": {Source{}, numbered("ROOT¦shop¦billing¦f%d.go", 20)},
		"eslint": {Source{Tool: "eslint"},
			numbered("ROOT¦shop¦f%d.js\n  1:7  error  'a' is assigned a value but never used  no-unused-vars\n", 9)},
		"go vet": {Source{Tool: "go", Name: "go vet"}, numbered("ROOT¦shop¦cart.go:%d:2: undefined: total", 20)},
		"node": {Source{}, "Error: no\n    at pay (ROOT¦shop¦pay.js:3:9)\n" +
			numbered("    at next (ROOT¦shop¦node_modules¦express¦lib¦route.js:%d:13)", 12)},
	} {
		t.Run(name, func(t *testing.T) {
			fold := func(paths *strings.Replacer) (output, result string) {
				source := c.source
				source.Args = nil
				for _, arg := range c.source.Args {
					source.Args = append(source.Args, paths.Replace(arg))
				}
				output = paths.Replace(c.output)
				return output, foldedAs(output, source)
			}
			output, unix := fold(strings.NewReplacer("ROOT", "/c", "¦", "/"))
			_, windows := fold(strings.NewReplacer("ROOT", "C:", "¦", `\`))
			want := strings.NewReplacer("/c/", `C:\`, "/", `\`).Replace(unix)
			if unix == output || windows != want {
				t.Errorf("got:\n%s\nwant it folded, as:\n%s", windows, want)
			}
		})
	}
}

func TestMixedSeparatorsStay(t *testing.T) {
	got := foldedAs(numbered(`C:/shop/billing\f%d.go`, 20)+numbered(`units/dev\x2d%d.swap`, 20), Source{Tool: "paths"})
	wantAll(t, got, `C:/shop/billing\: f1.go f2.go`, `units/: dev\x2d1.swap dev\x2d2.swap`)
}

func TestPythonsOwnFramesFoldOnWindows(t *testing.T) {
	frames := func(file string) string { return numbered(`  File "`+file+`", line %d, in run`+"\n    step()", 6) }
	got := foldedAs("Traceback (most recent call last):\n" + frames(`C:\Python312\Lib\asyncio\runners.py`) +
		frames(`C:\shop\Lib\pay.py`) + "KeyError: 'total'\n")
	if strings.Count(got, "runners.py") > 2 || strings.Count(got, `C:\shop\Lib\pay.py`) != 6 {
		t.Errorf("got:\n%s", got)
	}
}

func TestACarriageReturnThatIsDataStays(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	diff := numbered("diff --git a/f%[1]d b/f%[1]d\nindex 1234567..89abcde 100644\n--- a/f%[1]d\n+++ b/f%[1]d\n"+
		"@@ -1 +1 @@\n-total\n+total\r", 5)
	want := foldedAs(diff, Source{Tool: "diff"})
	wantAll(t, want, "-total\n+total\r\n")
	if got := foldedAs(crlf(diff), Source{Tool: "diff"}); got != want || got == diff {
		t.Errorf("got %q, want %q", got, want)
	}

	hits := foldedAs(crlf(numbered(`src\billing\invoice.go:%d:total`, 20)), Source{Tool: "grep", Args: []string{"-n"}})
	wantAll(t, hits, "invoice.go\n1:total\r\n2:total\r\n")

	for _, source := range []Source{{Tool: "diff", Fragment: true}, {Read: true}} {
		if added := crlf(numbered("+total %d", 200)); foldedAs(added, source) != added {
			t.Errorf("%+v: the lines of a CRLF file were changed", source)
		}
	}
}
