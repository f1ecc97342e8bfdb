package host

import (
	"path/filepath"
	"strings"

	"github.com/rtk/rtk/internal/state"
)

// MainCheckout returns the checkout of which root is a git worktree, or else root.
func MainCheckout(root string) string {
	gitFile := filepath.Join(root, ".git")
	own := pathIn(gitFile)
	if own == "" {
		return root
	}
	common := pathIn(filepath.Join(own, "commondir")) // a submodule has none
	// Without the pointer back, any folder could borrow a trusted repository's allow rules.
	if common == "" || !SameFile(pathIn(filepath.Join(own, "gitdir")), gitFile) {
		return root
	}
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return common // a bare repository
}

// pathIn returns the path that one of git's pointer files holds, or "".
func pathIn(file string) string {
	data, _ := ReadFile(file, MaxConfigBytes) // a .git folder points nowhere
	path := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
	if path != "" && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return state.Resolved(path)
}
