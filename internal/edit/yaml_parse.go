package edit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	// Unlike go.yaml.in/yaml, this one compiles no regular expression at start-up.
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

const (
	maxYAMLSize = 512 << 10
	maxTries    = 12 // each costs a parse
	tabIndent   = "indented with a tab, which YAML does not allow; use spaces"
)

// ParseYAML reads a settings file; nil or blank has no keys. Of duplicate keys
// the last counts. Errors read "line N: cause". The top must be a mapping, nested
// at most 200 deep, in one document of at most 512 KiB.
func ParseYAML(data []byte) (*YAML, error) {
	if IsUTF16(data) {
		return nil, errUTF16
	}
	y := &YAML{text: string(data)}
	body, err := y.parse()
	if err != nil || body == nil {
		return y, explainYAML(err)
	}
	var top any
	if err := yaml.NodeToValue(body, &top, yaml.AllowDuplicateMapKey()); err != nil {
		return y, explainYAML(err)
	}
	y.root, _ = top.(map[string]any)
	if y.root == nil && top != nil {
		return y, errorOn(body.GetToken().Position.Line, "the top level is "+kindOf(top)+", but must be a mapping")
	}
	return y, nil
}

// parse returns the document's content, or nil if it has none.
func (y *YAML) parse() (ast.Node, error) {
	text := strings.ReplaceAll(strings.TrimPrefix(y.text, bom), "\r\n", "\n")
	if err := checkText(text); err != nil {
		return nil, err
	}
	tokens := slices.DeleteFunc(lexer.Tokenize(text), func(t *token.Token) bool { return t.Type == token.CommentType })
	if err := checkTokens(tokens, strings.Split(text, "\n")); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, err
	}
	for _, doc := range file.Docs {
		if doc.Body != nil && doc.Body.Type() != ast.DirectiveType {
			return doc.Body, nil
		}
	}
	return nil, nil
}

// checkText refuses what YAML forbids and the parser lets by.
func checkText(text string) error {
	if len(text) > maxYAMLSize {
		return errors.New("larger than 512 KiB, the limit for a YAML file")
	}
	isForbidden := func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\u0085' }
	for i, line := range strings.Split(text, "\n") {
		switch {
		case !utf8.ValidString(line):
			return errorOn(i+1, "the text is not UTF-8; save the file as UTF-8")
		case strings.Contains(line, "\r"):
			return errorOn(i+1, "a carriage return without a line feed; save the file with LF or CRLF line ends")
		case strings.ContainsFunc(line, isForbidden):
			return errorOn(i+1, "a control character, which YAML does not allow")
		case strings.HasPrefix(line, "\t") && strings.TrimSpace(line) != "":
			return errorOn(i+1, tabIndent)
		}
	}
	return nil
}

// checkTokens refuses a second document and a tab before a key or dash. It
// bounds the nesting, since the parser recurses without a limit.
func checkTokens(tokens token.Tokens, lines []string) error {
	depth, dashes, started := 0, 0, false
	for _, t := range tokens {
		switch t.Type {
		case token.DocumentHeaderType:
			if started {
				return errorOn(t.Position.Line, "a second document starts here, but there must be only one")
			}
		case token.MappingValueType, token.SequenceEntryType:
			n := t.Position.Line
			if depth == 0 && n <= len(lines) && strings.HasPrefix(strings.TrimLeft(lines[n-1], " "), "\t") {
				return errorOn(n, tabIndent)
			}
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		}
		dashes++
		if t.Type != token.SequenceEntryType {
			dashes = 0
		}
		if depth+dashes > maxDepth {
			return fmt.Errorf("line %d: nested more than %d deep", t.Position.Line, maxDepth)
		}
		started = started || t.Type == token.DocumentHeaderType || t.Type == token.MappingValueType
	}
	return nil
}

// explainYAML leaves out the parser's excerpt, which might hold a secret.
func explainYAML(err error) error {
	if e, ok := errors.AsType[yaml.Error](err); ok && e.GetToken() != nil {
		return errorOn(e.GetToken().Position.Line, strings.ReplaceAll(e.GetMessage(), "'\t'", "'\\t' (a tab)"))
	}
	return err
}

// locate returns the line of the last key of path that is written out, and
// whether an anchor, alias or merge lies on the way.
func (y *YAML) locate(path []string) (line int, shared bool) {
	node, _ := y.parse()
	line = 1
	for _, key := range path {
		mapping, ok := node.(*ast.MappingNode)
		if !ok {
			break
		}
		node = nil
		for _, pair := range mapping.Values {
			shared = shared || pair.Key.IsMergeKey()
			if t := pair.Key.GetToken(); t.Value == key {
				node, line = pair.Value, t.Position.Line
			}
		}
		switch n := node.(type) {
		case *ast.AnchorNode:
			node, shared = n.Value, true
		case *ast.AliasNode:
			shared = true
		}
	}
	return line, shared
}

// A span is a piece of the text, by byte offsets.
type span struct{ start, end int }

// near returns where word stands between two patterns, nearest to the key
// at path first. The parser's positions are not exact enough to cut
// by, so they only order the places to try.
func (y *YAML) near(path []string, before, word, after string) (places []span) {
	line, _ := y.locate(path)
	lines := strings.SplitAfter(y.text, "\n")
	from := len(strings.Join(lines[:min(line-1, len(lines))], ""))
	pattern := regexp.QuoteMeta(word)
	if regexp.MustCompile(`^\b.*\b$`).MatchString(word) { // \b knows only ASCII letters and digits
		pattern = `\b` + pattern + `\b`
	}
	for _, m := range regexp.MustCompile(before+pattern+after).FindAllStringIndex(y.text, -1) {
		places = append(places, span{m[0], m[1]})
	}
	distance := func(s span) int { return max(s.start-from, (from-s.start)*2) }
	slices.SortStableFunc(places, func(a, b span) int { return cmp.Compare(distance(a), distance(b)) })
	return places[:min(len(places), maxTries)]
}
