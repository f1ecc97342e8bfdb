package transcript

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/sqlite"
	"github.com/rtk/rtk/internal/tokens"
)

// EmptiedHeadings returns the tokens of the categories' headings that
// leave the latest prompt's index of skills if these skills are disabled.
func EmptiedHeadings(path string, disabled []string) (size int64) {
	const query = `SELECT system_prompt FROM sessions WHERE system_prompt LIKE '%<available_skills>%'
		ORDER BY started_at DESC LIMIT 1`
	// Without the prompt, the prediction is a little low.
	_ = sqlite.Read(path, tables, func(db *sqlite.DB) {
		for row := range db.Query(query) {
			size = emptiedHeadings(textOf(row, "system_prompt"), disabled)
		}
	})
	return size
}

func emptiedHeadings(prompt string, disabled []string) (size int64) {
	_, index, _ := strings.Cut(prompt, "<available_skills>\n")
	index, _, _ = strings.Cut(index, "</available_skills>")
	emptied, heading := map[string]bool{}, ""
	for line := range strings.Lines(index) {
		entry, isSkill := strings.CutPrefix(line, "    - ")
		name, _, _ := strings.Cut(strings.TrimSpace(entry), ": ")
		if !isSkill {
			heading, emptied[line] = line, true
		} else if !slices.Contains(disabled, name) {
			delete(emptied, heading)
		}
	}
	for heading := range emptied {
		size += tokens.Count(heading)
	}
	return size
}
