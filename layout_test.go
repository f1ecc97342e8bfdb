package rtk_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	module   = "github.com/rtk/rtk/"
	maxFiles = 30
)

// mayImport gives, for the packages under a folder, the folders of ours that they may use.
// The first row that fits a package is its rule.
var mayImport = []struct {
	under   string
	folders []string
}{
	{"compress/internal/scan", nil},
	{"compress/internal/engine", []string{"compress/internal/scan"}},
	{"compress/internal", []string{"compress/internal/scan", "compress/internal/engine", "compress/internal/shape"}},
	{"compress", []string{"compress/internal"}},
	{"rewrite", []string{"rewrite/internal"}},
	{"hookcheck", nil},
}

// sharedByAgents are the folders of internal/host that are not one agent's.
var sharedByAgents = []string{"internal/host/hook", "internal/host/setup", "internal/host/tsplugin"}

type goFile struct {
	*ast.File
	folder string
	isTest bool
}

func parseModule(t *testing.T) (*token.FileSet, []goFile) {
	t.Helper()
	positions := token.NewFileSet()
	var files []goFile
	err := filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Base(name) == "testdata" {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		files = append(files, goFile{file, path.Dir(filepath.ToSlash(name)), strings.HasSuffix(name, "_test.go")})
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no source: %v", err)
	}
	return positions, files
}

func within(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

// isAgent reports a package that belongs to one agent.
func isAgent(pkg string) bool {
	return within(path.Dir(pkg), "internal/host") && !within(pkg, sharedByAgents...)
}

// forbidden returns the rule that pkg breaks by its import, or "".
func forbidden(pkg, imported string) string {
	if (imported == "net" || within(imported, "net/http")) && !within(pkg, "e2e") {
		return "rtk uses no network"
	}
	ours, isOurs := strings.CutPrefix(imported, module)
	if !isOurs {
		return ""
	}
	if isAgent(ours) && !isAgent(pkg) && !within(pkg, "internal/agents", "cmd", "e2e") {
		return "shared code names no agent"
	}
	for _, rule := range mayImport {
		if !within(pkg, rule.under) {
			continue
		}
		if within(ours, rule.folders...) {
			return ""
		}
		return "of our packages it may use only those under [" + strings.Join(rule.folders, " ") + "]"
	}
	return ""
}

func TestImportsPointOneWay(t *testing.T) {
	_, files := parseModule(t)
	for _, file := range files {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if rule := forbidden(file.folder, imported); rule != "" && !file.isTest {
				t.Errorf("%s imports %s, but %s", file.folder, imported, rule)
			}
		}
	}
}

func TestTheRulesForbidWhatTheyShould(t *testing.T) {
	for pkg, imported := range map[string]string{
		"compress/internal/tools/js":   module + "compress/internal/tools/golang",
		"compress/internal/shape/diag": module + "compress/internal/tools/js",
		"compress/internal/engine":     module + "compress/internal/shape/diag",
		"compress":                     module + "rewrite",
		"internal/doctor":              module + "internal/host/claude/rules",
		"internal/host/hook":           module + "internal/host/pi",
		"internal/tokens":              "net/http",
	} {
		if forbidden(pkg, imported) == "" {
			t.Errorf("%s may import %s", pkg, imported)
		}
	}
}

func TestPackagesStaySmall(t *testing.T) {
	_, files := parseModule(t)
	sources := map[string]int{}
	for _, file := range files {
		if !file.isTest {
			sources[file.folder]++
		}
	}
	for folder, n := range sources {
		if n > maxFiles {
			t.Errorf("%s has %d source files, and may have %d", folder, n, maxFiles)
		}
	}
}

// An if or a switch may declare what it tests. Any other statement gets a line of its own.
func TestNoStatementHidesInAnIf(t *testing.T) {
	positions, files := parseModule(t)
	for _, file := range files {
		for node := range ast.Preorder(file.File) {
			var first ast.Stmt
			switch s := node.(type) {
			case *ast.IfStmt:
				first = s.Init
			case *ast.SwitchStmt:
				first = s.Init
			}
			assignment, assigns := first.(*ast.AssignStmt)
			declares := assigns && assignment.Tok == token.DEFINE
			if first != nil && !declares {
				t.Errorf("%s: put this statement on a line of its own", positions.Position(first.Pos()))
			}
		}
	}
}

// A clone on macOS or Windows would keep only one of two such files.
func TestNoTwoFilesDifferOnlyInCase(t *testing.T) {
	seen := map[string]string{}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if other, ok := seen[strings.ToLower(name)]; ok {
			t.Errorf("%s and %s", other, name)
		}
		seen[strings.ToLower(name)] = name
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
