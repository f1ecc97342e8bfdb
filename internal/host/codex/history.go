package codex

import (
	"path/filepath"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/transcript"
)

func (agent) History() history.Log {
	dir, binary := filepath.Join(userDir(), "sessions"), host.Binary()
	files := history.Find(dir, ".jsonl")
	return history.Log{
		Where: dir, Files: files, Advice: advice(),
		Calls: func(f history.File, visit func(history.Call)) (int, error) {
			return transcript.Calls(f, binary, visit)
		},
		Conversations: func(f history.File, visit func(history.Event)) (int, error) {
			return transcript.Conversations(f, files, visit)
		},
	}
}
