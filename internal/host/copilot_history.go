package host

import (
	"path/filepath"
	"strings"

	"github.com/rtk/rtk/internal/history"
	copilotlog "github.com/rtk/rtk/internal/host/copilot/transcript"
)

func (copilot) History() history.Log {
	dir := filepath.Join(copilotDir(), "session-state")
	return history.Log{
		Where: dir, Files: history.Find(dir, string(filepath.Separator)+"events.jsonl"),
		Calls: copilotlog.Calls, Conversations: copilotlog.Conversations,
		Advice: history.Advice{Memory: func(string) string {
			return "Shorten the project's AGENTS.md or .github/copilot-instructions.md."
		}},
	}
}

func (copilot) Replay(c history.Call) Replay {
	r := replayAfter(c, copilotLimit)
	r.Job.Shows = copilotShows
	if strings.HasSuffix(c.Output, ">") { // Copilot's note that the command is still running
		r.Job.Commands = nil
	}
	if path, previewed := copilotlog.Saved(c.Output); previewed {
		r.Job.Limit, r.Output = copilotCut, nil
		if whole, err := openRegular(path); err == nil { // it is deleted when the session ends
			r.Output = whole
		}
	}
	return r
}
