package filters

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestPatternsBehaveAsInRust(t *testing.T) {
	for _, c := range []struct{ pattern, template, text, want string }{
		{`\w+`, "<$0>", "größe 値", "<größe> <値>"},
		{`\d`, "#", "1٣a", "##a"},
		{`\s`, "_", "a\u00a0b\u3000c\vd", "a_b_c_d"},
		{`[^\W\d]+`, "L", "é1ß-", "L1L-"},
		{`[\S]+`, "x", "a\u00a0é", "x\u00a0x"},
		{`\bcaf\b`, "x", "café caf", "café x"},
		{`\b(é\w)\b (\w+)`, "$2 $1", "aét un ét deux", "aét un deux ét"},
		{`a\B`, "x", "aé a", "xé a"},
		{`\<`, "|", "ab cd", "|ab |cd"},
		{`(a)`, "${1}b$1b$$", "a", "ab$"},
		{`(?<n>\u00e9)\u{21}`, "$n", "é!", "é"},
		{`[]\d[:upper:]]`, "", "]1Aa", "a"},
		{`\\w`, "", `\wa`, "a"},
	} {
		p, err := compilePattern(c.pattern)
		if err != nil {
			t.Error(err)
		} else if got := p.replace(c.text, c.template); got != c.want {
			t.Errorf("%s on %q gave %q, want %q", c.pattern, c.text, got, c.want)
		}
	}
	for _, pattern := range []string{`[a-z&&[^x]]`, `(?x) a`, `(?=a)`, `\`} {
		if _, err := compilePattern(pattern); err == nil {
			t.Errorf("%s was accepted", pattern)
		}
	}
}

func TestRequiredStart(t *testing.T) {
	for pattern, want := range map[string]string{
		`^tofu\s+(plan|init)`: "tofu", `^gradlew?`: "gradle", `^a|^b`: "", `^a[(]|b`: "", `make`: "",
		`^(?i)x`: "", `^ab{0}`: "a", `^a b`: "a b",
	} {
		if got := requiredStart(pattern); got != want {
			t.Errorf("requiredStart(%s) = %q, want %q", pattern, got, want)
		}
	}
}

func TestSkimmingRulesOutOnlyWhatItCanRead(t *testing.T) {
	for content, want := range map[string]bool{
		`match_command = '^b'`:                               false,
		`match_command="^a\\s+c" # no`:                       false,
		`match_command = "^a\\s+b"`:                          true,
		`x = {match_command='^z'}, y = {match_command='^a'}`: true,
		`"match_command" = '^a'`:                             true,
		`match_command = '''^a'''`:                           true,
		`match_command = """^a"""`:                           true,
	} {
		if got := mayServe(content, "a b"); got != want {
			t.Errorf("%s: got %v", content, got)
		}
	}
}

func fileOf(t *testing.T, content string) *File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "filters.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func filterOf(t *testing.T, keys string) *Filter {
	t.Helper()
	file := fileOf(t, "[filters.f]\nmatch_command = '^f'\n"+keys)
	f, err := compile("f", file.Filters["f"])
	if err != nil {
		t.Fatal(file.Err, err)
	}
	return f
}

func TestSteps(t *testing.T) {
	for _, c := range []struct{ keys, input, want string }{
		{"strip_ansi = true\nkeep_lines_matching = ['^a$']", "\x1b[1ma\x1b[0m\r\nb\n", "a"},
		{"replace = [{pattern = 'a', replacement = 'b'}, {pattern = 'b', replacement = 'c'}]", "aab", "ccc"},
		{
			"match_output = [{pattern = 'a', message = 'A', unless = 'b'}, {pattern = 'a\\nb', message = 'B'}]",
			"a\nb", "B",
		},
		{"truncate_lines_at = 4", "éééé\nééééé", "éééé\né..."},
		{"head_lines = 1\ntail_lines = 1", "a\nb\nc\nd", "a\n... (2 lines omitted)\nd"},
		{"tail_lines = 1", "a\nb", "... (1 lines omitted)\nb"},
		{"head_lines = 9223372036854775807\ntail_lines = 9223372036854775807", "a", "a"},
		{"max_lines = 1", "a\nb\nc", "a\n... (2 lines truncated)"},
		{"strip_lines_matching = ['a']\non_empty = 'ok'", "a\n \n", "ok"},
	} {
		if got := filterOf(t, c.keys).apply(c.input); got != c.want {
			t.Errorf("%s on %q gave %q, want %q", c.keys, c.input, got, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "[filters.f]\nmatch_command = '^f'\n" +
		"[[tests.f]]\nname = 't'\ninput = '''\na\nb\n'''\nexpected = '''\na\nb\n'''\n"
	if f := fileOf(t, "\uFEFF"+strings.ReplaceAll(clean, "\n", "\r\n")); f.Verify("").Passed != 1 {
		t.Errorf("a BOM and CRLF gave %v, %+v", f.Err, f.Verify(""))
	}
	for content, cause := range map[string]string{
		"schema_version = 2":               "schema_version is 2",
		"[filter.f]":                       ":1: unknown key filter.f",
		"[filters.f]":                      "match_command is missing",
		clean + strings.Repeat("#", 1<<20): "1 MB",
		"[filters.f]\nmatch_command = 'f'\nmax_lines = -1":              "negative",
		"[filters.f]\nmatch_command = 'f'\nreplace = [{pattern = 'a'}]": "needs a pattern and a replacement",
	} {
		problems := fileOf(t, content).Problems()
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), cause) {
			t.Errorf("got %v, want one that says %q", problems, cause)
		}
	}
}

func TestUpstreamsTrustCarriesOverUntilWithdrawn(t *testing.T) {
	t.Setenv("RTK_DATA_DIR", t.TempDir())
	t.Setenv("RTK_TRUST_PROJECT_FILTERS", "")
	path := filepath.Join(t.TempDir(), ProjectFile)
	store := `{"version":1,"trusted":{` + strconv.Quote(realPath(path)) + `:{"sha256":"abc"}}}`
	storePath := filepath.Join(os.Getenv("RTK_DATA_DIR"), upstreamTrustFile)
	if err := os.WriteFile(storePath, []byte(store), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := standing(path, "abc"); got != Trusted {
		t.Errorf("it is %s", got)
	}
	if _, err := Untrust(path); err != nil || standing(path, "abc") != Untrusted {
		t.Errorf("after Untrust it is %s, %v", standing(path, "abc"), err)
	}
}

func TestAProjectBehindALinkIsSearchedUpToItsRoot(t *testing.T) {
	systemtest.SetHome(t, t.TempDir())
	project, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	file := filepath.Join(project, ProjectFile)
	err := errors.Join(
		os.MkdirAll(filepath.Join(project, ".git"), 0o700),
		os.MkdirAll(filepath.Dir(file), 0o700),
	)
	if err != nil {
		t.Fatal(err)
	}
	systemtest.Symlink(t, filepath.Dir(file), link)
	if f := readProject(link); f != nil {
		t.Fatalf("found %s", f.Path)
	}
	if err := os.WriteFile(file, []byte("schema_version = 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if readProject(link) == nil {
		t.Error("the project's filters were not found")
	}
}
