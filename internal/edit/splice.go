package edit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// An item is an array's element or an object's member, with its key.
type item struct {
	start, end int
	value      *hujson.Value
}

func itemsOf(v *hujson.Value) (items []item) {
	switch container := v.Value.(type) {
	case *hujson.Array:
		for i, e := range container.Elements {
			items = append(items, item{e.StartOffset, e.EndOffset, &container.Elements[i]})
		}
	case *hujson.Object:
		for i, m := range container.Members {
			items = append(items, item{m.Name.StartOffset, m.Value.EndOffset, &container.Members[i].Value})
		}
	}
	return items
}

// withObject returns a blank file with {} at its end.
func (j *JSON) withObject() []byte {
	before := ""
	if bytes.Contains(j.text, []byte("/")) && !bytes.HasSuffix(j.text, []byte("\n")) {
		before = j.newline()
	}
	return splice(j.text, len(j.text), len(j.text), before+"{}"+j.newline())
}

func (j *JSON) withValue(v *hujson.Value, value []byte) []byte {
	return splice(j.text, v.StartOffset, v.EndOffset, j.format(nil, value, j.indentAt(v.StartOffset), j.isOneLine()))
}

// withItem returns the text with one more item in v; key is nil in an array.
func (j *JSON) withItem(v *hujson.Value, key, value []byte) []byte {
	items := itemsOf(v)
	if len(items) == 0 {
		// What stood between the brackets stays, so that it can be given back.
		inside, outer := v.StartOffset+1, j.indentAt(v.StartOffset)
		indent := outer + j.indentUnit()
		added := j.format(key, value, indent, j.isOneLine())
		if !j.isOneLine() {
			added = j.newline() + indent + added + j.newline() + outer
		}
		return splice(j.text, inside, inside, added)
	}
	last := items[len(items)-1]
	at := j.spaceBefore(v.EndOffset - 1) // past the comments, which are about what they follow
	indent := j.indentAt(last.start)
	inline := !j.startsLine(last.start) && !endsInLineComment(j.text[last.end:at])
	added := j.newline() + indent
	if inline {
		added = j.gap()
	}
	added += j.format(key, value, indent, inline)
	if _, trailing := j.commaAfter(last); trailing {
		return splice(j.text, at, at, added+",")
	}
	return splice(splice(j.text, at, at, added), last.end, last.end, ",")
}

// withoutItem undoes withItem, for any item of v.
func (j *JSON) withoutItem(v *hujson.Value, index int) []byte {
	items := itemsOf(v)
	it := items[index]
	from, to := j.spaceBefore(it.start), it.end
	text := j.text
	comma, hasComma := j.commaAfter(it)
	if hasComma {
		text = splice(text, comma, comma+1, "")
	}
	rest := text[to:]
	closing := j.newline() + j.indentAt(v.StartOffset)
	switch {
	case len(items) == 1 && from == v.StartOffset+1:
		if j.startsLine(it.start) && bytes.HasPrefix(rest, []byte(closing)) {
			to += len(closing)
		}
	case endsLine(rest):
	case index == 0, endsInLineComment(j.text[items[index-1].end:from]), j.startsLine(it.start) && index < len(items)-1:
		// What follows on the item's line takes its place.
		from, to = it.start, to+len(rest)-len(bytes.TrimLeft(rest, " \t"))
	}
	text = splice(text, from, to, "")
	if !hasComma && index > 0 {
		comma, _ = j.commaAfter(items[index-1])
		text = splice(text, comma, comma+1, "")
	}
	return text
}

func splice(text []byte, from, to int, with string) []byte {
	return slices.Concat(text[:from], []byte(with), text[to:])
}

// format lays out a valid, compact value, behind its key if it has one.
func (j *JSON) format(key, value []byte, indent string, inline bool) string {
	var out bytes.Buffer
	var text string
	colon := ": "
	switch {
	case !inline:
		_ = json.Indent(&out, value, indent, j.indentUnit())
		text = strings.ReplaceAll(out.String(), "\n", j.newline())
	case j.gap() == "":
		text, colon = string(value), ":"
	default:
		_ = json.Indent(&out, value, "", "")
		text = strings.NewReplacer(",\n", ", ", "\n", "").Replace(out.String())
	}
	if key != nil {
		return string(key) + colon + text
	}
	return text
}

func (j *JSON) newline() string { return newlineOf(string(j.text)) }

// indentUnit is the indent of the first top-level key that starts a line.
func (j *JSON) indentUnit() string {
	for _, it := range itemsOf(&j.root) {
		if j.startsLine(it.start) {
			return strings.TrimPrefix(j.indentAt(it.start), j.indentAt(j.root.StartOffset))
		}
	}
	return "  "
}

// gap is what follows a colon or a comma within a line.
func (j *JSON) gap() string {
	if items := itemsOf(&j.root); len(items) > 0 && j.text[items[0].value.StartOffset-1] == ':' {
		return ""
	}
	return " "
}

func (j *JSON) isOneLine() bool {
	return len(itemsOf(&j.root)) > 0 && !bytes.Contains(j.text[j.root.StartOffset:j.root.EndOffset], []byte("\n"))
}

// indentAt returns the indent of the line that holds offset.
func (j *JSON) indentAt(offset int) string {
	line := j.text[bytes.LastIndexByte(j.text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (j *JSON) spaceBefore(offset int) int { return len(bytes.TrimRight(j.text[:offset], space)) }

func (j *JSON) startsLine(offset int) bool {
	return bytes.Contains(j.text[j.spaceBefore(offset):offset], []byte("\n"))
}

func endsLine(rest []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r"), []byte("\n"))
}

// endsInLineComment takes text from between two values.
func endsInLineComment(between []byte) bool {
	for len(between) > 0 {
		n := max(1, commentLength(between))
		if n == len(between) {
			return bytes.HasPrefix(between, []byte("//"))
		}
		between = between[n:]
	}
	return false
}

func (j *JSON) commaAfter(it item) (offset int, ok bool) {
	offset = len(j.bare) - len(bytes.TrimLeft(j.bare[it.end:], space))
	return offset, j.bare[offset] == ','
}
