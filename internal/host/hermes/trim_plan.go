package hermes

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hermes/transcript"
)

// The lists that set a group aside: in config.yaml, and in the plugin's file of what to defer.
var (
	disabledKeys = map[host.GroupKind][]string{
		host.Tools: {"agent", "disabled_toolsets"}, host.Skills: {"skills", "disabled"},
	}
	deferredKeys = map[host.GroupKind]string{host.Tools: "toolsets", host.Skills: "skills"}
)

// loaderTokens is about the size of the schema of rtk_tools, without its line for each toolset.
const loaderTokens = 110

func isDisabled(config *edit.YAML, g host.Group) bool {
	path := disabledKeys[g.Kind]
	return config.Lists(g.Name, path...) || config.Get(path...) == any(g.Name)
}

func (p profile) planDisabling(offers []host.Offer) (trim host.Trim, err error) {
	before, config, err := p.config()
	if err != nil {
		return trim, err
	}
	var skills []string
	for _, o := range slices.Backward(offers) { // each goes first in its list
		path := disabledKeys[o.Kind]
		entry := host.Entry{File: p.configPath(), Key: strings.Join(path, "."), Name: o.Name}
		for depth := len(path); depth > 0 && config.Get(path[:depth]...) == nil; depth-- {
			entry.Made = append(entry.Made, strings.Join(path[:depth], "."))
		}
		if err := config.Add(o.Name, path...); err != nil {
			return trim, fmt.Errorf("%s: %w", p.configPath(), err)
		}
		trim.Added = append(trim.Added, entry)
		if o.Kind == host.Skills {
			skills = append(skills, o.Name)
		}
	}
	trim.Change(edit.Change{Path: p.configPath(), Before: before, After: config.Bytes()})
	trim.Overhead = -transcript.EmptiedHeadings(p.path("state.db"), skills)
	trim.Notef("These are disabled in Hermes' own settings, which works in every version. %s", p.whyNotDefer(config))
	own, _ := config.Get("skills", "platform_disabled").(map[string]any)
	if len(own) > 0 && len(skills) > 0 {
		trim.Notef("Before 0.19, skills may stay on where skills.platform_disabled has a list of its own: %s.",
			strings.Join(slices.Sorted(maps.Keys(own)), ", "))
	}
	return trim, nil
}

// deferredLists returns the bytes of the file of what to defer, which are nil if it is absent, and its lists.
func (p profile) deferredLists() ([]byte, map[string][]string, error) {
	data, err := edit.Read(p.deferredPath())
	if err != nil {
		return nil, nil, err
	}
	lists, err := parseLists(data)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", p.deferredPath(), err)
	}
	return data, lists, nil
}

func parseLists(data []byte) (map[string][]string, error) {
	var read map[string][]string
	if len(data) > 0 {
		if err := json.Unmarshal(data, &read); err != nil {
			return nil, fmt.Errorf("it must be a JSON object that holds lists of names: %w", err)
		}
	}
	lists := map[string][]string{}
	maps.Copy(lists, read)
	return lists, nil
}

// formatLists returns nil where there is no list.
func formatLists(lists map[string][]string) []byte {
	if len(lists) == 0 {
		return nil
	}
	data, _ := json.MarshalIndent(lists, "", "  ") // strings always encode
	return append(data, '\n')
}

func (p profile) planDeferring(binary string, offers []host.Offer) (trim host.Trim, err error) {
	before, lists, err := p.deferredLists()
	if err != nil {
		return trim, err
	}
	trim.Notef("Hermes' database is from 0.19 or later, so nothing is disabled: " +
		"the agent loads what it needs with the tool rtk_tools.")
	files := pluginFiles(binary)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := trim.Write(edit.Change{Path: p.pluginPath(name), After: files[name]}); err != nil {
			return trim, err
		}
	}
	if len(trim.Changes) > 0 {
		trim.Notef("rtk's plugin is updated for this, and stays updated after --undo.")
	}
	if len(lists) == 0 {
		trim.Overhead = loaderTokens
	}
	for _, o := range offers {
		key := deferredKeys[o.Kind]
		lists[key] = append(lists[key], o.Name)
		trim.Added = append(trim.Added, host.Entry{File: p.deferredPath(), Key: key, Name: o.Name})
	}
	trim.Change(edit.Change{Path: p.deferredPath(), Before: before, After: formatLists(lists)})
	return trim, nil
}

func withoutDeferred(content []byte, added []host.Entry) ([]byte, error) {
	lists, err := parseLists(content)
	if err != nil {
		return nil, err
	}
	for _, e := range added {
		lists[e.Key] = slices.DeleteFunc(lists[e.Key], func(name string) bool { return name == e.Name })
		if len(lists[e.Key]) == 0 {
			delete(lists, e.Key)
		}
	}
	return formatLists(lists), nil
}
