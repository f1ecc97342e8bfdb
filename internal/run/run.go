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

// Exec replaces rtk with the command. It returns only if that cannot start.
func Exec(argv []string) Status {
	_, err := start(argv, func(path string, argv []string) (int, error) {
		return 0, syscall.Exec(path, argv, os.Environ())
	})
	return startFailure(argv[0], err)
}

// Child runs the command with its output passing through filters, and closes
// them before it returns. Where stdout and stderr are one file they share a pipe
// and a filter, which keeps their lines in order. A stderr that goes to a file
// or a terminal of its own is left alone. brief says that the command is likely
// to end within milliseconds.
func Child(argv []string, brief bool, newFilter func(dst io.Writer) Filter) Status {
	merged := sameFile(os.Stdout, os.Stderr)
	destinations := []int{syscall.Stdout}
	if !merged && !isRegular(os.Stderr) && !term.IsTerminal(syscall.Stderr) {
		destinations = append(destinations, syscall.Stderr)
	}
	files := []uintptr{0, 1, 2}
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
		files[syscall.Stderr] = files[syscall.Stdout]
	}

	signals := catchSignals()
	var forward forwarder
	defer forward.close()
	if brief {
		time.AfterFunc(briefRun, forward.post)
	} else {
		forward.post()
	}
	pid, err := start(argv, func(path string, argv []string) (int, error) {
		return syscall.ForkExec(path, argv, &syscall.ProcAttr{Env: os.Environ(), Files: files, Sys: childAttributes()})
	})
	for _, writeEnd := range writeEnds {
		writeEnd.Close()
	}
	if err != nil {
		return startFailure(argv[0], err)
	}
	child := &process{pid: pid}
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
	r.add(os.Stdin, syscall.Stdout, newFilter)
	go r.watch(catchSignals(), func(syscall.Signal) {})
	command := writer{pipeForm: pipeForm}
	r.copy(func() bool { return r.stopSignal() != 0 || command.ended() })
	return Status{signal: r.stopSignal()}.after(r.writeErr)
}

func isRegular(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular()
}

func sameFile(a, b *os.File) bool {
	infoA, errA := a.Stat()
	infoB, errB := b.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
