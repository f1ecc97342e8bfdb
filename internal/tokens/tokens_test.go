package tokens

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
	"pgregory.net/rapid"
)

// A spyLoader stands where tiktoken keeps the loader that downloads.
type spyLoader struct{ calls int }

func (s *spyLoader) LoadTiktokenBpe(url string) (map[string]int, error) {
	s.calls++
	return loader.NewOfflineLoader().LoadTiktokenBpe(url)
}

var downloadsOfFirstCount int

// TestMain counts before any test can, since tiktoken asks its loader only once.
func TestMain(m *testing.M) {
	spy := new(spyLoader)
	tiktoken.SetBpeLoader(spy)
	Count("an uncommonword")
	downloadsOfFirstCount = spy.calls
	m.Run()
}

func TestCountingNeverAsksTheLoaderThatDownloads(t *testing.T) {
	if downloadsOfFirstCount > 0 {
		t.Error("outside a test, the first count would download the vocabulary")
	}
}

func TestTheVocabularyIsTheLoaders(t *testing.T) {
	want, err := loader.NewOfflineLoader().LoadTiktokenBpe(Encoding + ".tiktoken")
	if err != nil || !maps.Equal(sharedCounter().vocabulary, want) {
		t.Errorf("the vocabularies differ (%v)", err)
	}
}

func TestTheMemoIsBounded(t *testing.T) {
	c := sharedCounter()
	for i := range maxMemo/16 + 1000 {
		c.count(fmt.Sprintf("%016d", i))
	}
	size := 0
	for piece := range c.memo {
		size += len(piece)
	}
	if size == 0 || size > maxMemo+maxPiece {
		t.Errorf("the memo holds %d bytes", size)
	}
}

var referenceEncoder = sync.OnceValue(func() *tiktoken.Tiktoken {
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
		"a", "the", "B", "HTTP", "ǅ", "ʰ", "错误", "é", "É", "\u0301", "1", "234", "²", " ", "  ", "\t",
		"\u00a0", "\u2028", "\n", "\r\n", "/", ".", "==", "'", "'s", "'LL", "'Re", "🙂",
		"\xff", "\x00", "\x1b[0m", "<|endoftext|>",
	}
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 12), 50, 50)
		for _, picked := range texts.Draw(t, "texts") {
			text := strings.Join(picked, "")
			if got, want := Count(text), reference(text); got != want {
				t.Fatalf("%q: %d tokens, want %d", text, got, want)
			}
		}
	})
}

func TestAWideRuleCountsAsInTiktoken(t *testing.T) {
	text := strings.Repeat("─", 300) // 900 bytes
	if got, want := Count(text), reference(text); got != want {
		t.Errorf("%d tokens, want %d", got, want)
	}
}

func TestALongWordIsOffByATokenAPieceAtMost(t *testing.T) {
	for _, unit := range []string{"=", "a", " ", "错"} {
		text := strings.Repeat(unit, 3000)
		got, want := Count(text), reference(text)
		if pieces := int64(len([]rune(text)) / maxPiece); got < want-pieces || got > want+2*pieces {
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
