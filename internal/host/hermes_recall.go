package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/recall"
)

// hermesRecall is the tool rtk_recall, for a backend whose shell has no rtk.
func hermesRecall(args gjson.Result) string {
	id := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(args.Get("id").String()), "rtk recall "), "]")
	text, more, err := hermesFetch(id, args)
	switch {
	case err != nil:
		return `{"success":false,"error":` + jsonString(err.Error()) + `}`
	case more:
		hint := fmt.Sprintf("Only the first %d lines fit. Ask for others with from, lines or pattern.", strings.Count(text, "\n"))
		return `{"success":true,"output":` + jsonString(text) + `,"truncated":` + jsonString(hint) + `}`
	}
	return `{"success":true,"output":` + jsonString(text) + `}`
}

func hermesFetch(id string, args gjson.Result) (text string, more bool, err error) {
	if id == "" {
		return "", false, errors.New("give the id at the end of a notice")
	}
	// Past its limit Hermes would move the result to a file. Escapes take some room.
	out := cappedText{room: hermesResultLimit * 2 / 3}
	err = recall.Fetch(&out, id, recall.Selection{From: int(args.Get("from").Int()), Grep: args.Get("pattern").Str, Lines: int(args.Get("lines").Int())})
	if errors.Is(err, errFull) {
		return out.String(), true, nil
	}
	return out.String(), false, err
}

var errFull = errors.New("full")

// A cappedText takes text until it has no room.
type cappedText struct {
	text strings.Builder
	room int
}

func (c *cappedText) String() string { return c.text.String() }

func (c *cappedText) Write(p []byte) (int, error) {
	n, _ := c.text.Write(p[:min(len(p), c.room-c.text.Len())])
	if n < len(p) {
		return n, errFull
	}
	return n, nil
}
