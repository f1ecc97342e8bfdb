package codex

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/transcript"
)

func (agent) History() history.Log {
	dir, binary := filepath.Join(userDir(), "sessions"), host.InstalledBinary("codex")
	files := sessionFiles(dir, filepath.Join(userDir(), "archived_sessions"))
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

// sessionFiles has one file for each session. While Codex compresses or restores one, there are two.
func sessionFiles(dirs ...string) []history.File {
	return slices.DeleteFunc(history.FindIn(dirs, ".jsonl", ".jsonl"+history.Compressed), func(f history.File) bool {
		plain, compressed := strings.CutSuffix(f.Path, history.Compressed)
		return compressed && host.Exists(plain)
	})
}

// advice has nothing for subagents, which are sent their parent's tools.
func advice() history.Advice {
	set := func(lines ...string) string {
		return fmt.Sprintf("Set `%s` at the top of %s, or merge it into the table if the file has one.",
			strings.Join(lines, "` and `"), filepath.Join(userDir(), "config.toml"))
	}
	return history.Advice{
		Tools: func(names []string) string {
			var lines []string
			for _, name := range names {
				lines = append(lines, switches[name].key+" = false")
			}
			return set(lines...)
		},
		Needed:      func(name string) bool { return switches[name].key == "" },
		NeededSkill: func(name string) bool { return name == transcript.SkillsGuide },
		Skills: func(names []string) string {
			var entries []string
			for _, name := range names {
				// A JSON string is a TOML string.
				entries = append(entries, "{name = "+host.JSON(name)+", enabled = false}")
			}
			return set("skills.config = [" + strings.Join(entries, ", ") + "]")
		},
		Memory: func(string) string {
			return fmt.Sprintf("Shorten the project's AGENTS.md files, or %s. Codex sends them as one.",
				filepath.Join(userDir(), "AGENTS.md"))
		},
		Compact: func(tokens int64) string { return set(fmt.Sprint("model_auto_compact_token_limit = ", tokens)) },
	}
}
