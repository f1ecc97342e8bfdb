package transcript

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/sqlite"
)

// calls reports the arguments of a message's calls, and the tools and skills that they use.
func (n *narrator) calls(t *thread, m messageMark, row sqlite.Row) {
	calls := row.Text("tool_calls")
	if calls != "" && !gjson.Valid(calls) {
		n.skipped++
		return
	}
	for _, call := range history.Elements(gjson.Parse(calls)) {
		name, args := nameAndArguments(call)
		n.piece(t, history.Model, resentOf(args))
		if !m.reply && !t.copied { // in a new session, the original may be lost
			continue
		}
		n.use(t, history.Tool, name)
		switch name {
		case "skill_view":
			if skill := gjson.Get(args, "name").Str; skill != "" {
				n.use(t, history.Skill, path.Base(skill)) // it may follow its category
			}
		case "execute_code": // a script's own calls leave no row
			for _, tool := range []string{"web_search", "web_extract"} {
				if strings.Contains(args, tool) {
					n.use(t, history.Tool, tool)
				}
			}
		}
	}
}

// invokedSkill returns the skill that a slash command put into a message, or "".
func invokedSkill(message string) string {
	rest, ok := strings.CutPrefix(message, `[IMPORTANT: The user has invoked the "`)
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(rest, `"`)
	return name
}

// resentOf returns arguments as Hermes sends them back: compact, sorted and in ASCII.
func resentOf(args string) string {
	var value any
	var ascii strings.Builder
	in := json.NewDecoder(strings.NewReader(args))
	in.UseNumber()
	if in.Decode(&value) != nil {
		return args
	}
	for _, r := range host.JSON(value) {
		if r <= unicode.MaxASCII {
			ascii.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&ascii, `\u%04x`, unit)
		}
	}
	return ascii.String()
}
