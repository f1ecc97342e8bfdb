package discover

import (
	"cmp"
	"encoding/binary"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/secret"
	"github.com/rtk/rtk/internal/shrink"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/tokens"
	"github.com/rtk/rtk/rewrite"
)

// A scan is the replay of one file. It depends on no filter and on no journal, so
// that it can be cached, and it holds no output and no arguments.
type scan struct {
	Names    []string // of sessions, projects, commands and compressors
	Calls    []byte   // packed, since one database can hold a million
	Overhead int64    // the tokens that rtk would add to each conversation
	Skipped  int
}

// A call is what is kept of a shell call.
type call struct {
	offer, identity                 uint64 // hashes: what the journal knows it by, and what its copies share
	time                            int64  // in seconds
	session, project, command, tool uint32 // indexes of Names
	before, after                   uint32 // tokens
	fate                            fate
}

// A fate is what rtk would have made of a call.
type fate uint8

const (
	unchanged fate = iota
	changed
	fileRead // unchanged by design
	partial  // the agent did not keep the whole output
	ranRTK
	disabled
)

const packedSize = 3*8 + 6*4 + 1

func (c call) appendTo(b []byte) []byte {
	for _, n := range [...]uint64{c.offer, c.identity, uint64(c.time)} {
		b = binary.LittleEndian.AppendUint64(b, n)
	}
	for _, n := range [...]uint32{c.session, c.project, c.command, c.tool, c.before, c.after} {
		b = binary.LittleEndian.AppendUint32(b, n)
	}
	return append(b, byte(c.fate))
}

// each visits the calls in the order in which they were recorded.
func (s scan) each(visit func(call)) {
	long, short := binary.LittleEndian.Uint64, binary.LittleEndian.Uint32
	for b := s.Calls; len(b) >= packedSize; b = b[packedSize:] {
		c := call{
			long(b), long(b[8:]), int64(long(b[16:])),
			short(b[24:]), short(b[28:]), short(b[32:]), short(b[36:]), short(b[40:]), short(b[44:]), fate(b[48]),
		}
		if int(max(c.session, c.project, c.command, c.tool)) < len(s.Names) { // a cache can be damaged
			visit(c)
		}
	}
}

// replayFile replays every call of a file that ran. read is told of each output's size.
func replayFile(h host.Host, log history.Log, f history.File, read func(bytes int64)) (scan, error) {
	var s scan
	indexes, projects := map[string]uint32{}, map[string]string{"": ""}
	index := func(name string) uint32 {
		if _, ok := indexes[name]; !ok {
			name = strings.Clone(name)
			indexes[name] = uint32(len(s.Names))
			s.Names = append(s.Names, name)
		}
		return indexes[name]
	}
	unknown := 0
	torn, err := log.Calls(f, func(c history.Call) {
		read(int64(len(c.Output)))
		if c.Outcome == history.Pending || c.Outcome == history.Refused {
			return
		}
		if c.Command == "" && c.Tool == "" || c.Time.IsZero() {
			unknown++
			return
		}
		if _, ok := projects[c.Dir]; !ok {
			projects[c.Dir] = state.Project(c.Dir)
		}
		r := h.Replay(c)
		if s.Overhead == 0 && r.Overhead != "" {
			s.Overhead = tokens.Count(r.Overhead)
		}
		main := mainCommand(c, r.Job)
		fate, before, after := replay(c, r)
		if r.Notice != "" && (fate == changed || fate == unchanged) {
			after += tokens.Count(r.Notice)
		}
		if fate == unchanged && main.Read {
			fate = fileRead
		}
		s.Calls = call{
			offer:    history.Hash(c.Session, c.ID),
			identity: history.Hash(c.ID, strconv.FormatInt(c.Time.UnixNano(), 10), main.Name),
			time:     c.Time.Unix(), session: index(c.Session), project: index(projects[c.Dir]),
			command: index(cmp.Or(secret.Mask(main.Name), otherCommands)), tool: index(main.Tool),
			before: uint32(before), after: uint32(after), fate: fate,
		}.appendTo(s.Calls)
	})
	s.Skipped = torn + unknown
	return s, err
}

// replay compresses a call's output, and weighs it as the meter would.
func replay(c history.Call, r host.Replay) (f fate, before, after int64) {
	if file, ok := r.Output.(io.Closer); ok {
		defer file.Close()
	}
	size := int64(len(c.Output))
	e := meter.Event{Limit: r.Job.Reader.Limit, BytesBefore: size, BytesAfter: size}
	switch {
	case r.Job.Commands == nil && strings.Contains(c.Command, offSwitch):
		f = disabled
	case c.Outcome == history.Rewritten, r.Job.Commands == nil && runsRTK(c.Command):
		f = ranRTK
	case r.Job.Commands == nil:
	case r.Output == nil:
		f = partial
	case onlyReads(r.Job):
	case isWrappedChain(r.Job):
		return replayChain(r.Job, r.Output)
	default:
		if _, result, ok := shrink.Text(r.Job, r.Output); ok {
			f, e = changed, result
		}
	}
	before, after = meter.Weigh(e, !c.Failed)
	return f, before, after
}

// onlyReads reports an output that is all files' text, which no compressor changes.
func onlyReads(job shrink.Job) bool {
	printsMore := func(c rewrite.Command) bool { return !c.Read }
	return !job.OnlyJSON && len(job.Commands) > 0 && !slices.ContainsFunc(job.Commands, printsMore)
}

const (
	offSwitch     = "RTK_DISABLED=1"
	otherCommands = "(other)" // lines that cannot be parsed, or in which nothing should print
)

// mainCommand returns the command by which a call is listed, whatever the route and the settings make of it.
func mainCommand(c history.Call, job shrink.Job) rewrite.Command {
	if c.Tool != "" {
		main := shrink.Principal(job.Commands)
		main.Name = job.OwnTool
		return main
	}
	if job.Printers != nil && !strings.Contains(c.Command, offSwitch) {
		return shrink.Principal(job.Printers)
	}
	line := decide.Shell(c.Shell).AsPOSIX(c.Command)
	return shrink.Principal(rewrite.Printers(strings.ReplaceAll(line, offSwitch, "RTK_DISABLED=0")))
}

func runsRTK(line string) bool {
	if !strings.Contains(line, "rtk") {
		return false
	}
	commands, _ := rewrite.Commands(line)
	return slices.ContainsFunc(commands, func(c rewrite.Simple) bool {
		// Peeling takes rtk off too, unless one of its own subcommands follows.
		through := min(len(c.Words), len(c.Words)-len(c.Peeled())+1)
		return slices.ContainsFunc(c.Words[:through], func(word string) bool {
			return strings.TrimSuffix(filepath.Base(word), ".exe") == "rtk"
		})
	})
}
