package codex

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/transcript"
)

var _ host.Trimmer = agent{}

const (
	skillsKey = "skills.config"
	wholeFile = "." // in an entry's Made
)

// switches has the setting that turns off a namespace of tools, and what those let the agent do. All others stay.
var switches = map[string]struct{ key, lets string }{
	"collaboration": {"agents.enabled", "start subagents"},
	"clock":         {"features.sleep_tool", "pause with its own sleep tool"},
}

func readSettings() (path string, content []byte, doc *edit.TOML, err error) {
	path = host.Below(userDir(), "config.toml")
	if path == "" {
		return "", nil, nil, host.ErrNoHome
	}
	content, err = edit.Read(path)
	if err != nil {
		return "", nil, nil, err
	}
	doc, err = edit.ParseTOML(content)
	if err != nil {
		return "", nil, nil, &host.FileError{File: path, Err: err}
	}
	return path, content, doc, nil
}

func (agent) Offers(_ host.Setup, usage host.Usage) ([]host.Offer, error) {
	_, _, doc, err := readSettings()
	if err != nil {
		return nil, err
	}
	var tools, skills []host.Offer
	var guide int64
	skillStays := slices.ContainsFunc(usage.Others, func(g host.Group) bool { return g.Kind == host.Skills })
	for _, group := range usage.Unused {
		off, hasSwitch := switches[group.Name]
		switch {
		case group.Kind == host.Tools && hasSwitch && !isOff(doc.Get(edit.Path(off.key)...)):
			tools = append(tools, host.Offer{Group: group, Loses: "The agent can no longer " + off.lets + "."})
		case group.Kind == host.Tools:
		case group.Name == transcript.SkillsGuide:
			guide = group.Tokens
		case skillRule(doc, group.Name) != nil: // on or off, it is the user's choice
			skillStays = skillStays || !isOff(skillRule(doc, group.Name)["enabled"])
		default:
			const loses = "The agent can no longer use these skills, even if you name one."
			skills = append(skills, host.Offer{Group: group, Loses: loses})
		}
	}
	if !skillStays { // the guide goes too, so each skill is given its share
		for i := range skills {
			skills[i].Tokens += guide / int64(len(skills))
		}
	}
	return append(tools, skills...), nil
}

// isOff tells false from a setting that is absent.
func isOff(value any) bool {
	on, isSet := value.(bool)
	return isSet && !on
}

func skillRules(doc *edit.TOML) (rules []map[string]any) {
	elements, _ := doc.Get(edit.Path(skillsKey)...).([]any)
	for _, element := range elements {
		rule, _ := element.(map[string]any)
		rules = append(rules, rule)
	}
	return rules
}

// skillRule returns the last rule that selects a skill by its name or by its file, or nil.
func skillRule(doc *edit.TOML, name string) map[string]any {
	for _, rule := range slices.Backward(skillRules(doc)) {
		file, _ := rule["path"].(string)
		if rule["name"] == name || filepath.Base(filepath.Dir(file)) == name {
			return rule
		}
	}
	return nil
}

func (agent) SetAside(_ host.Setup, offers []host.Offer) (trim host.Trim, err error) {
	path, before, doc, err := readSettings()
	if err != nil {
		return host.Trim{}, err
	}
	for _, offer := range offers {
		entry, err := add(doc, offer.Group)
		if err != nil {
			return host.Trim{}, &host.FileError{File: path, Err: err}
		}
		entry.File = path
		trim.Added = append(trim.Added, entry)
	}
	if before == nil {
		trim.Added[0].Made = append(trim.Added[0].Made, wholeFile)
	}
	trim.Change(edit.Change{Path: path, Before: before, After: doc.Bytes()})
	trim.Next = append(trim.Next, "Restart Codex.")
	return trim, nil
}

// add writes the setting for one group.
func add(doc *edit.TOML, group host.Group) (host.Entry, error) {
	absent := func(keys ...string) []string {
		return slices.DeleteFunc(keys, func(key string) bool { return doc.Get(edit.Path(key)...) != nil })
	}
	if group.Kind == host.Skills {
		entry := host.Entry{Key: skillsKey, Name: group.Name, Made: absent(skillsKey, "skills")}
		return entry, doc.Append(map[string]any{"name": group.Name, "enabled": false}, edit.Path(skillsKey)...)
	}
	key := switches[group.Name].key
	table, _, _ := strings.Cut(key, ".")
	entry := host.Entry{Key: key, Name: group.Name, Made: absent(table)}
	if doc.Get(edit.Path(key)...) != nil {
		entry.Previous = "true"
	}
	return entry, doc.Set(false, edit.Path(key)...)
}

func (agent) TakeOut(content []byte, added []host.Entry) ([]byte, error) {
	doc, err := edit.ParseTOML(content)
	if err != nil {
		return nil, err
	}
	for _, entry := range slices.Backward(added) {
		if err := takeOut(doc, entry); err != nil {
			return nil, err
		}
		if err := prune(doc, entry.Made); err != nil {
			return nil, err
		}
	}
	madeFile := slices.ContainsFunc(added, func(e host.Entry) bool { return slices.Contains(e.Made, wholeFile) })
	if madeFile && len(bytes.TrimSpace(doc.Bytes())) == 0 {
		return nil, nil
	}
	return append([]byte{}, doc.Bytes()...), nil // not nil, also if it is empty
}

func takeOut(doc *edit.TOML, entry host.Entry) error {
	path := edit.Path(entry.Key)
	switch {
	case entry.Key == skillsKey:
		for i, rule := range slices.Backward(skillRules(doc)) {
			if rule["name"] == entry.Name && isOff(rule["enabled"]) {
				return doc.Remove(append(path, i)...)
			}
		}
		return nil
	case !isOff(doc.Get(path...)):
		return nil
	case entry.Previous != "":
		return doc.Set(true, path...)
	}
	return doc.Remove(path...)
}

// prune removes those of the tables and arrays that are empty.
func prune(doc *edit.TOML, keys []string) error {
	for _, key := range keys {
		value := doc.Get(edit.Path(key)...)
		table, isTable := value.(map[string]any)
		array, isArray := value.([]any)
		if (isTable || isArray) && len(table)+len(array) == 0 {
			if err := doc.Remove(edit.Path(key)...); err != nil {
				return err
			}
		}
	}
	return nil
}
