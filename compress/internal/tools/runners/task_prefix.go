package runners

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// maxAnnounced bounds the labels that are remembered as tasks.
const maxAnnounced = 4096

// A taskRunner peels the prefixes that runners put before their tasks' lines.
// Logs and compilers begin lines in the same ways, so a prefix counts only if
// the runner announces or ends that task, or if it can hardly be anything else.
type taskRunner struct {
	*taskSet
	program   string // empty if the content picked the compressor
	args      []string
	announced map[string]bool
}

func startTaskRunner(c engine.Call) engine.Compressor {
	tasks := newTaskSet(c)
	if tasks == nil {
		return nil
	}
	program, _, _ := strings.Cut(c.Name, " ")
	return &taskRunner{taskSet: tasks, program: program, args: c.Args, announced: map[string]bool{}}
}

func isTaskRunnerLine(text string) bool {
	label, _ := splitTaskPrefix(text)
	return label != "" && isSurelyTask(label) || announcedTask(text) != ""
}

// announcedTask returns the label of the task that text starts or ends, if any.
func announcedTask(text string) string {
	if target, ok := strings.CutPrefix(text, "> nx run "); ok {
		project, _, _ := strings.Cut(target, ":")
		return project + ":"
	}
	if label, rest := splitTaskPrefix(text); label != "" && (startsTask(label, rest) || endsTask(label, rest)) {
		return label
	}
	return ""
}

func (r *taskRunner) Fold(lines []string, out *engine.Sink) {
	for _, text := range lines {
		if label := announcedTask(text); label != "" && len(r.announced) < maxAnnounced {
			r.announced[strings.Clone(label)] = true
		}
	}
	r.foldTasks(lines, out, r.read)
}

func (r *taskRunner) Unfinished(lines []string) int { return r.openRecord(lines, r.read) }

func (r *taskRunner) read(text string) (taskLine, bool) {
	label, rest := splitTaskPrefix(text)
	if label == "" {
		return taskLine{}, false
	}
	announced := r.announced[label]
	if !announced && !isSurelyTask(label) && !r.expects(label) {
		return taskLine{}, false
	}
	return taskLine{label: label, text: rest, parallel: announced, ends: endsTask(label, rest)}, true
}

// expects reports a label in the style of the runner that was typed, for when
// the task's start was cut off or its end is yet to come.
func (r *taskRunner) expects(label string) bool {
	if label[0] == '[' {
		return r.program == "mise" && label == strings.ToLower(label) && scan.IsLetter(label[1]) && !isLevelTag(label)
	}
	_, script := splitPackageLabel(label)
	return r.program != "" && script != "" && (isUsualScript(script) || slices.Contains(r.args, script))
}

func isLevelTag(label string) bool {
	return scan.HasAnyPrefix(label, "[warn", "[info]", "[error]", "[debug]", "[trace]", "[fatal]")
}

// splitTaskPrefix takes from a line what could be a task's label:
//
//	[build] text            mise, Task, concurrently
//	apps/web build: text    pnpm, bun
//	web:build: text         turbo
//	web: text               nx
//	web-1  | text           docker compose
func splitTaskPrefix(text string) (label, rest string) {
	if strings.HasPrefix(text, "task: [") { // Task's echo of a command
		if label, command := splitBracketLabel(text[len("task: "):]); label != "" {
			return label, "$ " + command
		}
		return "", ""
	}
	if strings.HasPrefix(text, "[") {
		return splitBracketLabel(text)
	}
	first := leadingTaskName(text)
	if first == 0 {
		return "", ""
	}
	name, after := text[:first], text[first:]
	if strings.HasSuffix(name, ":") {
		return cutTaskLabel(text, first)
	}
	if padded := strings.TrimLeft(after, " "); len(padded) < len(after) && strings.HasPrefix(padded, "|") {
		return cutTaskLabel(text, len(text)-len(padded)+1)
	}
	if !strings.HasPrefix(after, " ") {
		return "", ""
	}
	end := first + 1 + leadingTaskName(after[1:])
	switch {
	case end == first+1:
	case text[end-1] == ':':
		return cutTaskLabel(text, end)
	case strings.HasPrefix(text[end:], "$ "): // pnpm's echo of a command
		return text[:end] + ":", text[end:]
	}
	return "", ""
}

func splitBracketLabel(text string) (label, rest string) {
	end := 1 + leadingTaskName(text[1:])
	if end == 1 || !strings.HasPrefix(text[end:], "]") {
		return "", ""
	}
	return cutTaskLabel(text, end+1)
}

func cutTaskLabel(text string, end int) (label, rest string) {
	if rest, spaced := strings.CutPrefix(text[end:], " "); spaced || rest == "" {
		return text[:end], rest
	}
	return "", ""
}

// leadingTaskName measures the name of a package, script or task at the start of s.
func leadingTaskName(s string) int {
	n := 0
	for n < len(s) && (scan.IsNameByte(s[n]) || s[n] == ':' || s[n] == '@' || s[n] == '#') {
		n++
	}
	return n
}

// splitPackageLabel splits "apps/web build:" or "web:build:".
func splitPackageLabel(label string) (pkg, script string) {
	label, ok := strings.CutSuffix(label, ":")
	if at := strings.IndexAny(label, " :"); ok && at > 0 {
		return label[:at], label[at+1:]
	}
	return "", ""
}

func isUsualScript(script string) bool {
	kind, _, _ := strings.Cut(script, ":")
	switch kind {
	case "build", "test", "lint", "typecheck", "type-check", "check-types", "check", "format", "dev", "e2e":
		return true
	}
	return false
}

// isSurelyTask reports the label of a scoped package's script or of a container.
func isSurelyTask(label string) bool {
	if name, isService := strings.CutSuffix(label, " |"); isService {
		name = strings.TrimRight(name, " ")
		service := strings.TrimRight(name, "0123456789")
		numbered := len(service) < len(name) && scan.HasAnySuffix(service, "-", "_")
		return numbered && scan.IsLetter(name[0]) && !strings.ContainsAny(name, "/:")
	}
	if label[0] != '@' {
		return false
	}
	pkg, script := splitPackageLabel(label)
	return strings.Contains(pkg, "/") && isUsualScript(script)
}

func startsTask(label, rest string) bool {
	if label[0] == '[' {
		return strings.HasPrefix(rest, "$ ")
	}
	_, script := splitPackageLabel(label)
	return script != "" && scan.IsLetter(script[0]) &&
		scan.HasAnyPrefix(rest, "$ ", "cache miss, executing ", "cache hit, ", "cache bypass, force executing ")
}

func endsTask(label, rest string) bool {
	switch {
	case label[0] == '[':
		status := strings.TrimRight(rest, "0123456789")
		return strings.HasPrefix(rest, "Finished in ") || rest == "ERROR task failed" ||
			strings.HasSuffix(status, " exited with code ")
	case strings.HasSuffix(label, "|"):
		return false
	case rest == "Done" || rest == "Failed":
		pkg, script := splitPackageLabel(label)
		return strings.Contains(pkg, "/") && script != "" && scan.IsLetter(script[0])
	}
	return scan.HasAnyPrefix(rest, "Exited with code ", "Signaled with code ")
}
