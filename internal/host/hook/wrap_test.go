package hook

import (
	"os"
	"testing"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/rewrite"
)

func TestNoRewriteEscapesReview(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "RTK_DATA_DIR", "TMPDIR"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("RTK_DISABLED", "")
	unreadable := func(*Rewrite) error { return os.ErrPermission }
	for line, want := range map[string]decide.Reason{
		"git status": decide.RulesUnreadable, "rtk ls | sort": decide.RulesUnreadable, "./deploy": decide.NotInTable,
	} {
		// Once quoted, this path is not found in the line.
		r := Call{Line: line}.Wrap(rewrite.Options{Binary: "/it's/tool"}, unreadable)
		if r.Changed() || r.Reason != want {
			t.Errorf("%s became %s, with the reason %q", line, r.Line, r.Reason)
		}
	}
}
