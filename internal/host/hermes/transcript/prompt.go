package transcript

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/history"
)

// The files behind the parts of Hermes' system prompt that are not a project's.
const (
	Notes   = "MEMORY.md"
	User    = "USER.md"
	Persona = "SOUL.md"
)

const (
	blockRule      = "══════════════════════════════════════════════\n"
	skillBullet    = "    - "
	projectHeading = "The following project context files have been loaded and should be followed:\n\n"
)

// promptPieces splits a system prompt into memory, skills and the rest.
// Nothing marks SOUL.md in it, so that is known only while it still reads as persona.
func promptPieces(prompt, persona string) (pieces []history.Event) {
	add := func(part history.Part, name, text string) {
		pieces = append(pieces, history.Event{
			Kind: history.Piece, Layer: history.Prompt, Part: part, Name: name, Text: text, Standing: true,
		})
	}
	if rest, ok := strings.CutPrefix(prompt, persona); ok && persona != "" {
		add(history.Memory, Persona, persona)
		prompt = rest
	}
	// The blocks have no end marks, so they are taken off from the last to the first.
	var closing string
	if i := strings.LastIndex(prompt, "Conversation started: "); i >= 0 {
		prompt, closing = prompt[:i], prompt[i:]
	}
	for _, block := range []struct{ file, heading string }{
		{User, "USER PROFILE (who the user is)"}, {Notes, "MEMORY (your personal notes)"},
	} {
		if i := strings.LastIndex(prompt, blockRule+block.heading); i >= 0 {
			add(history.Memory, block.file, prompt[i:])
			prompt = prompt[:i]
		}
	}
	if before, file, ok := strings.Cut(prompt, projectHeading+"## "); ok {
		name, _, _ := strings.Cut(file, "\n")
		add(history.Memory, strings.Clone(name), "## "+file)
		prompt = before + projectHeading
	}
	var rest strings.Builder
	inIndex, listed := false, map[string]bool{}
	for line := range strings.Lines(prompt) {
		inIndex = line == "<available_skills>\n" || inIndex && !strings.HasPrefix(line, "</available_skills>")
		entry, isSkill := strings.CutPrefix(line, skillBullet)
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

// skillPieces returns the prompt's lines for skills as they were sent, with those in short cut to their names.
func skillPieces(prompt string, short []string) (pieces []history.Event) {
	for _, piece := range promptPieces(prompt, "") {
		if piece.Part != history.Skill {
			continue
		}
		if slices.Contains(short, piece.Name) {
			piece.Text = skillBullet + piece.Name + "\n"
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// NoToolset stands for the tools that no toolset turns off, such as a memory provider's.
const NoToolset = "(no toolset)"
