// Package transcript reads the files in which Codex records its sessions.
package transcript

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
)

// A Turn is what a hook's input leaves out about the call at hand. Codex has
// written it to the session's file by the time that it calls the hook.
type Turn struct {
	Model     string
	Dir       string // the session's folder
	Approval  string // the approval policy, if it is one of the named ones
	ReadOnly  bool   // the sandbox lets a command write nowhere that rtk stores things
	Confined  bool   // the sandbox lets it write only in the project and the temporary folders
	Escalated bool   // the model asks for more than the sandbox gives
	MaxTokens int    // the model's own limit on the output, or 0
}

// A session's file is read backwards, a piece at a time, until the turn's
// settings are found. A turn that is longer than maxTurn has none.
const (
	pieceSize = 64 << 10
	maxTurn   = 4 << 20
)

// Locate returns a thread's file under Codex's home, or "". The ID starts with
// the time at which the thread began, which spares a search through every day.
func Locate(home, thread string) string {
	digits := strings.Replace(thread, "-", "", 1)
	ms, err := strconv.ParseInt(digits[:min(12, len(digits))], 16, 64)
	if err != nil {
		return ""
	}
	for _, days := range [...]int{0, -1, 1} { // the folders go by local time
		dir := filepath.Join(home, "sessions", time.UnixMilli(ms).UTC().AddDate(0, 0, days).Format("2006/01/02"))
		entries, _ := os.ReadDir(dir) // most days have no folder
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), thread+".jsonl") {
				return filepath.Join(dir, entry.Name())
			}
		}
	}
	return ""
}

// Current reads the call with the given ID, or else the latest script, whose
// calls have no rows of their own. What cannot be read stays zero.
func Current(file, callID string) (turn Turn) {
	f, err := host.OpenRegular(file)
	if err != nil {
		return turn
	}
	defer f.Close()
	size, _ := f.Seek(0, io.SeekEnd)
	var request string
	buffer := make([]byte, pieceSize)
	for end := size; end > 0 && size-end < maxTurn && len(buffer) <= maxTurn; {
		start := max(0, end-int64(len(buffer)))
		piece := buffer[:end-start]
		if _, err := f.ReadAt(piece, start); err != nil {
			break
		}
		// Only the first row of a piece can be torn, so the next piece ends with it.
		end = start
		if start > 0 {
			torn, rest, _ := bytes.Cut(piece, []byte("\n"))
			end, piece = start+int64(len(torn)), rest
			if len(torn) == len(buffer) {
				buffer = make([]byte, 4*len(buffer))
			}
		}
		if request == "" {
			request = lastRequest(piece, callID)
		}
		if context := lastRow(piece, `:"turn_context"`); context != nil {
			turn = settings(context)
			break
		}
	}
	turn.Escalated = strings.Contains(request, "require_escalated") ||
		strings.Contains(request, "with_additional_permissions")
	turn.MaxTokens = maxTokens(request)
	return turn
}

// lastRow returns the last row that holds key. Quotes in a row's texts are
// escaped, so a key cannot be mistaken for one of them.
func lastRow(rows []byte, key string) []byte {
	// bytes.Index is many times faster than bytes.LastIndex.
	at := -1
	for {
		i := bytes.Index(rows[at+1:], []byte(key))
		if i < 0 {
			break
		}
		at += 1 + i
	}
	if at < 0 {
		return nil
	}
	row, _, _ := bytes.Cut(rows[bytes.LastIndexByte(rows[:at], '\n')+1:], []byte("\n"))
	return row
}

func lastRequest(rows []byte, callID string) string {
	row := lastRow(rows, `"call_id":`+strconv.Quote(callID))
	if row == nil && strings.HasPrefix(callID, scriptCallPrefix) {
		row = lastRow(rows, `"name":"exec",`)
	}
	return gjson.GetBytes(row, "payload.arguments").Str + gjson.GetBytes(row, "payload.input").Str
}

// scriptCallPrefix starts the ID of a call that a script makes in code mode.
const scriptCallPrefix = "exec-"

func settings(row []byte) Turn {
	payload := gjson.GetBytes(row, "payload")
	sandbox := payload.Get("sandbox_policy")
	tempIsShut := sandbox.Get("exclude_tmpdir_env_var").Bool()
	if os.Getenv("TMPDIR") == "" {
		tempIsShut = sandbox.Get("exclude_slash_tmp").Bool()
	}
	return Turn{
		Model: payload.Get("model").Str, Dir: payload.Get("cwd").Str, Approval: payload.Get("approval_policy").Str,
		ReadOnly: sandbox.Get("type").Str == "read-only" || tempIsShut,
		Confined: sandbox.Get("type").Str == "workspace-write",
	}
}

// maxTokens reads max_output_tokens from JSON or JavaScript. Of a script with
// several calls it takes the largest, and none unless each call has one.
func maxTokens(request string) (most int) {
	parts := strings.Split(request, "max_output_tokens")[1:]
	if len(parts) < strings.Count(request, "exec_command(") {
		return 0
	}
	for _, part := range parts {
		part = strings.TrimLeft(part, `"': `)
		n, err := strconv.Atoi(part[:len(part)-len(strings.TrimLeft(part, "0123456789"))])
		if err != nil {
			return 0
		}
		most = max(most, n)
	}
	return most
}
