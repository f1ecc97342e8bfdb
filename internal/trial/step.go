package trial

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/rewrite"
)

// A step is one call of any tool.
type step struct {
	time       time.Time
	id         string
	names      []string // of its commands, as the journal has them
	asks       uint64   // the same for calls that ask for the same output; 0 if unknown
	recall     []string // the arguments of `rtk recall`
	recallTool bool     // it called rtk's tool for recalls, with arguments that are not known
	edits      bool
	draws      []meter.Trial
}

// shellTools are the agents' names for the tool whose calls [history.Log.Calls] gives in full.
var shellTools = []string{"Bash", "bash", "terminal", "run_shell_command", "exec_command", "shell_command", "exec"}

// editWords are found in the names of the agents' tools that change files.
var editWords = []string{"edit", "write", "patch", "replace", "create"}

// notEditWords mark the tools that write something else, such as TodoWrite and write_stdin.
var notEditWords = []string{"todo", "task", "cron", "stdin", "bash"}

// editCommands are the starts of commands that change files, or what git says of them.
var editCommands = []string{
	"apply_patch", "patch", "tee", "mv", "cp", "rm", "touch", "mkdir", "sed -i", "perl -i", "perl -pi",
	"git add", "git apply", "git checkout", "git commit", "git merge", "git pull", "git rebase", "git reset",
	"git restore", "git stash", "git switch",
}

// toolStep is a call of which only the tool's name is known.
func toolStep(name string, at time.Time) step {
	name = strings.ToLower(name)
	has := func(word string) bool { return strings.Contains(name, word) }
	edits := slices.ContainsFunc(editWords, has) && !slices.ContainsFunc(notEditWords, has)
	return step{time: at, recallTool: has("rtk_recall"), edits: edits}
}

func callStep(c history.Call) step {
	s := step{time: c.Time, id: c.ID}
	if c.Tool != "" {
		s.names, s.asks = []string{c.Tool + " tool"}, history.Hash(c.Dir, c.Tool, c.Input)
		return s
	}
	for _, printer := range rewrite.Printers(c.Command) {
		s.names = append(s.names, printer.Name)
	}
	// Peeling takes off `rtk bypass` and RTK_DISABLED=1, so a bypass asks for the same as the plain command.
	commands, _ := rewrite.Commands(c.Command) // a line that cannot be parsed is compared as text
	var asked []string
	for _, command := range commands {
		words := command.Peeled()
		if len(words) == 0 {
			continue
		}
		text := strings.Join(words, " ")
		starts := func(start string) bool { return strings.HasPrefix(text+" ", start+" ") }
		if len(words) > 1 && filepath.Base(words[0]) == "rtk" && words[1] == "recall" {
			s.recall = append(s.recall, words[2:]...)
		}
		s.edits = s.edits || command.WritesFile || slices.ContainsFunc(editCommands, starts)
		asked = append(asked, text)
	}
	s.asks = history.Hash(c.Dir, cmp.Or(strings.Join(asked, "\n"), c.Command))
	return s
}

// lookAhead is how many calls later a repeat may come.
const lookAhead = 3

// repeatOf returns the index of the step that runs the command of steps[i] again with no edit between, or -1.
func repeatOf(steps []step, i int) int {
	for j := i + 1; j < min(len(steps), i+1+lookAhead); j++ {
		if steps[j].edits {
			break
		}
		if steps[j].asks == steps[i].asks && steps[i].asks != 0 {
			return j
		}
	}
	return -1
}

// recallFollows reports whether one of the calls after steps[i] recalls one of ids.
// recalled holds the IDs that the journal knows to have been fetched.
func recallFollows(steps []step, i int, ids []string, recalled map[string]bool) bool {
	for _, next := range steps[i+1 : min(len(steps), i+1+lookAhead)] {
		for _, id := range ids {
			byTool := next.recallTool && recalled[id]
			if byTool || slices.Contains(next.recall, id) {
				return true
			}
		}
	}
	return false
}
