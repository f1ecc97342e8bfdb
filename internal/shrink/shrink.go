// Package shrink does to one command's output all that rtk promises, on either
// route: it compresses it, keeps the original if something was cut, and says
// what to record.
package shrink

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"unicode/utf8"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/recall"
	"github.com/rtk/rtk/internal/run"
	"github.com/rtk/rtk/internal/secret"
	"github.com/rtk/rtk/internal/state"
)

// An Output is a Job under way. Stdout and stderr each have a filter, but share
// the saved original and the record.
type Output struct {
	job             Job
	event           meter.Event
	secret          bool
	saver           recall.Saver
	detector        secret.Detector // sees the original where the saver does not
	recallID        string
	saveFailed      bool
	minified        bool // changed by [JSON], which uses no stream
	streams         []*compress.Stream
	custom          []*filters.Stream
	failed          func() bool // set if rtk runs the command itself
	original, shown meter.Sample
	lines, bytes    int // of the original, before the write that is under way
}

// Begin starts on a job's output.
func Begin(job Job) *Output {
	job.Level = cmp.Or(job.Level, &config.Current().Level)
	job.Reader.Limit = cmp.Or(job.Reader.Limit, compress.DefaultLimit)
	e := job.Reader.Event(meter.Run, job.Route)
	if job.Route == meter.After {
		e.Kind = meter.Offer // no run follows it
	}
	if !job.DryRun {
		e.Project = state.Project(job.Dir)
	}
	principal := Principal(job.Commands)
	e.Command, e.Compressor = cmp.Or(job.OwnTool, principal.Name), principal.Tool
	e.OwnTool = job.OwnTool != ""

	o := &Output{job: job, event: e, secret: Secret(job.Commands)}
	o.saver.Source = recall.Source{
		Command: e.Command, Compressor: e.Compressor, Project: e.Project,
		Agent: e.Agent, Session: e.Session, Limit: e.Limit,
	}
	o.original.Most, o.shown.Most = e.Limit*utf8.UTFMax, e.Limit*utf8.UTFMax
	return o
}

// Filter returns a filter that writes the compressed form of its input to dst.
func (o *Output) Filter(dst io.Writer) run.Filter {
	if o.job.Draw.Held {
		return o.filter(io.Discard, dst)
	}
	return o.filter(dst, io.Discard)
}

// filter writes the compressed form to dst, and the input itself to untouched.
func (o *Output) filter(dst, untouched io.Writer) run.Filter {
	reader := o.job.Reader
	opts := compress.Options{
		Sources: Sources(o.job.Commands), Level: *o.job.Level,
		Limit: cmp.Or(reader.CutTo, reader.Limit), Reshape: reader.Model, Disabled: config.Current().Disabled,
	}
	original := io.Writer(&o.original)
	mayCut := !o.secret && opts.Level != compress.Lossless && config.Current().Saves()
	switch {
	case mayCut && o.job.DryRun:
		opts.Save = pretendToSave
	case mayCut:
		opts.Save, original = o.save, io.MultiWriter(original, o.saver.Stream())
	case !o.secret && !o.job.DryRun:
		original = io.MultiWriter(original, &o.detector)
	}
	// Stdout and stderr share the saved original, and a TOML filter drops lines.
	opts.Edited = o.hasCustom(opts)
	if !opts.Edited {
		opts.Position = func() (lines, bytes int) { return o.lines, o.bytes }
	}
	stream := compress.NewStream(io.MultiWriter(&o.shown, dst), opts)
	o.streams = append(o.streams, stream)
	// The original is written first, so that whatever is cut is already saved.
	first := o.withCustom(stream, opts)
	return filter{first, io.MultiWriter(untouched, original, first), o}
}

func (o *Output) save() (string, bool) {
	id, ok := o.saver.Save()
	if ok {
		o.recallID = id
	}
	o.saveFailed = !ok
	return id, ok
}

// pretendToSave returns an ID that costs as many tokens as most real ones.
func pretendToSave() (string, bool) { return "kwzrpd", true }

// measure returns the event of an output that is not held back. The
// pipe form cannot know whether its command failed, and records both cases.
func (o *Output) measure(failed bool) (e meter.Event, changed bool) {
	changed, cut := o.minified, false
	for _, s := range o.streams {
		changed, cut = changed || s.Summary().Changed, cut || s.Summary().Cut
	}
	for _, s := range o.custom {
		changed, cut = changed || s.Cut(), cut || s.Cut()
	}
	o.saver.Close(cut && !o.job.Draw.Held)

	e = o.event
	e.Reason = o.reason(changed)
	e.BytesBefore, e.BytesAfter = o.original.Size, o.shown.Size
	if shown := o.job.Reader.ShownWithoutRTK; shown != nil && e.Route == meter.Pipe {
		e.Baseline, e.BaselineOK = shown(e.BytesBefore, true), shown(e.BytesBefore, false)
	} else if shown != nil && shown(e.BytesBefore, failed) < e.Limit {
		e.Baseline = shown(e.BytesBefore, failed)
	}
	if cut {
		e.RecallID = o.recallID
	}
	// Compression can part a secret from the name that gives it away, so masking the shown text would not do.
	holdsSecret := o.secret || o.saver.SawSecret() || o.detector.End()
	if changed && !holdsSecret {
		e.Original, e.Shown = o.original.Start, o.shown.Start
	}
	return e, changed
}

// End follows the closing of every filter. It returns the event to record, and whether the reader got another text.
func (o *Output) End(failed bool) (e meter.Event, changed bool) {
	e, changed = o.measure(failed)
	e.Draw = o.job.Draw.ID
	if changed { // any other output is the same in both groups of a trial
		e = o.withPicked(e).InTrial(o.job.Draw)
	}
	return e, changed && !o.job.Draw.Held
}

// withPicked names the compressor that the content picked, by which a trial groups a call that has no other.
func (o *Output) withPicked(e meter.Event) meter.Event {
	if o.job.Draw.Share > 0 && e.Compressor == "" {
		for _, s := range o.streams {
			e.Picked = cmp.Or(e.Picked, s.Summary().Picked)
		}
	}
	return e
}

// Text does a job on output that is complete. It gives up, and neither saves nor books
// anything, if the output cannot be read or the result is too large for the reader's
// window. That happens wherever rtk may not cut, and the agent's own result then stands.
func Text(job Job, output io.Reader) (shown string, e meter.Event, changed bool) {
	if job.OnlyJSON {
		return jsonText(job, output)
	}
	window := job.Reader.Window
	replacesPreview := window.Previewed && job.Route == meter.After
	result := meter.Sample{Most: math.MaxInt}
	if replacesPreview {
		result.Most = (window.mostReplaced() + 1) * utf8.UTFMax // enough to tell that it is too large
	}
	o := Begin(job)
	f := o.filter(&result, io.Discard)
	_, err := io.Copy(f, output)
	_ = f.Close() // writing to a sample cannot fail

	floods := replacesPreview && utf8.RuneCount(result.Start) > window.mostReplaced()
	tooManyBytes := window.GiveUpOver > 0 && result.Size > int64(window.GiveUpOver)
	if err != nil || floods || tooManyBytes {
		o.saver.Close(false)
		e, _ = o.measure(false)
		e.BytesAfter, e.Original, e.Shown, e.RecallID = e.BytesBefore, nil, nil, ""
		e.Reason = o.reason(false)
		if err != nil {
			e.Reason = NoText
		}
		return "", e, false
	}
	e, changed = o.End(false)
	if job.Draw.Held {
		return "", e, false
	}
	return string(result.Start), e, changed
}

type filter struct {
	run.Filter
	input  io.Writer
	output *Output
}

func (f filter) Write(p []byte) (int, error) {
	n, err := f.input.Write(p)
	f.output.lines += bytes.Count(p, []byte{'\n'})
	f.output.bytes += len(p)
	return n, err
}
