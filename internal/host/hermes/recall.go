package hermes

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/recall"
	"github.com/rtk/rtk/rewrite"
)

// recallSchema is the plugin's tool, as the plugin reports it to the meter.
const recallSchema = `{"type":"function","function":{"name":"rtk_recall",` +
	"\"description\":\"Get output cut behind `rtk recall ID`.\"," +
	`"parameters":{"type":"object","properties":{"id":{"type":"string"},"pattern":{"type":"string"},` +
	`"from":{"type":"integer"},"lines":{"type":"integer"}},"required":["id"]}}}`

// contextHint is given with the matches of a pattern, since the tool's schema has no word for context.
const contextHint = `For lines around each match, add grep's flags to the id, as in "ID -n -A 12".`

// recallTool is the tool rtk_recall, for a backend whose shell has no rtk. Its id may
// be all of a notice's command, with the flags.
func recallTool(args gjson.Result) string {
	failure := func(err error) string { return `{"success":false,"error":` + host.JSON(err.Error()) + `}` }
	id := strings.TrimPrefix(strings.TrimSpace(args.Get("id").String()), "rtk recall ")
	if strings.Count(id, "]") > strings.Count(id, "[") {
		id = strings.TrimSuffix(id, "]") // the end of the notice
	}
	r, err := parseRecall("rtk recall " + id)
	if err != nil {
		return failure(err)
	}
	r.Grep = cmp.Or(args.Get("pattern").Str, r.Grep)
	r.From, r.Lines = cmp.Or(given(args.Get("from")), r.From), cmp.Or(given(args.Get("lines")), r.Lines)
	text, truncated, err := r.fetch()
	if err != nil {
		return failure(err)
	}
	reply := `{"success":true,"output":` + host.JSON(text)
	if truncated {
		reply += `,"truncated":` + host.JSON(onlyFirst(text)+" Ask for others with from, lines or pattern.")
	} else if r.Grep != "" && cmp.Or(r.After, r.Before, r.Context) == nil {
		reply += `,"hint":` + host.JSON(contextHint)
	}
	return reply + "}"
}

// given returns nil for a number that is absent or 0, which models send for one that they do not mean.
func given(number gjson.Result) *int {
	if number.Int() == 0 {
		return nil
	}
	return new(int(number.Int()))
}

func onlyFirst(text string) string {
	return fmt.Sprintf("Only the first %d lines fit.", strings.Count(text, "\n"))
}

// recallInShell returns what a line that is one `rtk recall` would print, and its exit status.
func recallInShell(line string) (output string, status int) {
	r, err := parseRecall(line)
	if err != nil {
		return "rtk: " + err.Error(), 1
	}
	text, truncated, err := r.fetch()
	if err != nil {
		return "rtk: " + err.Error(), 1
	}
	if truncated {
		text += "\n[" + onlyFirst(text) + " Ask for others with --from, --lines or --grep.]"
	}
	return text, 0
}

// A recallRequest is the arguments of `rtk recall`.
type recallRequest struct {
	ID   string `arg:"" optional:""`
	Full bool

	recall.Flags `embed:""`
}

func parseRecall(line string) (r recallRequest, err error) {
	if !hook.IsRecall(line, "rtk") {
		return r, errors.New("give the id in a notice and its flags, with any pattern in single quotes")
	}
	commands, _ := rewrite.Commands(line) // IsRecall has parsed it
	_, err = kong.Must(&r, kong.NoDefaultHelp()).Parse(commands[0].Words[2:])
	return r, err
}

func (r recallRequest) fetch() (text string, truncated bool, err error) {
	if r.ID == "" {
		return "", false, errors.New("give the id in a notice")
	}
	sel, err := r.Selection()
	if err != nil {
		return "", false, err
	}
	// Past its limit Hermes would move the result to a file. Escapes take some room.
	out := cappedText{room: resultLimit * 2 / 3}
	out.text.WriteString(recall.Note(r.ID))
	err = recall.Fetch(&out, r.ID, sel)
	if errors.Is(err, errFull) {
		return out.text.String(), true, nil
	}
	return out.text.String(), false, err
}

var errFull = errors.New("full")

// A cappedText takes text until it has no room.
type cappedText struct {
	text strings.Builder
	room int
}

func (c *cappedText) Write(p []byte) (int, error) {
	n, _ := c.text.Write(p[:min(len(p), c.room-c.text.Len())])
	if n < len(p) {
		return n, errFull
	}
	return n, nil
}
