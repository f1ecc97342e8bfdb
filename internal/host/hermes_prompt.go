package host

import (
	"strings"

	"github.com/rtk/rtk/internal/history"
)

// The files behind the parts of Hermes' system prompt that are not a project's.
const (
	hermesNotes   = "MEMORY.md"
	hermesUser    = "USER.md"
	hermesPersona = "SOUL.md"
)

const (
	hermesRule    = "══════════════════════════════════════════════\n"
	hermesProject = "The following project context files have been loaded and should be followed:\n\n"
)

// hermesPromptPieces splits a system prompt into memory, skills and the rest.
// Nothing marks SOUL.md in it, so that is known only while it still reads as persona.
func hermesPromptPieces(prompt, persona string) (pieces []history.Event) {
	add := func(part history.Part, name, text string) {
		pieces = append(pieces, history.Event{Kind: history.Piece, Layer: history.Prompt, Part: part, Name: name, Text: text, Standing: true})
	}
	if rest, ok := strings.CutPrefix(prompt, persona); ok && persona != "" {
		add(history.Memory, hermesPersona, persona)
		prompt = rest
	}
	// The blocks have no end marks, so they are taken off from the last to the first.
	var closing string
	if i := strings.LastIndex(prompt, "Conversation started: "); i >= 0 {
		prompt, closing = prompt[:i], prompt[i:]
	}
	for _, block := range [][2]string{{hermesUser, "USER PROFILE (who the user is)"}, {hermesNotes, "MEMORY (your personal notes)"}} {
		if i := strings.LastIndex(prompt, hermesRule+block[1]); i >= 0 {
			add(history.Memory, block[0], prompt[i:])
			prompt = prompt[:i]
		}
	}
	if before, file, ok := strings.Cut(prompt, hermesProject+"## "); ok {
		name, _, _ := strings.Cut(file, "\n")
		add(history.Memory, strings.Clone(name), "## "+file)
		prompt = before + hermesProject
	}
	var rest strings.Builder
	inIndex, listed := false, map[string]bool{}
	for line := range strings.Lines(prompt) {
		inIndex = line == "<available_skills>\n" || inIndex && !strings.HasPrefix(line, "</available_skills>")
		entry, isSkill := strings.CutPrefix(line, "    - ")
		name, _, _ := strings.Cut(strings.TrimSpace(entry), ": ")
		if inIndex && isSkill && !listed[name] {
			listed[name] = true
			add(history.Skill, strings.Clone(name), line)
		} else {
			rest.WriteString(line)
		}
	}
	add(history.Plain, "", rest.String()+closing)
	return pieces
}
