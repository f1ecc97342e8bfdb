package host

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	geminirules "github.com/rtk/rtk/internal/host/gemini/rules"
)

// gemini is Google's Gemini CLI. It takes the wrap route: its hooks can replace
// an output only by an error, and it refuses an allowed command in the pipe form.
type gemini struct{}

func (gemini) Name() string  { return "gemini" }
func (gemini) Title() string { return "Gemini CLI" }

func geminiDir() string { return geminirules.Locate("").User }

func (gemini) Detected() bool { return present(geminiDir(), "gemini") }

func geminiFile(dir, project string) hookFile {
	f := hookFile{agent: "gemini", project: project, comments: true, tool: geminirules.ShellTool, events: []string{"BeforeTool"}}
	if dir != "" {
		f.path = filepath.Join(dir, "settings.json")
	}
	return f
}

// geminiHookCommand is hookCommand for settings in which Gemini itself expands
// $NAME and ${NAME:-x}, without regard to quotes or nesting. It leaves a name
// that is not set as it is.
func geminiHookCommand(binary string) string {
	data := `$(printenv XDG_DATA_HOME | grep . || echo ~/.local/share)`
	if runtime.GOOS == "darwin" {
		data = `$(echo ~)/Library/Application Support`
	}
	return strings.ReplaceAll(shellQuote(binary), "$", "$''") + " hook gemini " + InstalledFlag + " 2>/dev/null || " +
		`(umask 077; rtk_d="$(printenv RTK_DATA_DIR | grep . || printf %s "` + data + `/rtk")/journal"; mkdir -p "$rtk_d" && ` +
		`date -u '+{"v":1,"kind":"missing","time":"%Y-%m-%dT%H:%M:%SZ","agent":"gemini"}' >>"$rtk_d/$(date -u +%Y-%m-%d).jsonl") 2>/dev/null || true`
}

func geminiEdit(s Setup) (*settingsEdit, error) {
	if !s.Global {
		return nil, ErrNoLocal
	}
	return geminiFile(geminiDir(), "").edit()
}

// geminiTwins works out the twins of the rules that hold in every project.
func geminiTwins(binary string) (c edit.Change, allowed []string, err error) {
	dirs := geminirules.Locate("")
	c.Path = dirs.TwinsFile()
	policy, err := geminirules.Load(dirs, geminirules.Launch{})
	if err != nil {
		return c, nil, err
	}
	if c.Before, err = edit.Read(c.Path); err == nil && c.Before != nil && !geminirules.IsTwins(c.Before) {
		err = fmt.Errorf("%s is not rtk's file; rename it", c.Path)
	}
	c.After, allowed = policy.Twins(shellQuote(binary))
	return c, allowed, err
}

func (gemini) Install(s Setup) (Plan, error) {
	e, err := geminiEdit(s)
	if err != nil {
		return Plan{}, err
	}
	e.install(s.Binary)
	e.Notes = slices.Insert(e.Notes, 0, "One hook for "+geminirules.ShellTool+".")
	switch twins, allowed, err := geminiTwins(s.Binary); {
	case err != nil:
		e.Next = append(e.Next, fmt.Sprintf("Your allow rules got no twins: %v. Then run this again.", err))
	case allowed == nil:
		e.change(twins)
		e.Notes = append(e.Notes, geminiUnasked)
	default:
		e.change(twins)
		e.Notes = append(e.Notes, "Twins of your rules, which allow `rtk recall`, and rtk before: "+strings.Join(allowed, ", ")+".")
	}
	e.Next = append(e.Next, "Restart Gemini CLI. Run this again when you change its rules.")
	return e.plan()
}

const geminiUnasked = "rtk wraps only commands that run unasked. You have no allow rule for one that it compresses, so that takes --yolo."

func (gemini) Uninstall(s Setup) (Plan, error) {
	e, err := geminiEdit(s)
	if err != nil {
		return Plan{}, err
	}
	e.uninstall()
	path := geminirules.Locate("").TwinsFile()
	if twins, _ := edit.Read(path); geminirules.IsTwins(twins) {
		e.change(edit.Change{Path: path, Before: twins})
	}
	return e.plan()
}

func (gemini) Caller() (Caller, bool) {
	if os.Getenv("GEMINI_CLI") != "1" {
		return Caller{}, false
	}
	return geminiCaller("."), true
}

func geminiCaller(dir string) Caller {
	const usual, least, most = 40_000, 2_000, 1 << 20
	const wrapping = 300 // Gemini's own words count toward its limit
	shown := usual
	settings, _ := geminirules.ReadSettings(geminirules.Locate(dir))
	if set, _ := settings.Get("tools.truncateToolOutputThreshold"); set.Exists() {
		if shown = int(min(set.Int(), most)); shown <= 0 {
			shown = most
		}
	}
	return Caller{Agent: "gemini", Limit: max(shown-wrapping, least), Shows: func(int64, bool) int { return shown }}
}
