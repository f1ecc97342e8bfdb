package runners

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// maxTasks bounds the tasks that have compressors of their own at one time.
	maxTasks = 64
	// headingBytes is about what a heading and its closing line take, besides the task's name.
	headingBytes = 36
	// maxNesting bounds runners within runners, as in a CI log of mise running hk.
	maxNesting = 3
)

// A taskLine is a line that a runner printed on behalf of one of its tasks.
type taskLine struct {
	label string // the prefix, without the space after it
	text  string
	place engine.Span
	// parallel says that the runner announced the task, so the order of its lines
	// among those of other tasks is chance. Between the services of a log it is a fact.
	parallel bool
	ends     bool // the task prints no more
}

// A taskSet shows each task's lines under its label, compressed as if they were
// an output of their own.
type taskSet struct {
	blank   *engine.Pipeline // what each task starts with
	running []runningTask    // the one that printed last is last
	heading string           // the name of the task whose heading is the nearest above
}

type runningTask struct {
	label    string
	pipeline *engine.Pipeline
}

// newTaskSet returns nil if runners are already nested too deep.
func newTaskSet(c engine.Call) *taskSet {
	if c.Depth >= maxNesting {
		return nil
	}
	return &taskSet{blank: c.TaskPipeline()}
}

// foldTasks shows the lines that read gives to a task, and passes on the others.
func (s *taskSet) foldTasks(lines []string, out *engine.Sink, read func(string) (taskLine, bool)) {
	var stretch []taskLine
	for i, text := range lines {
		if l, ok := read(text); ok {
			l.place = out.PlaceOf(lines[i : i+1])
			stretch = scan.PushParsed(stretch, l, i+1, len(lines))
			continue
		}
		s.show(stretch, out)
		stretch = stretch[:0]
		out.Pass(text)
	}
	s.show(stretch, out)
}

// A taskSection is lines of one task that are shown together.
type taskSection struct {
	label string
	lines []engine.Line
	ends  bool
}

// show writes lines between which nothing else was printed.
func (s *taskSet) show(stretch []taskLine, out *engine.Sink) {
	stretch, passed := withoutSilentTasks(stretch)
	if len(passed) > 0 {
		out.Put("[tasks that passed: " + strings.Join(passed, ", ") + "]")
	}
	sections, moved := taskSections(stretch)
	if moved {
		out.Put("[lines of parallel tasks, grouped by task]")
	}
	for _, section := range sections {
		t := s.resume(section.label, out)
		if section.ends {
			s.running = s.running[:len(s.running)-1]
		}
		s.write(t.label, t.pipeline.Run(section.lines, out.Cuts, section.ends), out)
	}
	s.closeHeading(out)
}

// taskSections gathers the lines of each parallel task, and of neighbours.
// It reports whether that changed the order.
func taskSections(stretch []taskLine) (sections []taskSection, moved bool) {
	if len(stretch) == 0 {
		return nil, false
	}
	latest := map[string]int{}
	for at, l := range stretch {
		// What follows a command without a prefix is its output, so it stays last.
		lastCommand := at == len(stretch)-1 && strings.HasPrefix(l.text, "$ ")
		inPlace := !l.parallel || lastCommand
		i, ok := latest[l.label]
		if !ok || sections[i].ends || inPlace && i != len(sections)-1 {
			i, sections = len(sections), append(sections, taskSection{label: l.label})
			latest[l.label] = i
		}
		moved = moved || i != len(sections)-1
		sections[i].lines = scan.Push(sections[i].lines, engine.Line{Text: l.text, Place: l.place})
		sections[i].ends = l.ends
	}
	return sections, moved
}

// resume makes the task the latest, and starts it if need be.
func (s *taskSet) resume(label string, out *engine.Sink) runningTask {
	var t runningTask
	if i := s.index(label); i >= 0 {
		t = s.running[i]
		s.running = slices.Delete(s.running, i, i+1)
	} else {
		if len(s.running) == maxTasks {
			s.finishOldest(out)
		}
		// A copy, so that a label does not hold its whole batch in memory.
		t = runningTask{strings.Clone(label), s.blank.Sibling()}
	}
	s.running = append(s.running, t)
	return t
}

func (s *taskSet) index(label string) int {
	return slices.IndexFunc(s.running, func(t runningTask) bool { return t.label == label })
}

func (s *taskSet) Finish(out *engine.Sink) {
	for len(s.running) > 0 {
		s.finishOldest(out)
	}
	s.closeHeading(out)
}

func (s *taskSet) finishOldest(out *engine.Sink) {
	t := s.running[0]
	s.running = slices.Delete(s.running, 0, 1)
	s.write(t.label, t.pipeline.Run(nil, out.Cuts, true), out)
}

// openRecord returns where the open record of the task that printed last starts.
func (s *taskSet) openRecord(lines []string, read func(string) (taskLine, bool)) int {
	var label string
	var texts []string
	for _, text := range slices.Backward(lines) {
		l, ok := read(text)
		if !ok || len(texts) > 0 && l.label != label {
			break
		}
		label, texts = l.label, append(texts, l.text)
	}
	i := s.index(label)
	if len(texts) == 0 || i < 0 {
		return len(lines)
	}
	slices.Reverse(texts)
	return len(lines) - len(texts) + s.running[i].pipeline.Unfinished(texts)
}

// write sets lines under a heading, with their own indentation. A few lines keep
// their label instead, as the runner printed it.
func (s *taskSet) write(label string, lines []engine.Line, out *engine.Sink) {
	isText := func(l engine.Line) bool { return l.Mark == engine.Quoted || !scan.IsBlank(l.Text) }
	for len(lines) > 0 && !isText(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return
	}
	lines = lines[slices.IndexFunc(lines, isText):]
	prefix := ""
	var task *engine.Record
	switch {
	case label == "":
		s.closeHeading(out)
	case len(lines)*len(label) <= 2*len(label)+headingBytes:
		s.closeHeading(out)
		prefix = label + " "
	default:
		s.heading = taskName(label)
		task = &engine.Record{Name: s.heading, Count: len(lines), Unit: "line"}
		if slices.ContainsFunc(lines, reportsFailure) {
			task.Rank = engine.Failure
		}
		out.Begin(task, "[lines from "+s.heading+"]")
		out.Lines[len(out.Lines)-1].Place = lines[0].Place
		out.Within(nil)
	}
	copies := map[*engine.Record]*engine.Record{nil: task}
	for _, l := range lines {
		if isText(l) {
			l.Text = prefix + l.Text
		}
		l.Mark = max(l.Mark, engine.Folded)
		if task != nil {
			l.Record = copyRecord(l.Record, copies)
		}
		out.Lines = append(out.Lines, l)
	}
}

// copyRecord returns the copy of r that lies under one heading. A tool may go on
// with r under a later heading, so r itself can have neither as its parent.
func copyRecord(r *engine.Record, copies map[*engine.Record]*engine.Record) *engine.Record {
	if copies[r] == nil {
		clone := *r
		clone.Parent = copyRecord(r.Parent, copies)
		copies[r] = &clone
	}
	return copies[r]
}

func reportsFailure(l engine.Line) bool {
	return l.Mark != engine.Quoted && scan.ReadsLikeError(l.Text)
}

// closeHeading ends the lines under a heading, since anything may be printed next.
func (s *taskSet) closeHeading(out *engine.Sink) {
	if s.heading != "" {
		out.Alert("[end of lines from " + s.heading + "]")
		s.heading = ""
	}
}

// taskName is a label without the signs that part it from its line.
func taskName(label string) string {
	if scan.HasEnds(label, "[", "]") {
		return label[1 : len(label)-1]
	}
	return strings.TrimRight(label, " :|–")
}
