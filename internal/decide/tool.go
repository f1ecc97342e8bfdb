package decide

import (
	"regexp"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/rewrite"
)

// A Tool is a call of one of the agent's own tools, other than its shell.
type Tool struct {
	Name string // as the agent spells it
	Kind ToolKind
	// Args are, for a Search, the arguments with which rg would print the same.
	Args []string
	// Line is, for BackgroundOutput, the command that prints it, if that is known.
	Line string
	// Input is, for MCP, the call's arguments.
	Input gjson.Result
}

// A ToolKind says what a [Tool] returns. A file read has no kind, since it is never changed.
type ToolKind int

// The kinds.
const (
	Search           ToolKind = iota + 1 // hits, counts or names of files, as rg prints them
	Listing                              // one path a line
	BackgroundOutput                     // a part of what a command prints in the background
	MCP                                  // whatever an MCP server answered
)

// standIns are the commands that do a tool's job. Excluding one excludes the tool too.
var standIns = map[ToolKind][]string{Search: {"rg", "grep"}, Listing: {"find", "fd", "ls"}}

// Label is the name under which the tool is counted. It differs from that of any command.
func (t Tool) Label() string { return t.Name + " tool" }

func (t Tool) decide() Decision {
	settings := config.Current()
	isExcluded := func(program string) bool { return settings.Excludes(append([]string{program}, t.Args...)) }
	if isExcluded(t.Name) || slices.ContainsFunc(standIns[t.Kind], isExcluded) {
		return Decision{Reason: Excluded}
	}
	commands := t.printers(settings)
	switch {
	case commands != nil:
	case t.Kind != BackgroundOutput:
		return Decision{Reason: FileRead}
	case settings.ExcludesLine(t.Line):
		return Decision{Reason: Excluded}
	default:
		return Decision{Reason: reasonInLine(t.Line)}
	}
	return Decision{Compressors: shrink.Compressors{Commands: commands, OwnTool: t.Label(), OnlyJSON: t.Kind == MCP}}
}

// printers returns the commands as whose output the result is read, or nil if it must stay as it is.
func (t Tool) printers(settings *config.Config) []rewrite.Command {
	switch {
	case t.Kind == Search:
		return []rewrite.Command{rewrite.Lookup(append([]string{"rg"}, t.Args...))}
	case t.Kind == Listing:
		return []rewrite.Command{rewrite.Lookup([]string{"find"})}
	case t.Kind == MCP && !t.mayReadFile():
		return []rewrite.Command{{Tool: "json"}}
	case t.Kind != BackgroundOutput:
		return nil
	case t.Line == "":
		return []rewrite.Command{{Fragment: true}}
	}
	commands := settings.SeenThrough(settings.Printers(t.Line))
	for i := range commands {
		commands[i].Fragment = true
	}
	return commands
}

// fileWord finds, in the name of a tool or of its argument, a word that speaks of a file.
var fileWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[^A-Za-z])(?i:file|filename|filepath|path|uri|resource|blob)s?($|[^a-z])` +
		`|[a-z](File|Path|Uri|Resource|Blob)s?($|[^a-z])`)
})

// mayReadFile reports an MCP tool whose JSON may be the text of a file, which an edit must quote exactly.
func (t Tool) mayReadFile() bool {
	names := []string{t.Name}
	for argument := range t.Input.Map() {
		names = append(names, argument)
	}
	return slices.ContainsFunc(names, fileWord().MatchString)
}
