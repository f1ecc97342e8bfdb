package hermes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hermes/transcript"
	"github.com/rtk/rtk/internal/tokens"
)

var _ host.Trimmer = agent{}

// The versions of state.db's schema that 0.18.2 and 0.19.0 write. They tell which Hermes
// last ran in a profile, which the `hermes` on this shell's PATH need not be.
const (
	lastSchemaBeforeDeferring = 19
	firstSchemaToDefer        = 22
)

// losses complete "The agent can no longer", by toolset.
var losses = map[string]string{
	"browser":        "drive a web browser, nor use web_search, which Hermes disables with it",
	"code_execution": "call its tools from a Python script; it can still run Python in the terminal",
	"computer_use":   "control desktop apps",
	"cronjob":        "schedule, list or stop timed jobs; `hermes cron` still can",
	"delegation":     "hand tasks to subagents",
	"homeassistant":  "read or control smart home devices",
	"image_gen":      "create images",
	"messaging":      "send messages to other chats and platforms",
	"moa":            "put one question to several models",
	"todo":           "keep a task list",
	"tts":            "turn text into speech",
	"video":          "watch videos",
	"video_gen":      "create videos",
	"vision":         "look at image files",
	"web":            "search the web or read a page, except through the terminal",
	"x_search":       "search posts on X",
}

// whyNotDefer says why groups must be disabled in this profile, or is "" if they can be deferred.
// Disabling works in every version, while an older Hermes would ignore a list of what to defer.
func (p profile) whyNotDefer(config *edit.YAML) string {
	schema := transcript.SchemaVersion(p.path("state.db"))
	enabled := config.Lists(ourPlugin, "plugins", "enabled") && !config.Lists(ourPlugin, "plugins", "disabled")
	switch {
	case schema > 0 && schema <= lastSchemaBeforeDeferring:
		return "Your Hermes is older than 0.19, going by its database, and cannot load tools on demand."
	case schema < firstSchemaToDefer:
		return "rtk cannot tell from Hermes' database whether this is 0.19 or later, which can load tools on demand."
	case !enabled || p.binary() == "":
		return "To load tools on demand, Hermes needs rtk's plugin: run `rtk init --agent hermes` first."
	case isDisabled(config, host.Group{Kind: host.Tools, Name: ourPlugin}):
		return "The toolset rtk, which would load tools on demand, is in agent.disabled_toolsets."
	}
	return ""
}

func (agent) Offers(_ host.Setup, u host.Usage) (offers []host.Offer, err error) {
	home := profile(activeHome())
	_, config, err := home.config()
	if err != nil {
		return nil, err
	}
	_, deferred, err := home.deferredLists()
	if err != nil {
		return nil, err
	}
	defers := home.whyNotDefer(config) == ""
	for _, g := range u.Unused {
		isAside := isDisabled(config, g) || defers && slices.Contains(deferred[deferredKeys[g.Kind]], g.Name)
		switch {
		case isAside, g.Kind == host.Tools && home.needs(g.Name), g.Kind == host.Skills && needsSkill(g.Name):
		case defers:
			offers = append(offers, offerToDefer(g))
		case !takesAlong(g, u.Others):
			offers = append(offers, host.Offer{Group: g, Loses: lossOf(g)})
		}
	}
	return slices.DeleteFunc(offers, func(o host.Offer) bool { return o.Deferred && o.Tokens <= 0 }), nil
}

// takesAlong reports whether disabling g would disable a group that must stay.
// Hermes counts some tools of other toolsets as the browser's too.
func takesAlong(g host.Group, staying []host.Group) bool {
	return g.Kind == host.Tools && g.Name == "browser" && slices.ContainsFunc(staying, func(other host.Group) bool {
		return other.Name == "browser-cdp" || slices.Contains(other.Members, "web_search")
	})
}

func lossOf(g host.Group) string {
	if g.Kind == host.Skills {
		return "The agent can no longer see or open these skills, and their slash commands stop working."
	}
	return "The agent can no longer " + cmp.Or(losses[g.Name], "call "+strings.Join(g.Members, ", ")) + "."
}

// offerToDefer takes off the saving what a request still says of the group.
func offerToDefer(g host.Group) host.Offer {
	if g.Kind == host.Skills {
		g.Tokens -= tokens.Count("    - " + g.Name + "\n")
		const loses = "The agent sees these skills by name only, and can still open them."
		return host.Offer{Group: g, Deferred: true, Loses: loses}
	}
	var tools []offeredTool
	for _, name := range g.Members {
		tools = append(tools, offeredTool{Name: name})
	}
	g.Tokens -= tokens.Count(`\n` + g.Name + ": " + purposeOf(g.Name, tools))
	const loses = "The agent loses nothing, but needs one more request to load a toolset before it first uses it."
	return host.Offer{Group: g, Deferred: true, Loses: loses}
}

func (agent) SetAside(s host.Setup, offers []host.Offer) (trim host.Trim, err error) {
	home := profile(activeHome())
	if offers[0].Deferred { // then all are
		trim, err = home.planDeferring(s.Binary, offers)
	} else {
		trim, err = home.planDisabling(offers)
	}
	if len(allHomes()) > 1 {
		trim.Notef("Only the profile in %s changes. For another, set HERMES_HOME to its folder.", home)
	}
	trim.Next = append(trim.Next, restartStep)
	return trim, err
}

func (agent) TakeOut(content []byte, added []host.Entry) ([]byte, error) {
	isDeferral := func(e host.Entry) bool { return strings.HasSuffix(e.File, ".json") }
	if slices.ContainsFunc(added, isDeferral) {
		return withoutDeferred(content, added)
	}
	config, err := edit.ParseYAML(content)
	if err != nil {
		return nil, err
	}
	for _, e := range added {
		if err := config.Remove(e.Name, strings.Split(e.Key, ".")...); err != nil {
			return nil, fmt.Errorf("cannot take out %q: %w", e.Name, err)
		}
	}
	for _, e := range slices.Backward(added) {
		for _, key := range e.Made {
			config.DropIfEmpty(strings.Split(key, ".")...)
		}
	}
	return config.Bytes(), nil
}
