package claude

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
)

var _ host.Trimmer = agent{}

const (
	denyKey      = "permissions.deny"
	overridesKey = "skillOverrides"
	userOnly     = "user-invocable-only"
	wholeFile    = "." // in an entry's Made
)

// A spareTool is one that the agent can work without.
type spareTool struct {
	lets     string   // what it lets the agent do
	neededBy []string // the tools and skills that fail without it
}

// spareTools names what may go, and not what must stay, so that a tool of a later version stays.
// ToolSearch is not here: without it, every deferred schema is sent in full.
var spareTools = map[string]spareTool{
	"Agent": {
		"start subagents, also for /code-review and /simplify", []string{"Workflow", "code-review", "simplify"},
	},
	"ListAgents":     {"list its subagents and your other sessions", []string{"SendMessage"}},
	"SendMessage":    {"write to its subagents and your other sessions", []string{"Agent"}},
	"Workflow":       {"run workflows of many subagents", []string{workflowSkill}},
	"ReportFindings": {"show a code review's findings as a list", []string{"code-review"}},
	"ScheduleWakeup": {"choose when /loop runs again", []string{"loop"}},
	"CronCreate":     {"schedule a prompt for later", []string{"loop"}},
	"EnterWorktree":  {"move its session into a git worktree", nil},
	"TodoWrite":      {"keep a to-do list", nil},
	"WebFetch":       {"fetch web pages with its own tool", nil},
	"WebSearch":      {"search the web", nil},
}

// spare describes a built-in tool or an MCP server, unless it must stay.
func spare(name string) (spareTool, bool) {
	if server, ok := strings.CutPrefix(name, "mcp__"); ok {
		return spareTool{lets: "use the tools of the MCP server " + server}, true
	}
	tool, ok := spareTools[name]
	return tool, ok
}

// workflowSkill stays: without it, its whole text is sent in the Workflow tool's schema.
const workflowSkill = "workflow-authoring"

func (agent) Offers(s host.Setup, usage host.Usage) (offers []host.Offer, err error) {
	_, doc, err := target(s).Read()
	if err != nil {
		return nil, err
	}
	for _, group := range usage.Unused {
		loses := toolLoss(doc, group.Name, usage.Others)
		if group.Kind == host.Skills {
			loses = skillLoss(doc, group.Name)
		}
		if loses != "" {
			offers = append(offers, host.Offer{Group: group, Loses: loses})
		}
	}
	return offers, nil
}

// toolLoss says what denying a tool costs, or "" if it is not to be denied.
func toolLoss(doc *edit.JSON, name string, staying []host.Group) string {
	tool, ok := spare(name)
	needed := slices.ContainsFunc(staying, func(g host.Group) bool { return slices.Contains(tool.neededBy, g.Name) })
	if !ok || needed || denyIndex(doc, name) >= 0 {
		return ""
	}
	return "The agent can no longer " + tool.lets + "."
}

// skillLoss is toolLoss for a skill. Any override that is there already is the user's choice.
func skillLoss(doc *edit.JSON, name string) string {
	ofPlugin := strings.Contains(name, ":") // Claude Code ignores an override for these
	if ofPlugin || name == workflowSkill || doc.Has(overridesKey, name) {
		return ""
	}
	return "The agent can no longer choose these skills. You can still type /NAME."
}

func setting(doc *edit.JSON, key string) gjson.Result { return gjson.GetBytes(doc.Standard(), key) }

func denyIndex(doc *edit.JSON, name string) int {
	denied := history.Elements(setting(doc, denyKey))
	return slices.IndexFunc(denied, func(rule gjson.Result) bool { return rule.Str == name })
}

func (agent) SetAside(s host.Setup, offers []host.Offer) (trim host.Trim, err error) {
	file := target(s)
	before, doc, err := file.Read()
	if err != nil {
		return host.Trim{}, err
	}
	for _, offer := range offers {
		entry, err := add(doc, offer.Group)
		if err != nil {
			return host.Trim{}, &host.FileError{File: file.Path, Err: err}
		}
		entry.File = file.Path
		trim.Added = append(trim.Added, entry)
	}
	if before == nil {
		trim.Added[0].Made = append(trim.Added[0].Made, wholeFile)
	}
	trim.Change(edit.Change{Path: file.Path, Before: before, After: doc.Bytes()})
	trim.Next = append(trim.Next, "Restart Claude Code.")
	return trim, nil
}

// add writes the setting for one group. A tool that is denied by its bare name is not sent.
func add(doc *edit.JSON, group host.Group) (host.Entry, error) {
	absent := func(keys ...string) []string {
		return slices.DeleteFunc(keys, func(key string) bool { return setting(doc, key).Exists() })
	}
	if group.Kind == host.Skills {
		entry := host.Entry{Key: overridesKey, Name: group.Name, Value: userOnly, Made: absent(overridesKey)}
		return entry, doc.Set(userOnly, overridesKey, group.Name)
	}
	entry := host.Entry{Key: denyKey, Name: group.Name, Made: absent(denyKey, "permissions")}
	return entry, doc.Append(group.Name, edit.Path(denyKey)...)
}

func (agent) TakeOut(content []byte, added []host.Entry) ([]byte, error) {
	doc, err := edit.ParseJSON(content, false)
	if err != nil {
		return nil, err
	}
	for _, entry := range slices.Backward(added) {
		if err := takeOut(doc, entry); err != nil {
			return nil, err
		}
	}
	madeFile := slices.ContainsFunc(added, func(e host.Entry) bool { return slices.Contains(e.Made, wholeFile) })
	if madeFile && string(doc.Standard()) == "{}" {
		return nil, nil
	}
	return doc.Bytes(), nil
}

func takeOut(doc *edit.JSON, entry host.Entry) (err error) {
	switch i := denyIndex(doc, entry.Name); {
	case entry.Key == denyKey && i >= 0:
		err = doc.Remove(append(edit.Path(denyKey), i)...)
	case entry.Key == overridesKey && setting(doc, overridesKey).Map()[entry.Name].Str == entry.Value:
		err = doc.Remove(overridesKey, entry.Name)
	}
	for _, key := range entry.Made {
		value := setting(doc, key).Raw
		if err == nil && (value == "[]" || value == "{}") {
			err = doc.Remove(edit.Path(key)...)
		}
	}
	return err
}
