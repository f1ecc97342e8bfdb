package edit

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// ParseJSON5 is [ParseJSON] for a file that may also have keys without quotes, strings in single
// quotes, and JavaScript's escapes and numbers. What an edit adds is plain JSON, which is JSON5 too.
func ParseJSON5(data []byte) (*JSON, error) {
	return parseJSON(&JSON{text: bytes.Clone(data), comments: true, json5: true})
}

// parseJSON5 parses a translation of bare into JSON, and gives each value its offsets in bare.
func parseJSON5(bare []byte) (hujson.Value, error) {
	// A token is a string, a word with the colon that makes it a key, or any other character.
	token := regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|([^\s"'{}\[\],:]+)(\s*:)?|.`)
	var translation []byte
	origin := map[int]int{} // of the start and end of each token
	for at := 0; at < len(bare); {
		match := token.FindSubmatch(bare[at:])
		text, word, isKey := string(match[0]), match[1], match[2] != nil
		if word != nil {
			text = string(word)
		}
		origin[len(translation)] = at
		switch {
		case isKey:
			translation = append(translation, hujson.String(text)...)
		case word != nil:
			translation = append(translation, plainWord(text)...)
		case len(text) > 1 && (text[0] == '"' || text[0] == '\''):
			translation = append(translation, plainString(text)...)
		default:
			translation = append(translation, text...)
		}
		at += len(text)
		origin[len(translation)] = at
	}
	root, err := hujson.Parse(translation)
	if err != nil {
		return root, err
	}
	for v := range root.All() {
		v.StartOffset, v.EndOffset = origin[v.StartOffset], origin[v.EndOffset]
	}
	return root, nil
}

// plainWord returns a number as JSON writes it, or null if JSON has no such number. Another word stays.
func plainWord(word string) string {
	if hujson.Literal(word).IsValid() {
		return word
	}
	if unsigned := strings.TrimLeft(word, "+-"); unsigned == "Infinity" || unsigned == "NaN" {
		return "null"
	}
	if whole, err := strconv.ParseInt(word, 0, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if number, err := strconv.ParseFloat(word, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return word
}

// plainString returns a quoted string as JSON writes it.
func plainString(quoted string) string {
	plain := []byte{'"'}
	body := strings.NewReplacer(`\\`, `\\`, "\\\r\n", "", "\\\n", "").Replace(quoted[1 : len(quoted)-1])
	for i := 0; i < len(body); i++ {
		escaped := body[i] == '\\'
		if escaped {
			i++
		}
		switch c := body[i]; {
		case c == '"', escaped && strings.IndexByte(`\bfnrtu`, c) >= 0:
			plain = append(plain, '\\', c)
		case c == '\t':
			plain = append(plain, `\t`...)
		case escaped && strings.IndexByte("xv0", c) >= 0:
			plain = append(plain, map[byte]string{'x': `\u00`, 'v': `\u000b`, '0': `\u0000`}[c]...)
		default:
			plain = append(plain, c)
		}
	}
	return string(append(plain, '"'))
}
