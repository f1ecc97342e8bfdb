// Package tsplugin is what the agents that load a TypeScript plugin share.
package tsplugin

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/state"
)

//go:embed *.ts
var sources embed.FS

// FileName is the name of rtk's plugin, and of upstream's.
const FileName = "rtk.ts"

const (
	clientImport = "import { ask } from \"./client\"\n"
	binaryLine   = "\nconst BINARY = "
)

// A Plugin is one TypeScript file that an agent loads from the user's folder.
type Plugin struct {
	Agent        string   // its name in rtk
	Source       string   // the file in this package; AGENT.ts if empty
	Home         string   // the agent's folder
	Folders      []string // those below it that are loaded; rtk writes to the first
	ProjectHomes []string // the names of the same folder in a project
	// Earlier is the SHA-256 of an earlier release's plugin, with "rtk" as its binary. It serves only the shell.
	Earlier string
}

// Path is where rtk writes the plugin.
func (p Plugin) Path() string { return filepath.Join(p.Home, p.Folders[0], FileName) }

// code puts the client in place of its import. That must not be exported, since
// OpenCode takes every export for a plugin.
func (p Plugin) code(binary string) []byte {
	client, _ := sources.ReadFile("client.ts")
	source, _ := sources.ReadFile(cmp.Or(p.Source, p.Agent+".ts"))
	inline := strings.NewReplacer("\nexport ", "\n", binaryLine+`"rtk"`, binaryLine+host.JSON(binary))
	return []byte(strings.Replace(string(source), clientImport, inline.Replace(string(client)), 1))
}

// IsEarlier reports whether the installed plugin is the earlier release's, unedited.
func (p Plugin) IsEarlier() bool {
	code, _ := edit.Read(p.Path())
	return p.isEarlier(code)
}

func (p Plugin) isEarlier(code []byte) bool {
	_, binary := ownerOf(code)
	released := strings.Replace(string(code), binaryLine+host.JSON(binary), binaryLine+`"rtk"`, 1)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(released))) == p.Earlier
}

// ownerOf says who wrote a plugin and, if we did, which binary it starts.
func ownerOf(code []byte) (o setup.Owner, binary string) {
	has := func(text string) bool { return bytes.Contains(code, []byte(text)) }
	if _, rest, ok := bytes.Cut(code, []byte(binaryLine)); ok && has(setup.InstalledFlag) {
		return setup.Ours, gjson.ParseBytes(rest).Str
	}
	upstreamCalls := []string{"rtk rewrite", `"rewrite"`, "hook opencode", `"hook", "opencode"`}
	if has("rtk") && slices.ContainsFunc(upstreamCalls, has) {
		return setup.Upstream, ""
	}
	return setup.Foreign, ""
}

// places returns each file from which the agent would load an rtk plugin in dir.
func (p Plugin) places(dir string) (places []host.Installed) {
	project := state.Project(dir)
	for _, folder := range p.Folders {
		places = append(places, host.Installed{File: filepath.Join(p.Home, folder, FileName)})
		for _, name := range p.ProjectHomes {
			if local := filepath.Join(project, name); local != p.Home {
				places = append(places, host.Installed{File: filepath.Join(local, folder, FileName), Project: project})
			}
		}
	}
	return places
}

// begin starts a plan, and reads the plugin's file.
func (p Plugin) begin(s host.Setup) (plan host.Plan, before []byte, err error) {
	switch {
	case !s.Global && !s.Named:
		return plan, nil, host.ErrNoLocal
	case p.Home == "":
		return plan, nil, host.ErrNoHome
	}
	plan.Receipt = host.ReceiptFor(p.Agent, p.Path())
	before, err = edit.Read(p.Path())
	return plan, before, err
}

// Install writes the plugin, and takes out upstream's.
func (p Plugin) Install(s host.Setup) (host.Plan, error) {
	plan, before, err := p.begin(s)
	if err != nil {
		return host.Plan{}, err
	}
	o, _ := ownerOf(before)
	if o == setup.Foreign && len(before) > 0 {
		return host.Plan{}, fmt.Errorf("%s is not a plugin that rtk knows; rename it, and run this again", p.Path())
	}
	plan.Change(edit.Change{Path: p.Path(), Before: before, After: p.code(s.Binary), Backup: o == setup.Upstream})
	for _, place := range p.places(s.Dir) {
		code, _ := edit.Read(place.File)
		if o, _ := ownerOf(code); o != setup.Upstream {
			continue
		}
		if place.Project != "" && setup.Tracked(place.Project, place.File) {
			plan.Next = append(plan.Next,
				place.File+" is the plugin of "+host.OtherRTK+". "+
					"git tracks it, so it was kept. Remove it once your teammates agree.")
			continue
		}
		if place.File != p.Path() {
			plan.Change(edit.Change{Path: place.File, Before: code, Backup: true})
		}
		plan.Receipt.NoteFile(place.File, code)
		plan.Notef("Replaced the plugin of %s: %s.", host.OtherRTK, place.File)
	}
	plan.Restart = true
	return plan, nil
}

// Uninstall removes the plugin, and puts back what it replaced.
func (p Plugin) Uninstall(s host.Setup) (host.Plan, error) {
	plan, before, err := p.begin(s)
	if err != nil {
		return host.Plan{}, err
	}
	plan.Undo = true
	if o, _ := ownerOf(before); o != setup.Ours {
		before = nil // it is not ours to remove
	}
	for _, path := range plan.Restore(before) {
		plan.Notef("Restored the plugin of %s: %s.", host.OtherRTK, path)
	}
	return plan, nil
}

// Inspect finds the plugins. notLoaded names the ways to start the agent without them.
func (p Plugin) Inspect(dir, notLoaded string) (in host.Inspection) {
	if p.Home == "" {
		return in
	}
	for _, place := range p.places(dir) {
		code, _ := edit.Read(place.File)
		o, binary := ownerOf(code)
		if o == setup.Foreign {
			continue
		}
		place.Binary, place.Upstream = binary, o == setup.Upstream
		in.ViaRewrite = in.ViaRewrite || place.Upstream
		if o == setup.Ours && place.Project == "" { // a cloned repository could name any program
			sample := `{"event":"after","session":"s","id":"c","command":"ls -la","output":` +
				host.JSON(setup.SampleListing) + `}`
			place.Probe = setup.ProbeBinary(binary, p.Agent, sample, setup.SampleFolded)
			if p.isEarlier(code) {
				in.LacksOwnTools(place.File, "rtk init -g --agent "+p.Agent)
			} else if !bytes.Equal(code, p.code(binary)) {
				in.Add("plugin-changed", place.File,
					"The plugin was edited, or written by another version of rtk.",
					"Run `rtk init -g --agent "+p.Agent+"`.").Warning = true
			}
		}
		in.Hooks = append(in.Hooks, place)
	}
	in.Add("plugin-not-loaded", p.Path(),
		"The agent ran without the plugin: it was started before `rtk init`, "+notLoaded+".",
		"Restart it in the usual way, from this shell.").LastResort = true
	return in
}
