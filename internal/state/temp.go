package state

import (
	"os"
	"path/filepath"

	"github.com/rtk/rtk/internal/system"
)

// tempNotes is the subfolder in which each file names a temporary folder.
const tempNotes = "temp-folders"

// sandboxTempVariable moves the temporary folder of Claude Code's sandbox.
const sandboxTempVariable = "CLAUDE_CODE_TMPDIR"

// tempDirs returns the folders under which a fallback may be.
func tempDirs() (dirs []string) {
	roots := []string{os.TempDir(), "/tmp", os.Getenv(sandboxTempVariable)}
	if Dir() != "" {
		for _, note := range List(tempNotes, Dir()) {
			root, _ := os.ReadFile(note.Path) // an unreadable note names nothing
			roots = append(roots, string(root))
		}
	}
	for _, root := range roots {
		if filepath.IsAbs(root) {
			dirs = append(dirs, root, filepath.Join(root, "claude-"+system.UserID()))
		}
	}
	return dirs
}

// NoteSandboxTemp remembers where the sandbox's temporary folder was moved to, if it
// was. A hook has the agent's environment, which the terminal that asks for a report may lack.
func NoteSandboxTemp() { NoteTemp(os.Getenv(sandboxTempVariable)) }

// NoteTemp is [NoteSandboxTemp] for a folder that the caller has found.
func NoteTemp(root string) {
	if !filepath.IsAbs(root) {
		return
	}
	// Without the note, only a report that is run with the same variable finds the folder.
	_ = Write(func(dir string) error {
		note := filepath.Join(dir, tempNotes, HashedName(root))
		_, err := os.Stat(note)
		if err != nil {
			err = Replace(note, []byte(root))
		}
		return err
	})
}
