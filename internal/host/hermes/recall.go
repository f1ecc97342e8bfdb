package hermes

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/recall"
)

// recallSchema is the plugin's tool, as the plugin reports it to the meter.
const recallSchema = `{"type":"function","function":{"name":"rtk_recall",` +
	"\"description\":\"Get output cut behind `rtk recall ID`.\"," +
	`"parameters":{"type":"object","properties":{"id":{"type":"string"},"pattern":{"type":"string"},` +
	`"from":{"type":"integer"},"lines":{"type":"integer"}},"required":["id"]}}}`

// recallTool is the tool rtk_recall, for a backend whose shell has no rtk.
func recallTool(args gjson.Result) string {
	id := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(args.Get("id").String()), "rtk recall "), "]")
	text, more, err := fetch(id, args)
	switch {
	case err != nil:
		return `{"success":false,"error":` + host.JSON(err.Error()) + `}`
	case more:
		hint := fmt.Sprintf("Only the first %d lines fit. Ask for others with from, lines or pattern.",
			strings.Count(text, "\n"))
		return `{"success":true,"output":` + host.JSON(text) + `,"truncated":` + host.JSON(hint) + `}`
	}
	return `{"success":true,"output":` + host.JSON(text) + `}`
}

func fetch(id string, args gjson.Result) (text string, more bool, err error) {
	if id == "" {
		return "", false, errors.New("give the id at the end of a notice")
	}
	// Past its limit Hermes would move the result to a file. Escapes take some room.
	out := cappedText{room: resultLimit * 2 / 3}
	from, lines := int(args.Get("from").Int()), int(args.Get("lines").Int())
	err = recall.Fetch(&out, id, recall.Selection{From: from, Lines: lines, Grep: args.Get("pattern").Str})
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
