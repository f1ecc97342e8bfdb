package compress

import (
	"fmt"
	"strings"
	"testing"
)

func foldedAs(output string, sources ...Source) string {
	got, _ := Text(output, Options{Sources: sources, Level: Lossless})
	return got
}

func TestServicesKeepTheirOrder(t *testing.T) {
	got := foldedAs(numbered("checkout-1  | request %d", 6) + "database-1  | deadlock\n" + numbered("checkout-1  | retry %d", 6))
	request, deadlock, retry := strings.LastIndex(got, "request"), strings.Index(got, "database-1  | deadlock"), strings.Index(got, "retry")
	if strings.Count(got, "checkout-1") != 2 || request > deadlock || deadlock > retry {
		t.Errorf("want each run under one label, in order, got:\n%s", got)
	}
}

func TestTagsOfALogAreNoTasks(t *testing.T) {
	for _, format := range []string{"[database] query %d\n[api] reply", "[WARN] slow %d\n[info] done", "go build: step %d", "a.go:%d: text", "%d | code"} {
		output := numbered(format, 30)
		if got := foldedAs(output); got != output {
			t.Errorf("%q became:\n%s", format, got)
		}
	}
}

func TestACommandStaysBeforeItsOutput(t *testing.T) {
	output := numbered("task: [release-notes] echo %d", 6) + "task: [lint] true\ntask: [release-notes] ./publish\nrefused\n"
	if got := foldedAs(output); !strings.HasSuffix(got, "[release-notes] $ ./publish\nrefused\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestEveryTaskIsShownPastTheBounds(t *testing.T) {
	var many strings.Builder
	for step := range 4 {
		for task := range 200 { // far more tasks than are followed at once
			fmt.Fprintf(&many, "@shop/p%d build: step %d of p%d.\n", task, step, task)
		}
	}
	if got := foldedAs(many.String()); got != many.String() {
		t.Errorf("lines that take turns changed:\n%s", got)
	}
	deep := strings.Repeat("[outer] ", 50)
	got := foldedAs(strings.Repeat("@shop/web build: ", 50) + "\n" + numbered(deep+"$ step %d", 5))
	if strings.Count(got, "$ step") != 5 || strings.Count(got, "@shop/web") != 50 {
		t.Errorf("deep nesting lost text:\n%s", got)
	}
}

func TestCodeIsNeverRestated(t *testing.T) {
	const dir = "/srv/exports/2026-03-04/run-7f3a91c2/ledgers/"
	block := numbered("copied ledger %d to "+dir+"all.csv in time", 6)
	if got := foldedAs(block + block); !strings.Contains(got, "the same 5 lines") || !strings.Contains(got, "…/ledgers/all.csv") {
		t.Fatalf("prose was not folded:\n%s", got)
	}
	statements := numbered("path%d = open('"+dir+"all.csv')", 6)
	changes := numbered("+copied %d to "+dir+"all.csv", 6)
	values := numbered(`"ledger%d": "`+dir+`all.csv",`, 6)
	for name, output := range map[string]string{
		"fenced":     "```\n" + block + block + "```\n",
		"statements": statements + statements,
		"diff":       "@@ -0,0 +1,12 @@\n" + changes + changes,
		"JSON":       "result:\n" + values + values,
	} {
		if got := foldedAs(output); got != output {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
	if got := foldedAs(block+block, Source{Name: "cat", Read: true}, Source{Name: "make"}); got != block+block {
		t.Errorf("a file became:\n%s", got)
	}
}

func TestALibrarysFolderKeepsItsName(t *testing.T) {
	got := foldedAs(numbered("loaded /opt/vendor/registry/index-1949cf8c6b5b557f/tokio-1.52.3/src/part%d.rs again", 12))
	if !strings.Contains(got, "loaded …/tokio-1.52.3/src/part") {
		t.Errorf("got:\n%s", got)
	}
}

func BenchmarkPrefixedOutput(b *testing.B) {
	for name, format := range map[string]string{
		"plain":    "compiled unit %d of the module in a moment, without any warning",
		"tasks":    "[web] $ compile unit %d of the module in a moment, without any warning\n[api] $ done with a unit of this module, and without any warning",
		"services": "web-1  | served request %d of the morning in a moment, without any warning\napi-1  | answered one more request of the morning, without any warning",
		"ci":       "test\tRun tests\t2026-03-04T09:15:02.2579633Z compiled /home/runner/work/shop/shop/src/unit%d.c well",
	} {
		output := numbered(format, 5000)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(output)))
			for b.Loop() {
				foldedAs(output)
			}
		})
	}
}

func TestAToolInTheMiddleOfAHugeOutputIsPicked(t *testing.T) {
	filler := numbered("line %d", 1500)
	got := foldedAs(filler + numbered("@shop/storefront build: step %d", 300) + numbered("row %d", 1500))
	if n := strings.Count(got, "@shop/storefront"); n != 1 {
		t.Errorf("the label stands %d times, want once", n)
	}
}
