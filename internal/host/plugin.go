package host

import (
	"bytes"
	_ "embed" // the plugins
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/state"
)

//go:embed tsplugin/client.ts
var pluginClient string

const (
	pluginName       = "rtk.ts" // upstream's too
	pluginImport     = "import { ask } from \"./client\"\n"
	pluginBinaryLine = "\nconst BINARY = "
)

// A plugin is one TypeScript file that an agent loads from the user's folder.
type plugin struct {
	agent, source string
	home          string   // the agent's folder
	folders       []string // those below it that are loaded; rtk writes to the first
	projectHome   string   // the name of the same folder in a project
}

func (p plugin) path() string { return filepath.Join(p.home, p.folders[0], pluginName) }

// code puts the client in place of its import. That must not be exported, since
// OpenCode takes every export for a plugin.
func (p plugin) code(binary string) []byte {
	client := strings.NewReplacer("\nexport ", "\n", pluginBinaryLine+`"rtk"`, pluginBinaryLine+jsonString(binary)).Replace(pluginClient)
	return []byte(strings.Replace(p.source, pluginImport, client, 1))
}

// pluginOwner says who wrote a plugin and, if we did, which binary it starts.
func pluginOwner(code []byte) (o owner, binary string) {
	has := func(text string) bool { return bytes.Contains(code, []byte(text)) }
	if _, rest, ok := bytes.Cut(code, []byte(pluginBinaryLine)); ok && has(InstalledFlag) {
		return ours, gjson.ParseBytes(rest).Str
	}
	if has("rtk") && slices.ContainsFunc([]string{"rtk rewrite", `"rewrite"`, "hook opencode", `"hook", "opencode"`}, has) {
		return upstream, ""
	}
	return foreign, ""
}

// places returns each file from which the agent would load an rtk plugin in dir.
func (p plugin) places(dir string) (places []Installed) {
	project := state.Project(dir)
	for _, folder := range p.folders {
		places = append(places, Installed{File: filepath.Join(p.home, folder, pluginName)})
		if local := filepath.Join(project, p.projectHome); local != p.home {
			places = append(places, Installed{File: filepath.Join(local, folder, pluginName), Project: project})
		}
	}
	return places
}

// begin starts a plan, and reads the plugin's file.
func (p plugin) begin(s Setup) (plan Plan, before []byte, err error) {
	switch {
	case !s.Global && !s.Named:
		return plan, nil, ErrNoLocal
	case p.home == "":
		return plan, nil, errors.New("HOME is not set")
	}
	plan.receipt, _ = receiptFor(p.agent, p.path())
	before, err = edit.Read(p.path())
	return plan, before, err
}

func (p plugin) install(s Setup) (Plan, error) {
	plan, before, err := p.begin(s)
	if err != nil {
		return Plan{}, err
	}
	o, _ := pluginOwner(before)
	if o == foreign && len(before) > 0 {
		return Plan{}, fmt.Errorf("%s is not a plugin that rtk knows; rename it, and run this again", p.path())
	}
	plan.change(edit.Change{Path: p.path(), Before: before, After: p.code(s.Binary), Backup: o == upstream})
	for _, place := range p.places(s.Dir) {
		code, _ := edit.Read(place.File)
		if o, _ := pluginOwner(code); o != upstream {
			continue
		}
		repository := settingsEdit{hookFile: hookFile{project: place.Project}}
		if place.Project != "" && repository.git("ls-files", "--error-unmatch", place.File) == 0 {
			plan.Next = append(plan.Next, "Remove upstream's plugin "+place.File+" once your teammates agree: git tracks it, so it was left.")
			continue
		}
		if place.File != p.path() {
			plan.change(edit.Change{Path: place.File, Before: code, Backup: true})
		}
		others := slices.DeleteFunc(plan.receipt.Replaced, func(r replaced) bool { return r.Where == place.File })
		plan.receipt.Replaced = slices.Concat(others, []replaced{{Where: place.File, Text: string(code)}})
		plan.Notes = append(plan.Notes, "Replaced upstream's plugin "+place.File+".")
	}
	plan.Next = append(plan.Next, "Restart the agent, which loads plugins when it starts.")
	return plan, nil
}

func (p plugin) uninstall(s Setup) (Plan, error) {
	plan, before, err := p.begin(s)
	if err != nil {
		return Plan{}, err
	}
	plan.undo = true
	o, _ := pluginOwner(before)
	own := edit.Change{Path: p.path(), Before: before}
	for _, r := range plan.receipt.Replaced {
		_, absent := os.Lstat(r.Where)
		_, noFolder := os.Stat(filepath.Dir(r.Where))
		switch {
		case r.Where == own.Path && o == ours:
			own.After = []byte(r.Text)
		case absent != nil && noFolder == nil:
			plan.change(edit.Change{Path: r.Where, After: []byte(r.Text)})
		default:
			continue
		}
		plan.Notes = append(plan.Notes, "Restored upstream's plugin "+r.Where+".")
	}
	if o == ours {
		plan.change(own)
	}
	return plan, nil
}

// inspect finds the plugins. notLoaded names the ways to start the agent without them.
func (p plugin) inspect(dir, notLoaded string) (in Inspection) {
	if p.home == "" {
		return in
	}
	for _, place := range p.places(dir) {
		code, _ := edit.Read(place.File)
		o, binary := pluginOwner(code)
		if o == foreign {
			continue
		}
		place.Binary, place.Upstream = binary, o == upstream
		in.ViaRewrite = in.ViaRewrite || place.Upstream
		if o == ours && place.Project == "" { // a cloned repository could name any program
			sample := `{"event":"after","session":"s","id":"c","command":"ls -la","output":` + strconv.Quote(sampleListing) + `}`
			place.Probe = probe(hookCommand(binary, p.agent, false), sample, sampleFolded)
			if !bytes.Equal(code, p.code(binary)) {
				in.Faults = append(in.Faults, hookcheck.Fault{
					Code: "plugin-changed", Stage: hookcheck.HookCalls, File: place.File, Warning: true,
					Cause: "The plugin was edited, or written by another version of rtk.", Remedy: "Run `rtk init -g --agent " + p.agent + "`.",
				})
			}
		}
		in.Hooks = append(in.Hooks, place)
	}
	in.Faults = append(in.Faults, hookcheck.Fault{
		Code: "plugin-not-loaded", Stage: hookcheck.HookCalls, File: p.path(), LastResort: true,
		Cause:  "The agent ran without the plugin: it was started before the install, " + notLoaded + ".",
		Remedy: "Restart it without those.",
	})
	return in
}
