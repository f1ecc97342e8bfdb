package compress

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func gitOptions(sources ...Source) Options {
	return Options{Sources: sources, Reshape: true, Save: saved}
}

func gitDiffSource(args ...string) Source { return Source{Tool: "diff", Name: "git diff", Args: args} }

// newFilePatch is the diff that adds a file of n lines.
func newFilePatch(name string, n int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "diff --git a/%s b/%[1]s\nnew file mode 100644\nindex 0000000..9658b2a\n", name)
	fmt.Fprintf(&b, "--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n", name, n)
	for i := range n {
		fmt.Fprintf(&b, "+\ttotal += price(items[%d], discount)\n", i)
	}
	return b.String()
}

const changedFile = "diff --git a/f b/f\nindex 9658b2a..bc55adc 100644\n--- a/f\n+++ b/f\n"

func TestDiffKeepsChangedBytesInAChain(t *testing.T) {
	body := "-one\r\n+one\n+two \n+\x1b[31mred\n" + strings.Repeat("+same line\n", 4) +
		" M a/x\n M a/y\n a | 1 +\n 1 file changed\n"
	patch := newFilePatch("first.go", 1) + changedFile + "@@ -1,5 +1,11 @@\n" + body
	status := Source{Tool: "git-status", Name: "git status"}
	got, summary := Text(patch, gitOptions(status, gitDiffSource("--stat"), gitDiffSource()))
	if !summary.Changed || !strings.HasSuffix(got, "diff f\n@@ -1,5 +1,11 @@\n"+body) {
		t.Errorf("got %q", got)
	}
}

func TestDiffFromAScriptKeepsLineEnds(t *testing.T) {
	const body = "-one\r\n+one\n"
	patch := newFilePatch("first.go", 1) + changedFile + "@@ -1 +1 @@\n" + body
	got, summary := Text(patch, gitOptions(Source{Name: "check.sh"}))
	if !summary.Changed || !strings.HasSuffix(got, body) {
		t.Errorf("got %q", got)
	}
}

func TestDiffCutsALockFileOnlyIfUnasked(t *testing.T) {
	log := Source{Tool: "git-log", Name: "git log", Args: []string{"--oneline"}}
	for name, c := range map[string]struct {
		sources []Source
		cut     bool
	}{
		"everything":               {[]Source{gitDiffSource("v1.2..main")}, true},
		"its folder":               {[]Source{gitDiffSource("web")}, true},
		"after a log":              {[]Source{log, gitDiffSource()}, true},
		"by name":                  {[]Source{gitDiffSource("--", "web/yarn.lock")}, false},
		"by pattern":               {[]Source{gitDiffSource("*.lock")}, false},
		"by name after a table":    {[]Source{gitDiffSource("--stat"), gitDiffSource("web/yarn.lock")}, false},
		"by name after other file": {[]Source{gitDiffSource("a.go"), gitDiffSource("web/yarn.lock")}, false},
	} {
		got, summary := Text(newFilePatch("web/yarn.lock", 100), gitOptions(c.sources...))
		const note = "diff web/yarn.lock [new file]\n[generated file: 100 added and 0 removed lines cut]"
		if summary.Cut != c.cut || strings.Contains(got, note) != c.cut {
			t.Errorf("%s: want cut %v, got:\n%s", name, c.cut, got)
		}
	}
}

func TestDiffOverTheLimitListsEveryFile(t *testing.T) {
	var patch strings.Builder
	for i := range 40 {
		patch.WriteString(newFilePatch(fmt.Sprintf("f%d.go", i), 100))
	}
	got, summary := Text(patch.String(), gitOptions(gitDiffSource()))
	n := strings.Count(got, ".go [new file]\n") + strings.Count(got, ".go (100 changed lines)")
	if !summary.Cut || n != 40 {
		t.Errorf("cut %v, with %d of 40 files named", summary.Cut, n)
	}
}

func TestTightDiffWritesNoHeaderOfItsOwnInGitsNotation(t *testing.T) {
	context := strings.Repeat(" \ttotal += price(items[next()], discount)\n", 3)
	patch := "--- old.go\n+++ new.go\n@@ -10,14 +20,14 @@\n" + strings.Repeat(context+"-a\n+b\n"+context, 2)
	opts := gitOptions(Source{Tool: "diff", Name: "diff", Args: []string{"-u", "old.go", "new.go"}})
	opts.Level = Tight
	got, _ := Text(patch, opts)
	placed := strings.Contains(got, "[from old line 12, new line 22]\n") &&
		strings.Contains(got, "[from old line 19, new line 29]\n")
	if !placed || strings.Contains(got, "@@") {
		t.Errorf("got:\n%s", got)
	}
}

func TestLongStatusBecomesTheShortForm(t *testing.T) {
	const long = `On branch main
Your branch is behind 'origin/main' by 2 commits, and can be fast-forwarded.
  (use "git pull" to update your local branch)

Changes to be committed:
  (use "git restore --staged <file>..." to unstage)
	renamed:    a.go -> z.go
	new file:   b c.go

Changes not staged for commit:
  (use "git add <file>..." to update what will be committed)
	deleted:    d.go
	modified:   z.go

`
	const want = "## main...origin/main [behind 2]\nA  \"b c.go\"\n D d.go\nRM a.go -> z.go\n"
	if got, _ := Text(long, gitOptions(Source{Tool: "git-status", Name: "git status"})); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestBlameClosesItselfInAChain(t *testing.T) {
	var blame strings.Builder
	for i := range 9 {
		fmt.Fprintf(&blame, "6909c371 (dev 2025-12-29 12:33:20 +0100 %d) step()\n", i+1)
	}
	sources := []Source{{Tool: "git-blame", Name: "git blame"}, {Name: "grep"}}
	if got, _ := Text(blame.String()+"40:other\n", gitOptions(sources...)); !strings.HasSuffix(got, ")\n\n40:other\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestGitShowLeavesABlobAlone(t *testing.T) {
	blob := newFilePatch("a.go", 1) + newFilePatch("b.go", 1)
	got, _ := Text(blob, gitOptions(Source{Tool: "git-log", Name: "git show", Args: []string{"9658b2a"}}))
	if got != blob {
		t.Errorf("got:\n%s", got)
	}
}

func benchmarkGit(b *testing.B, record string, source Source) {
	output := strings.Repeat(record, (1<<20)/len(record))
	benchmarkText(b, output, Options{Sources: []Source{source}, Level: Lossless})
}

func BenchmarkDiff(b *testing.B) { benchmarkGit(b, newFilePatch("cart.go", 30), gitDiffSource()) }

func BenchmarkGitLog(b *testing.B) {
	benchmarkGit(b, `commit 6909c371e479f3f014b9a15e897a3bd539a03ceb
Author: dev <dev@example.invalid>
Date:   Mon Dec 29 12:33:20 2025 +0100

    Round the tax once, after the discount

`, Source{Tool: "git-log", Name: "git log"})
}

func TestALogOfMegabytesKeepsEverySubject(t *testing.T) {
	const commits = 60
	var log strings.Builder
	for i := range commits {
		fmt.Fprintf(&log, "commit %040x\nAuthor: A <a@example.com>\nDate:   Thu Jan 1 00:00:00 2026 +0000\n\n", i+1)
		fmt.Fprintf(&log, "    Subject %d\n\n%s\n", i, newFilePatch("cart.go", 5000))
	}
	got, _ := Text(log.String(), Options{Sources: []Source{{Tool: "git-log", Name: "git log"}}, Save: saved})
	if log.Len() < skimAfterFolded {
		t.Fatalf("the log has only %d bytes", log.Len())
	}
	for i := range commits {
		if !regexp.MustCompile(fmt.Sprintf(`Subject %d\b`, i)).MatchString(got) {
			t.Errorf("no subject %d", i)
		}
	}
}
