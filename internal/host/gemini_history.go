package host

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/history"
	geminilog "github.com/rtk/rtk/internal/host/gemini/transcript"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

func (gemini) History() history.Log {
	dir := filepath.Join(geminiDir(), "tmp")
	files := slices.DeleteFunc(history.Find(dir, ".jsonl"), func(f history.File) bool { return !strings.Contains(f.Path[len(dir):], "/chats/") })
	return history.Log{
		Where: dir, Files: files, Calls: geminilog.Calls, Conversations: geminilog.Conversations,
		Advice: history.Advice{Tools: func(names []string) string {
			list, _ := json.Marshal(names) // strings always encode
			return fmt.Sprintf("Add `\"tools\": {\"exclude\": %s}` to %s.", list, geminiFile(geminiDir(), "").path)
		}},
	}
}

func (gemini) Replay(c history.Call) Replay {
	caller := geminiCaller(c.Dir)
	r := Replay{Job: shrink.Job{Shows: caller.Shows, Event: meter.Event{Route: meter.Wrap, Limit: caller.Limit}}}
	if outweighsNotice(rewrite.Wrap(c.Command, config.Current().Rewrite("")).Wrapped) {
		r.Job.Commands, r.Notice = wrappedPrinters(c.Command), geminilog.Notice
	}
	if r.Output = strings.NewReader(c.Output + "\n"); r.Job.Commands != nil && strings.HasPrefix(c.Output, geminilog.TooLarge) {
		r.Output = geminiPersisted(c.Output)
	}
	return r
}

// geminiPersisted returns the output behind a cut one, or nil. A command can
// print the same words, so only Gemini's own folder is trusted.
func geminiPersisted(cut string) io.Reader {
	const most = 16 << 20
	first, _, _ := strings.Cut(cut, "\n")
	_, path, _ := strings.Cut(first, "For full output see: ")
	if inside, err := filepath.Rel(geminiDir(), path); err != nil || !filepath.IsLocal(inside) {
		return nil
	}
	file, err := openRegular(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	whole, err := io.ReadAll(io.LimitReader(file, most))
	if err != nil || len(whole) == most {
		return nil
	}
	printed, _ := geminilog.Unwrap(string(whole))
	return strings.NewReader(printed + "\n")
}
