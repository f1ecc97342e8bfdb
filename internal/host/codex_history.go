package host

import (
	"path/filepath"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host/codexlog"
)

func (codex) History() history.Log {
	dir, binary := filepath.Join(codexDir(), "sessions"), Binary()
	return history.Log{Where: dir, Files: history.Find(dir, ".jsonl"), Calls: func(f history.File, visit func(history.Call)) (int, error) {
		return codexlog.Calls(f, binary, visit)
	}}
}
