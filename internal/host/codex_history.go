package host

import (
	"path/filepath"

	"github.com/rtk/rtk/internal/history"
	codexlog "github.com/rtk/rtk/internal/host/codex/transcript"
)

func (codex) History() history.Log {
	dir, binary := filepath.Join(codexDir(), "sessions"), Binary()
	files := history.Find(dir, ".jsonl")
	return history.Log{
		Where: dir, Files: files, Advice: codexAdvice(),
		Calls: func(f history.File, visit func(history.Call)) (int, error) {
			return codexlog.Calls(f, binary, visit)
		},
		Conversations: func(f history.File, visit func(history.Event)) (int, error) {
			return codexlog.Conversations(f, files, visit)
		},
	}
}
