package causes

import (
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// namesShown is how many of a cause's tests are named.
	namesShown = 3
	// allNamed is the largest cause whose tests are all named.
	allNamed = 12
	// maxText is how much of an error, a name or a line of code is compared and remembered.
	maxText = 400
)

// traits are what can tell two failures apart, with their values left aside.
type traits [traitCount]string

// The traits, from the one that says most about the cause.
const (
	byMessage = iota
	bySource
	byFile
	byFamily // the test's name, without its numbers and parameters
	byPlace
	byOutput // all the lines, hashed
	traitCount
)

// A kind is the failures that agree in every trait.
type kind struct {
	traits traits
	first  Failure
	count  int      // in this run
	names  []string // of the first few
	places []string // see notePlaces
	shown  bool     // one of them stands whole in the output
}

func (k *kind) add(name string) {
	k.count++
	if len(k.names) < allNamed {
		k.names = append(k.names, strings.Clone(startOf(name))) // a copy keeps no batch alive
	}
}

// kindOf returns nil for a new kind when there is no room to remember it.
func (s *Set) kindOf(f Failure, body []engine.Line) *kind {
	f = f.edited(startOf)
	output, shape := fnv.New64a(), make([]byte, 0, maxText)
	for i := range min(len(body), edgeLines) {
		output.Write(appendShape(shape, body[i].Text, f.Name))
	}
	t := traits{
		byMessage: shapeOf(f.Error, f.Name), bySource: shapeOf(f.Source, f.Name), byFile: fileOf(f.Place),
		byFamily: familyOf(f.Name), byPlace: f.Place, byOutput: string(output.Sum(nil)),
	}
	if len(s.kinds) >= maxKinds/2 && s.byTraits[t] == nil { // keep the rest of the room for new errors
		t = traits{byMessage: t[byMessage], byFile: t[byFile]}
		if !isInTest(f) {
			t[byPlace] = f.Place
		}
	}
	k := s.byTraits[t]
	if k == nil && len(s.kinds) < maxKinds {
		if s.byTraits == nil {
			s.byTraits = map[traits]*kind{}
		}
		t[byFile], t[byPlace] = strings.Clone(t[byFile]), strings.Clone(t[byPlace])
		k = &kind{traits: t}
		s.byTraits[t], s.kinds = k, append(s.kinds, k)
	}
	if k != nil && k.count == 0 {
		k.first = f.edited(strings.Clone)
	}
	return k
}

// edited returns f with each of its texts edited.
func (f Failure) edited(edit func(string) string) Failure {
	return Failure{Name: edit(f.Name), Error: edit(f.Error), Place: edit(f.Place), Source: edit(f.Source)}
}

func startOf(text string) string {
	if len(text) > maxText {
		return text[:scan.RuneStart(text, maxText)]
	}
	return text
}

// complete looks in a failure's lines for what its runner did not say.
func complete(f Failure, lines []engine.Line) Failure {
	var body []string
	if f.Error == "" || f.Place == "" {
		body = scan.Map(lines[1:], func(l engine.Line) string { return strings.TrimSpace(l.Text) })
		body = slices.DeleteFunc(body, scan.IsBlank)
	}
	if f.Error == "" {
		f.Error = scan.At(body, max(0, slices.IndexFunc(body, scan.ReadsLikeError)))
	}
	for i := 0; f.Place == "" && i < min(len(body), edgeLines); i++ {
		f.Place, _ = cutPlace(startOf(body[i]))
	}
	f.Error, f.Source = strings.TrimSpace(f.Error), strings.TrimSpace(f.Source)
	return f
}

func fileOf(place string) string {
	file, _, _ := scan.CutAfterPath(place)
	return file
}

// testFolderDepth is how many folders above a file may mark it as a test's.
const testFolderDepth = 4

// isTestFile goes by the habits of all languages.
func isTestFile(file string) bool {
	parts := strings.Split(scan.WithSlashes(file), "/")
	name, folders := parts[len(parts)-1], parts[max(0, len(parts)-1-testFolderDepth):len(parts)-1]
	isTestFolder := func(folder string) bool {
		return slices.Contains([]string{"test", "tests", "spec", "specs", "__tests__"}, folder)
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), "s")
	endsLikeTest := scan.HasAnySuffix(stem, "_test", ".test", "-test", "_spec", ".spec", "-spec", "Test", "Spec")
	return slices.ContainsFunc(folders, isTestFolder) || endsLikeTest && path.Ext(name) != "" ||
		scan.HasAnyPrefix(name, "test_", "test.", "tests_", "tests.")
}

// isInTest reports a failure whose place is only where a test noticed it. Tests
// that one bug fails each have their own such place.
func isInTest(f Failure) bool {
	return f.Place == "" || strings.HasPrefix(f.Error, "assertion ") || isTestFile(fileOf(f.Place))
}

// familyOf returns what the cases of one parametrised or generated test share.
func familyOf(name string) string {
	if at := strings.IndexAny(name, "[(/"); at > 0 {
		name = name[:at]
	}
	return string(scan.AppendErrorShape(nil, name))
}

// shapeOf returns text without what differs between failures of one cause: the
// test's name, numbers, quoted text, and the contents of lists and maps.
func shapeOf(text, name string) string {
	return string(appendShape(make([]byte, 0, maxText), text, name))
}

func appendShape(shape []byte, text, name string) []byte {
	own := name[runStart(name, func(c byte) bool { return c != '.' && c != '/' && c != ':' && c != ' ' }):]
	if len(own) > 3 && strings.Contains(text, own) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, name, "0"), own, "0")
	}
	text = strings.TrimSpace(text[:min(len(text), maxText)])
	for i := 0; i < len(text); {
		n, mark := 1, text[i]
		if !scan.IsLetter(mark) && mark != ' ' {
			n, mark = valueAt(text, i)
		}
		shape = append(shape, mark)
		i += n
	}
	return shape
}

// valueAt measures the value at text[i], and returns a byte that stands for all
// of its type. Any other byte stands for itself.
func valueAt(text string, i int) (n int, mark byte) {
	c, rest := text[i], text[i+1:]
	inWord := i > 0 && scan.IsLetter(text[i-1])
	switch {
	case scan.IsDigit(c), c == '-' && scan.LeadingDigits(rest) > 0:
		inNumber := func(r rune) bool { return r >= '0' && r <= '9' || r >= 'a' && r <= 'f' || r == 'x' || r == '.' }
		return 1 + len(rest) - len(strings.TrimLeftFunc(rest, inNumber)), '0'
	case c == '"', c == '\'' && !inWord:
		for n = 0; n < len(rest) && rest[n] != c; n++ {
			if rest[n] == '\\' {
				n++
			}
		}
		return n + 2, '"'
	case c == '[', c == '{':
		depth := 1
		for n = 0; n < len(rest) && depth > 0; n++ {
			switch rest[n] {
			case '[', '{':
				depth++
			case ']', '}':
				depth--
			}
		}
		return n + 1, c
	}
	return 1, c
}
