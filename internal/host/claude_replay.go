package host

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

func (claude) Replay(c history.Call) Replay {
	r := replayAfter(c, claudeLimit)
	r.Job.Shows = claudeShows
	_, _, pipes := config.Current().Rewrite("").Job(c.Command)
	if c.Failed && !pipes {
		r.Job.Commands = nil // no hook can replace a failure
		return r
	}
	if pipes {
		r.Job.Event.Route, r.Job.Limit = meter.Pipe, claudeCut
		printed := c.Output
		if c.Failed {
			_, printed, _ = strings.Cut(printed, "\n") // "Exit code N"
		}
		r.Output = strings.NewReader(printed + "\n") // Claude Code trims what it shows
	}
	switch {
	case c.Failed && len(c.Output) >= claudeFailure && strings.Contains(c.Output, " characters truncated] ..."):
		r.Output = nil
	case strings.HasPrefix(c.Output, "<persisted-output>"):
		r.Job.Limit, r.Output = claudeCut, claudePersisted(c.Output)
	}
	return r
}

// claudePersisted opens the file behind a preview, or returns nil. A command can
// print a preview's words, so only Claude Code's own folder is trusted.
func claudePersisted(preview string) io.Reader {
	_, rest, _ := strings.Cut(preview, " saved to: ")
	path, _, _ := strings.Cut(rest, "\n")
	if inside, err := filepath.Rel(claudeDir(), path); err != nil || !filepath.IsLocal(inside) {
		return nil
	}
	file, err := openRegular(path)
	if err != nil {
		return nil
	}
	return file
}
