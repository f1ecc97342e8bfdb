package shrink

import (
	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/run"
)

// withCustom puts the job's TOML filter, if it has one, in front of stream, which
// still folds what is left and keeps it within the host's limit.
func (o *Output) withCustom(stream *compress.Stream, opts compress.Options) run.Filter {
	if !o.hasCustom(opts) {
		return stream
	}
	custom := o.job.Custom.NewStream(stream, filters.Options{
		MayCut: opts.MayCut, Save: opts.Save, Stderr: len(o.streams) > 1,
		Size:   func() int64 { return o.original.Size },
		Failed: func() bool { return o.job.Failed || o.failed != nil && o.failed() },
	})
	o.custom = append(o.custom, custom)
	return custom
}

func (o *Output) hasCustom(opts compress.Options) bool {
	if o.job.Custom == nil || opts.Save == nil {
		return false
	}
	return o.job.Reader.Model || !filters.AsksForData(Principal(o.job.Commands).Args)
}

// WatchOutcome makes filter a [run.OutcomeWatcher].
func (f filter) WatchOutcome(failed func() bool) { f.output.failed = failed }
