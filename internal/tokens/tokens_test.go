package tokens

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
	"pgregory.net/rapid"
)

var referenceEncoder = sync.OnceValue(func() *tiktoken.Tiktoken {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader()) // the default one downloads
	enc, err := tiktoken.GetEncoding(Encoding)
	if err != nil {
		panic(err)
	}
	return enc
})

func reference(text string) int64 { return int64(len(referenceEncoder().EncodeOrdinary(text))) }

func realOutput(tb testing.TB) (texts []string) {
	paths, _ := filepath.Glob("../../golden/testdata/git-*/*.txtar")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	if len(texts) == 0 {
		tb.Fatal("no golden cases")
	}
	return texts
}

func TestRealOutputCountsAsInTiktoken(t *testing.T) {
	for _, text := range realOutput(t) {
		if got, want := Count(text), reference(text); got != want {
			t.Errorf("%d tokens, want %d, in:\n%s", got, want, text)
		}
	}
}

func TestOddTextCountsAsInTiktoken(t *testing.T) {
	parts := []string{
		"a", "the", "B", "HTTP", "ǅ", "ʰ", "错误", "é", "É", "\u0301", "1", "234", "²", " ", "  ", "\t", "\u00a0", "\u2028",
		"\n", "\r\n", "/", ".", "==", "'", "'s", "'LL", "'Re", "🙂", "\xff", "\x00", "\x1b[0m", "<|endoftext|>",
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, picked := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 12), 50, 50).Draw(t, "texts") {
			text := strings.Join(picked, "")
			if got, want := Count(text), reference(text); got != want {
				t.Fatalf("%q: %d tokens, want %d", text, got, want)
			}
		}
	})
}

func TestALongWordIsOffByATokenAPieceAtMost(t *testing.T) {
	for _, unit := range []string{"=", "a", " ", "错"} {
		text := strings.Repeat(unit, 3000)
		got, want := Count(text), reference(text)
		if pieces := int64(len(text) / maxPiece); got < want-pieces || got > want+2*pieces {
			t.Errorf("a run of %q: %d tokens, want about %d", unit, got, want)
		}
	}
}

func BenchmarkCount(b *testing.B) {
	text := strings.Join(realOutput(b), "")
	Count("")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Count(text)
	}
}
