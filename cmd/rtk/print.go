package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/rtk/rtk/internal/screen"
)

// printText prints a report. Like the other ways to print in this file, it spells
// out what a terminal would obey, so that no name in it can.
func printText(text string) error {
	_, err := os.Stdout.WriteString(screen.Text(text))
	return err
}

// say prints lines that are no part of a report, so a failure to write is no error.
func say(text string) { _ = printText(text) }

// sayf prints one line. A line break in a name is spelled out too.
func sayf(format string, args ...any) { say(screen.Plain(fmt.Sprintf(format, args...)) + "\n") }

// warnf is sayf for stderr.
func warnf(format string, args ...any) {
	fmt.Fprintln(os.Stderr, screen.Plain(fmt.Sprintf(format, args...)))
}

func printError(err error) { fmt.Fprintln(os.Stderr, "rtk:", screen.Error(err)) }

// printReport prints a report as JSON or as text.
func printReport(asJSON bool, report any, text string) error {
	if asJSON {
		return printJSON(report)
	}
	return printText(text)
}

// printFindings is printReport, and then status 1 unless all is well.
func printFindings(asJSON bool, report any, text string, ok bool) error {
	if err := printReport(asJSON, report, text); err != nil || ok {
		return err
	}
	return exitStatus(1)
}

func printJSON(v any) error {
	var encoded strings.Builder
	enc := json.NewEncoder(&encoded)
	enc.SetIndent("", "  ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		return err
	}
	return printText(screen.JSON(encoded.String()))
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

// joinSections puts a blank line between the sections that are not empty.
func joinSections(sections ...string) string {
	return strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n")
}

func counted[N int | int64](n N, noun string) string { return screen.Counted(n, noun) }

// note is a paragraph about n of something, or nothing if there are none.
func note(format string, n int64, noun string) string {
	if n <= 0 {
		return ""
	}
	return paragraph(fmt.Sprintf(format, counted(n, noun)))
}

func localTime(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

func canAsk() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// answeredYes reads an answer from the terminal. An empty line is the default, and no line is a no.
func answeredYes(byDefault bool) bool {
	line, err := bufio.NewReader(os.Stdin).ReadString('\n')
	answer := strings.ToLower(strings.TrimSpace(line))
	if answer == "" {
		return byDefault && err == nil
	}
	return answer == "y" || answer == "yes"
}

func workingDir() string {
	dir, _ := os.Getwd() // without one there are no project settings
	return dir
}
