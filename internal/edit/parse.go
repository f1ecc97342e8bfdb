package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	bom      = "\uFEFF"
	maxDepth = 200
	space    = " \t\r\n"
)

// ParseJSON reads a settings file; nil, empty or blank is {}. A byte-order
// mark is kept. Unless comments is set, a comment or a trailing comma is an
// error. Errors read "line N: cause". The top must be an object, nested at
// most 200 deep.
func ParseJSON(data []byte, comments bool) (*JSON, error) {
	return parseJSON(&JSON{text: bytes.Clone(data), comments: comments})
}

func parseJSON(j *JSON) (*JSON, error) {
	if IsUTF16(j.text) {
		return nil, errUTF16
	}
	if err := j.parse(); err != nil {
		return nil, err
	}
	return j, nil
}

var errUTF16 = errors.New("line 1: the file is saved as UTF-16; save it as UTF-8")

// IsUTF16 goes by the byte order mark, or by the NUL that is half of an ASCII character.
func IsUTF16(data []byte) bool {
	if len(data) < 2 {
		return false
	}
	start := string(data[:2])
	return start == "\xff\xfe" || start == "\xfe\xff" || (data[0] == 0) != (data[1] == 0)
}

func (j *JSON) parse() (err error) {
	if err := j.blankComments(); err != nil {
		return err
	}
	if j.isBlank() {
		j.root = hujson.Value{Value: &hujson.Object{}}
		return nil
	}
	parse := hujson.Parse
	if j.json5 {
		parse = parseJSON5
	}
	j.root, err = parse(j.bare)
	if err != nil {
		return j.explain(err)
	}
	if j.root.Value.Kind() != '{' {
		return j.wrongKind(&j.root, nil, '{')
	}
	if j.comments {
		return nil
	}
	for v := range j.root.All() {
		if items := itemsOf(v); len(items) > 0 {
			if comma, ok := j.commaAfter(items[len(items)-1]); ok {
				return j.errorAt(comma, "a trailing comma, which JSON does not allow")
			}
		}
	}
	return nil
}

func (j *JSON) isBlank() bool { return len(bytes.Trim(j.bare, space)) == 0 }

// blankComments sets j.bare. It also bounds the nesting, since the parser
// recurses without a limit.
func (j *JSON) blankComments() error {
	bare := bytes.Clone(j.text)
	if bytes.HasPrefix(bare, []byte(bom)) {
		blank(bare[:len(bom)])
	}
	depth := 0
	var quote byte // that opened the current string
	for i := 0; i < len(bare); i++ {
		switch c, quoted := bare[i], quote != 0; {
		case quoted && c == quote:
			quote = 0
		case !quoted && (c == '"' || j.json5 && c == '\''):
			quote = c
		case quoted && j.json5 && bytes.HasPrefix(bare[i:], []byte("\\\r\n")):
			i += len("\r\n")
		case quoted && c == '\\':
			i++
		case quoted && c == '\n':
			return j.errorAt(i, "a string without its closing quote")
		case quoted:
		case c == '{' || c == '[':
			depth++
			if depth > maxDepth {
				return j.errorAt(i, "nested more than %d deep", maxDepth)
			}
		case c == '}' || c == ']':
			depth--
		case c == '/':
			n := commentLength(bare[i:])
			if n != 0 && !j.comments {
				return j.errorAt(i, "a comment, which JSON does not allow")
			}
			if n < 0 {
				return j.errorAt(i, "a comment without its closing */")
			}
			blank(bare[i : i+n])
		}
	}
	j.bare = bare
	return nil
}

// commentLength is 0 if text starts with no comment, and -1 if that never ends.
func commentLength(text []byte) int {
	if bytes.HasPrefix(text, []byte("//")) {
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	}
	if rest, ok := bytes.CutPrefix(text, []byte("/*")); ok {
		if body, _, ok := bytes.Cut(rest, []byte("*/")); ok {
			return len(body) + len("/**/")
		}
		return -1
	}
	return 0
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// explain puts the parser's error in plain words. It quotes no value, which
// might be a secret.
func (j *JSON) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(bytes.TrimRight(j.bare, space))
		return j.errorAt(end, "the file ends too soon; a closing bracket or quote is missing")
	}
	line := 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line)
	why := err.Error()
	if inner := errors.Unwrap(err); inner != nil {
		why = inner.Error()
	}
	switch {
	case strings.HasPrefix(why, `invalid literal: "`):
		why = `a string with a bad escape or a raw tab; write \\ for a backslash and \t for a tab`
	case strings.HasPrefix(why, "invalid literal"):
		why = "a word without double quotes, or a malformed number"
	default:
		why = strings.NewReplacer(
			"invalid character", "unexpected",
			"after object value (expecting ',' or '}')", "where a comma or } should be",
			"after array value (expecting ',' or ']')", "where a comma or ] should be",
			"at start of object name", "where a key in double quotes should be",
			"after object name", "where a colon should be",
			"at start of value", "where a key or value should be",
			"after top-level value", "after the end of the settings",
		).Replace(why)
	}
	return errorOn(line, why)
}

func errorOn(line int, why string) error { return fmt.Errorf("line %d: %s", line, why) }

func (j *JSON) errorAt(offset int, format string, args ...any) error {
	return errorOn(1+bytes.Count(j.text[:offset], []byte("\n")), fmt.Sprintf(format, args...))
}

func (j *JSON) wrongKind(v *hujson.Value, path []any, want hujson.Kind) error {
	kinds := map[hujson.Kind]string{
		'{': "an object", '[': "an array", '"': "a string", '0': "a number", 't': "true", 'f': "false", 'n': "null",
	}
	return j.errorAt(v.StartOffset, "%s is %s, but must be %s", describe(path), kinds[v.Value.Kind()], kinds[want])
}

func describe(path []any) string {
	if len(path) == 0 {
		return "the top level"
	}
	name := ""
	for _, step := range path {
		if index, ok := step.(int); ok {
			name += fmt.Sprintf("[%d]", index)
		} else {
			name += fmt.Sprint(".", step)
		}
	}
	return fmt.Sprintf("%q", strings.TrimPrefix(name, "."))
}
