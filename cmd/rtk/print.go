package main

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/rtk/rtk/internal/screen"
)

func printText(text string) error {
	_, err := os.Stdout.WriteString(text)
	return err
}

func printJSON(v any) error {
	enc := json.NewEncoder(os.Stdout)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	return enc.Encode(v)
}

// paragraph breaks text into lines that fit 80 columns.
func paragraph(text string) string { return hanging("", text) }

// hanging is a paragraph whose first line starts with label, and whose others
// are indented to match. A `command` is never broken, so that it can be copied.
// The text may hold users' names, so it is made plain.
func hanging(label, text string) string {
	const width = 79
	var done, line string
	for _, word := range unbreakable(text) {
		word = screen.Plain(word)
		if line != "" && screen.Width(label+line+" "+word) > width {
			done, line, label = done+label+line+"\n", "", strings.Repeat(" ", screen.Width(label))
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	return done + label + line + "\n"
}

func unbreakable(text string) (words []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(words) - 1; last >= 0 && strings.Count(words[last], "`")%2 == 1 {
			words[last] += " " + word
		} else {
			words = append(words, word)
		}
	}
	return words
}

func workingDir() string {
	dir, _ := os.Getwd() // without one there are no project settings
	return dir
}
