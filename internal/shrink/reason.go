package shrink

import (
	"cmp"
	"slices"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/rewrite"
)

// Why an output that rtk had in hand went out as it was. Package decide gives each its words.
const (
	FileRead      = "file-read"
	TooShort      = "too-short"
	NothingToFold = "nothing-to-fold"
	HoldsSecret   = "secret"
	CannotSave    = "cannot-save"
	CuttingOff    = "cutting-off"
	CompressorOff = "compressor-off"
	Fault         = "compressor-fault"
	NotInTable    = "not-in-table"
	NoText        = "no-text"
)

// shortOutput is the size in bytes under which an unchanged output is put down to its length.
const shortOutput = 500

// reason says why the output was not changed. A fault is told even if a part of it was.
func (o *Output) reason(changed bool) string {
	job := o.job
	faulted := slices.ContainsFunc(o.streams, func(s *compress.Stream) bool { return s.Summary().Fault != nil })
	onlyReads := !slices.ContainsFunc(job.Commands, func(c rewrite.Command) bool { return !c.Read })
	short := o.original.Size < shortOutput
	overLimit := o.original.Size > int64(cmp.Or(job.Reader.CutTo, job.Reader.Limit))
	cuttingOff := *job.Level == compress.Lossless || !config.Current().Saves()
	switch {
	case faulted:
		return Fault
	case changed:
		return ""
	case o.hasDisabledCompressor():
		return CompressorOff
	case onlyReads:
		return cmp.Or(job.Unserved, FileRead)
	case o.secret && !short:
		return HoldsSecret
	case o.saveFailed:
		return CannotSave
	case overLimit && cuttingOff:
		return CuttingOff
	case Principal(job.Commands).Tool == "" && job.Custom == nil:
		return cmp.Or(job.Unserved, NotInTable)
	case short:
		return TooShort
	}
	return NothingToFold
}
