package compress

import (
	"fmt"
	"strings"
	"testing"
)

func TestServicesKeepTheirOrder(t *testing.T) {
	got := foldedAs(numbered("checkout-1  | request %d", 12) + "database-1  | deadlock\n" +
		numbered("checkout-1  | retry %d", 12))
	request, retry := strings.LastIndex(got, "request"), strings.Index(got, "retry")
	deadlock := strings.Index(got, "database-1  | deadlock")
	if strings.Count(got, "[lines from checkout-1]") != 2 || request > deadlock || deadlock > retry {
		t.Errorf("want each run under one label, in order, got:\n%s", got)
	}
}

func TestATasksLinesKeepTheirIndentationAndAreClosed(t *testing.T) {
	got := foldedAs(numbered("@shop/web build:   step(%d)", 12) + "published\n")
	want := "[lines from @shop/web build]\n" + numbered("  step(%d)", 12) +
		"[end of lines from @shop/web build]\npublished\n"
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestTagsOfALogAreNoTasks(t *testing.T) {
	for _, format := range []string{
		"[database] query %d\n[api] reply", "[WARN] slow %d\n[info] done",
		"go build: step %d", "a.go:%d: text", "%d | code",
	} {
		output := numbered(format, 30)
		if got := foldedAs(output); got != output {
			t.Errorf("%q became:\n%s", format, got)
		}
	}
}

func TestACommandStaysBeforeItsOutput(t *testing.T) {
	output := numbered("task: [release-notes] echo %d", 6) +
		"task: [lint] true\ntask: [release-notes] ./publish\nrefused\n"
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

func BenchmarkPrefixedOutput(b *testing.B) {
	for name, format := range map[string]string{
		"plain": "compiled unit %d of the module in a moment, without any warning",
		"tasks": "[web] $ compile unit %d of the module in a moment, without any warning\n" +
			"[api] $ done with a unit of this module, and without any warning",
		"services": "web-1  | served request %d of the morning in a moment, without any warning\n" +
			"api-1  | answered one more request of the morning, without any warning",
		"ci": "test\tRun tests\t2026-03-04T09:15:02.2579633Z compiled /home/runner/work/shop/shop/src/unit%d.c well",
	} {
		b.Run(name, func(b *testing.B) { benchmarkText(b, numbered(format, 5000), Options{Level: Lossless}) })
	}
}
