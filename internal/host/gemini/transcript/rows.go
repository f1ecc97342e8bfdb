package transcript

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

// maxOlderChat is the size of the largest .json chat that is read, since it is held whole.
const maxOlderChat = 64 << 20

func isOlder(f history.File) bool { return strings.HasSuffix(f.Path, ".json") }

// rows is [history.Rows], but also takes an older chat: one object, which is the header and holds the messages.
func rows(f history.File, words []string, visit func(row gjson.Result)) (skipped int, err error) {
	if !isOlder(f) {
		return history.Rows(f, words, visit)
	}
	data, err := host.ReadFile(f.Path, maxOlderChat)
	if err != nil {
		return 0, err
	}
	if !gjson.ValidBytes(data) {
		return 0, errors.New("not valid JSON")
	}
	header, _ := sjson.DeleteBytes(data, "messages") // the path is valid
	visit(gjson.ParseBytes(header))
	for _, message := range history.Elements(gjson.GetBytes(data, "messages")) {
		visit(message)
	}
	return 0, nil
}
