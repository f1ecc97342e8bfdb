package shrink

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/system/systemtest"
	"github.com/rtk/rtk/rewrite"
)

func TestAPanicIsRecordedWithItsCompressor(t *testing.T) {
	throwawayHome(t)
	job := reportJob(Window{})
	job.Commands = rewrite.Printers("git diff")
	o := Begin(job)
	// The compressor asks to save the original before it cuts a lock file.
	opts := compress.Options{Sources: Sources(job.Commands), Save: func() (string, bool) { panic("broken") }}
	diff := "diff --git a/go.sum b/go.sum\n--- a/go.sum\n+++ b/go.sum\n@@ -0,0 +1,200 @@\n" +
		strings.Repeat("+example.com/module v1.0.0 h1:abcdef=\n", 200)
	var shown strings.Builder
	stream := compress.NewStream(&shown, opts)
	o.streams = append(o.streams, stream)
	_, _ = io.WriteString(stream, diff)
	_ = stream.Close()
	e, _ := o.End(false)
	if e.Reason != Fault || e.Compressor != "diff" || shown.String() != diff {
		t.Errorf("recorded %q for %q, and showed %d of %d bytes", e.Reason, e.Compressor, shown.Len(), len(diff))
	}
}

func TestAnOutputThatCannotBeSavedSaysSo(t *testing.T) {
	throwawayHome(t)
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("RTK_DATA_DIR", file)
	systemtest.SetTemp(t, file)
	if _, e, _ := Text(reportJob(Window{Limit: 2_000}), strings.NewReader(report())); e.Reason != CannotSave {
		t.Errorf("recorded %q", e.Reason)
	}
}

func TestAnOutputThatCannotBeReadSaysSo(t *testing.T) {
	throwawayHome(t)
	if _, e, _ := Text(reportJob(Window{}), iotest.ErrReader(io.ErrUnexpectedEOF)); e.Reason != NoText {
		t.Errorf("recorded %q", e.Reason)
	}
}
