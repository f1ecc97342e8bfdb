package golden

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

const recallID = "a1b2c3"

type goldenCase struct {
	name, path   string
	archive      *txtar.Archive
	output, want string
	facts        []string
	opts         compress.Options
}

func loadCases(tb testing.TB) []goldenCase {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no golden cases: %v", err)
	}
	var cases []goldenCase
	for _, path := range paths {
		cases = append(cases, loadCase(tb, path))
	}
	return cases
}

func loadCase(tb testing.TB, path string) goldenCase {
	tb.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	if f := archive.Files; len(f) != 3 || f[0].Name != "output" || f[1].Name != "facts" || f[2].Name != "want" {
		tb.Fatalf("%s: need the sections output, facts and want, in that order", path)
	}
	header := map[string]string{"level": "default"}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		header[key] = value
	}
	if header["command"] == "" || header["from"] == "" {
		tb.Fatalf("%s: the header must name the command, and the tool that it is from", path)
	}
	c := goldenCase{
		name:    strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), ".txtar"),
		path:    path,
		archive: archive,
		output:  string(archive.Files[0].Data),
		facts:   strings.FieldsFunc(string(archive.Files[1].Data), func(r rune) bool { return r == '\n' }),
		want:    string(archive.Files[2].Data),
		opts: compress.Options{
			Sources: shrink.Sources(rewrite.Printers(header["command"])),
			Reshape: header["route"] != "wrap",
			Save:    func() (string, bool) { return recallID, true },
		},
	}
	if err := c.opts.Level.UnmarshalText([]byte(header["level"])); err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	return c
}

func eachCase(t *testing.T, test func(*testing.T, goldenCase)) {
	for _, c := range loadCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

var colour = regexp.MustCompile(`\x1b\[[0-9;?]*[ -/]*[@-~]`)

// checkFacts fails the test for each fact that text lacks.
func (c goldenCase) checkFacts(t *testing.T, what, text string) {
	t.Helper()
	text = colour.ReplaceAllString(text, "")
	for _, fact := range c.facts {
		if !holds(fact, text) {
			t.Fatalf("%s lacks the fact %q:\n%s", what, fact, text)
		}
	}
}

func holds(fact, text string) bool {
	for wording := range strings.SplitSeq(fact, " || ") {
		rest, found := text, true
		for part := range strings.SplitSeq(wording, " … ") {
			_, rest, found = strings.Cut(rest, part)
			if !found {
				break
			}
		}
		if found {
			return true
		}
	}
	return false
}

func compressed(t *testing.T, output string, opts compress.Options) string {
	t.Helper()
	result, summary := compress.Text(output, opts)
	if summary.Fault != nil {
		t.Fatalf("%v, on:\n%s", summary.Fault, output)
	}
	return result
}
