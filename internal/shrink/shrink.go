// Package shrink does to one command's output all that rtk promises, on either
// route: it compresses it, keeps the original if something was cut, and says
// what to record.
package shrink

import (
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/recall"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/rewrite"
)

// A Job describes one output, and who reads it.
type Job struct {
	Commands   []rewrite.Command // what printed it
	Level      compress.Level
	LevelGiven bool   // Level stands even if it is the default, whatever the settings say
	Reshape    bool   // the reader is surely a model
	Limit      int    // the size to which it is cut, if that is not Event.Limit
	DryRun     bool   // cut as usual, but save nothing
	Failed     bool   // the command is known to have failed
	Dir        string // where it ran, if not in the working directory
	// Custom is the TOML filter to apply. If it is nil, the command chooses one.
	Custom *filters.Filter
	// Most, if set, makes Text give up on a result of more bytes, which the host would not cut.
	Most int
	// Shows, if set, returns how many characters of the original the host would show.
	Shows func(size int64, failed bool) int
	// Event is the start of the journal's record. Its Limit is what the host shows.
	Event meter.Event
}

// An Output is a Job under way. Stdout and stderr each have a filter, but share
// the saved original and the record.
type Output struct {
	job             Job
	secret          bool
	saver           recall.Saver
	recallID        string
	streams         []*compress.Stream
	custom          []*filters.Stream
	failed          func() bool // set if rtk runs the command itself
	original, shown sample
}

// Begin starts on a job's output.
func Begin(job Job) *Output {
	settings := config.Current()
	if job.Level == compress.Default && !job.LevelGiven {
		job.Level = settings.Level
	}
	excluded := settings.ExcludesAny(job.Commands)
	if job.Commands = settings.SeenThrough(job.Commands); excluded {
		job.Commands = []rewrite.Command{{Name: Main(job.Commands).Name, Read: true, Secret: Secret(job.Commands)}}
	}
	job.Custom = customFilter(job)
	e := &job.Event
	if e.Limit == 0 {
		e.Limit = compress.DefaultLimit
	}
	if e.Project == "" {
		e.Project = state.Project("")
	}
	main := Main(job.Commands)
	e.Command, e.Compressor = main.Name, main.Tool

	o := &Output{job: job, secret: Secret(job.Commands)}
	o.saver.Source = recall.Source{
		Command: e.Command, Compressor: e.Compressor, Project: e.Project, Agent: e.Agent, Session: e.Session, Limit: e.Limit,
	}
	o.original.most, o.shown.most = e.Limit*utf8.UTFMax, e.Limit*utf8.UTFMax
	return o
}

// Filter returns a filter that writes the compressed form of its input to dst.
func (o *Output) Filter(dst io.Writer) run.Filter {
	opts := compress.Options{Sources: Sources(o.job.Commands), Level: o.job.Level, Limit: cmp.Or(o.job.Limit, o.job.Event.Limit), Reshape: o.job.Reshape}
	original := io.Writer(&o.original)
	if !o.secret && o.job.Level != compress.Lossless && config.Current().Saves() {
		if opts.Save = pretendToSave; !o.job.DryRun {
			opts.Save, original = o.save, io.MultiWriter(original, &o.saver)
		}
	}
	stream := compress.NewStream(io.MultiWriter(&o.shown, dst), opts)
	o.streams = append(o.streams, stream)
	// The original is written first, so that whatever is cut is already saved.
	first := o.withCustom(stream, opts)
	return filter{first, io.MultiWriter(original, first), o}
}

func (o *Output) save() (string, bool) {
	id, ok := o.saver.Save()
	if ok {
		o.recallID = id
	}
	return id, ok
}

// pretendToSave returns an ID that costs as many tokens as most real ones.
func pretendToSave() (string, bool) { return "kwzrpd", true }

// End follows the closing of every filter. It returns the event to record. The
// pipe form cannot know whether its command failed, and records both cases.
func (o *Output) End(failed bool) (e meter.Event, changed bool) {
	cut := false
	for _, s := range o.streams {
		changed, cut = changed || s.Summary().Changed, cut || s.Summary().Cut
	}
	for _, s := range o.custom {
		changed, cut = changed || s.Cut(), cut || s.Cut()
	}
	o.saver.Close(cut)

	e = o.job.Event
	e.BytesBefore, e.BytesAfter = o.original.size, o.shown.size
	if shows := o.job.Shows; shows != nil && e.Route == meter.Pipe {
		e.Baseline, e.BaselineOK = shows(e.BytesBefore, true), shows(e.BytesBefore, false)
	} else if shows != nil && shows(e.BytesBefore, failed) < e.Limit {
		e.Baseline = shows(e.BytesBefore, failed)
	}
	if cut {
		e.RecallID = o.recallID
	}
	if changed && !o.secret {
		e.Original, e.Shown = o.original.start, o.shown.start
	}
	return e, changed
}

// Text does a job on output that is complete.
func Text(job Job, output io.Reader) (shown string, e meter.Event, changed bool) {
	var result strings.Builder
	o := Begin(job)
	f := o.Filter(&result)
	_, err := io.Copy(f, output)
	_ = f.Close() // writing to a strings.Builder cannot fail
	e, changed = o.End(false)
	if job.Most > 0 && result.Len() > job.Most {
		e.BytesAfter, e.Original, e.Shown, e.RecallID, changed = e.BytesBefore, nil, nil, "", false
	}
	return result.String(), e, changed && err == nil
}

type filter struct {
	run.Filter
	input  io.Writer
	output *Output
}

func (f filter) Write(p []byte) (int, error) { return f.input.Write(p) }

// A sample measures a text and keeps its start, which is all that is counted.
type sample struct {
	most  int
	start []byte
	size  int64
}

func (s *sample) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	s.start = append(s.start, p[:min(len(p), s.most-len(s.start))]...)
	return len(p), nil
}
