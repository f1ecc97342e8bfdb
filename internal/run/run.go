// Package run starts the user's command and carries its output through a
// filter, so that to its caller rtk behaves as the command itself would: the
// same arguments, environment, stdin, signals and exit status.
package run

import (
	"io"
	"os"
	"syscall"
	"time"

	"golang.org/x/term"
)

// The places of the outputs in ownFiles. On Unix they are the descriptors themselves.
const (
	stdoutFD = 1
	stderrFD = 2
)

// ownFiles returns the descriptors, or on Windows the handles, of rtk's stdin, stdout and stderr.
func ownFiles() []uintptr {
	return []uintptr{uintptr(syscall.Stdin), uintptr(syscall.Stdout), uintptr(syscall.Stderr)}
}

// OnTerminal reports whether stdout is a terminal, be it a person's or an agent's.
func OnTerminal() bool { return term.IsTerminal(int(ownFiles()[stdoutFD])) }

// A Filter changes output on its way. Flush is called at intervals while the
// command runs, and twice in a row when rtk is told to stop.
type Filter interface {
	io.WriteCloser
	Flush() error
}

// An OutcomeWatcher is a Filter that must know, when it is closed, how the command
// ended. failed also says yes for one that closed its output and runs on.
type OutcomeWatcher interface {
	WatchOutcome(failed func() bool)
}

// Child runs the command with its output passing through filters, and closes
// them before it returns. Where stdout and stderr are one file they share a pipe
// and a filter, which keeps their lines in order. A stderr that goes to a file
// or a terminal of its own is left alone. brief says that the command is likely
// to end within milliseconds.
func Child(argv []string, brief bool, newFilter func(dst io.Writer) Filter) Status {
	files := ownFiles()
	merged := sameFile(os.Stdout, os.Stderr)
	destinations := []int{stdoutFD}
	if !merged && !isRegular(os.Stderr) && !term.IsTerminal(int(files[stderrFD])) {
		destinations = append(destinations, stderrFD)
	}
	var readEnds, writeEnds []*os.File
	for _, dst := range destinations {
		readEnd, writeEnd, err := os.Pipe()
		if err != nil {
			return Exec(argv) // out of descriptors: that costs the saving, not the command
		}
		files[dst] = writeEnd.Fd()
		readEnds, writeEnds = append(readEnds, readEnd), append(writeEnds, writeEnd)
	}
	if merged {
		files[stderrFD] = files[stdoutFD]
	}

	signals := catchSignals()
	var forward forwarder
	defer forward.close()
	forward.open(brief)
	child, err := launch(argv, files)
	for _, writeEnd := range writeEnds {
		writeEnd.Close()
	}
	if err != nil {
		return startFailure(argv[0], err)
	}
	var r relay
	for i, dst := range destinations {
		r.add(readEnds[i], dst, newFilter) // only now, so that the command need not wait for it
	}
	for _, s := range r.streams {
		if w, ok := s.filter.(OutcomeWatcher); ok {
			w.WatchOutcome(child.failed)
		}
	}
	go r.watch(signals, func(sig syscall.Signal) { forward.note(sig, child) })
	r.copy(child.ended)
	return child.wait().after(r.writeErr)
}

// Stdin passes rtk's own input through a filter. In a shell's pipeline it ends
// when the command before it does, even if a background process still holds the
// pipe. pipeForm vouches that rtk is in such a pipeline, and that the shell runs
// nothing else.
func Stdin(newFilter func(dst io.Writer) Filter, pipeForm bool) Status {
	r := relay{outlastReader: true}
	r.add(os.Stdin, stdoutFD, newFilter)
	go r.watch(catchSignals(), func(syscall.Signal) {})
	command := writer{pipeForm: pipeForm}
	r.copy(func() bool { return r.stopSignal() != 0 || command.ended() })
	return Status{signal: r.stopSignal()}.after(r.writeErr)
}

func isRegular(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular()
}

// failed allows for the moment between the closing of a process's pipes and its end.
func (p *process) failed() bool {
	for deadline := time.Now().Add(grace); !p.ended(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return true
		}
	}
	return p.wait() != Status{}
}
