package history

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"
)

// maxRow is the longest line that is read. A longer one is skipped.
const maxRow = 16 << 20

// Compressed ends the name of a file that is compressed with Zstandard.
const Compressed = ".zst"

// Rows visits those lines of a JSON lines file that hold one of the words, or
// all if none is given, and returns how many were torn or too long. A string
// taken from a row keeps the whole row in memory: see [Keep].
func Rows(f File, words []string, visit func(row gjson.Result)) (skipped int, err error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var from int64
	compressed := strings.HasSuffix(f.Path, Compressed)
	if f.Tail > 0 && !compressed {
		from = max(0, f.Size-f.Tail)
	}
	var text io.Reader = io.NewSectionReader(file, from, f.Size-from)
	if compressed {
		decoder, err := zstd.NewReader(text, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return 0, err
		}
		defer decoder.Close()
		text = decoder
	}
	if f.Head > 0 {
		text = io.LimitReader(text, f.Head)
	}
	r := bufio.NewReaderSize(text, int(min(f.Size+1, 256<<10)))
	var line []byte
	for partial := from > 0; err == nil; partial = false {
		line, err = readLine(r, line[:0])
		line = bytes.TrimSpace(line)
		switch {
		case partial || len(line) == 0:
		case len(line) > maxRow || line[0] != '{' || line[len(line)-1] != '}':
			skipped++
		case !holdsAny(line, words):
		case !gjson.ValidBytes(line):
			skipped++
		default:
			visit(gjson.ParseBytes(line))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return skipped, err
}

// readLine appends the next line to line, but keeps little more than maxRow of it.
func readLine(r *bufio.Reader, line []byte) ([]byte, error) {
	for {
		more, err := r.ReadSlice('\n')
		if len(line) <= maxRow {
			line = append(line, more...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func holdsAny(line []byte, words []string) bool {
	holds := func(word string) bool { return bytes.Contains(line, []byte(word)) }
	return len(words) == 0 || slices.ContainsFunc(words, holds)
}

// Keep returns a value's text in memory of its own.
func Keep(value gjson.Result) string { return strings.Clone(value.String()) }

// Text returns content that is a string, or a list of parts with a "text" each.
func Text(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var parts []string
	for _, part := range content.Array() {
		if text := part.Get("text"); text.Exists() {
			parts = append(parts, text.Str)
		}
	}
	return strings.Join(parts, "\n")
}

// Elements returns those of a list. Unlike gjson's Array, it takes no other value for a list of one.
func Elements(list gjson.Result) []gjson.Result {
	if !list.IsArray() {
		return nil
	}
	return list.Array()
}
