package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/run"
)

const (
	allLines   = -1
	readBuffer = 64 << 10
)

// An excerpt says which lines of a file to print.
type excerpt struct {
	head, tail int
	numbered   bool
}

// readFiles is `rtk read`. Like cat, it goes on after a file that it cannot read.
func readFiles(args []string) error {
	e, level := excerpt{head: allLines, tail: allLines}, "none"
	files, err := verbFlags{
		"--head-lines": &e.head, "--max-lines": &e.head, "-m": &e.head, "--tail-lines": &e.tail,
		"--line-numbers": &e.numbered, "-n": &e.numbered, "--level": &level, "-l": &level,
	}.parse("read", args)
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		return usagef("read needs a file, or - for stdin")
	case e.head != allLines && e.tail != allLines:
		return usagef("--tail-lines cannot be used with --head-lines or --max-lines")
	case !slices.Contains([]string{"none", "minimal", "aggressive"}, level):
		return usagef("unknown level %q: use none, minimal or aggressive", level)
	}
	event := runEvent(host.Calling(), meter.Wrap)
	event.Command = "read"
	meter.Record(event)

	var status error
	for _, name := range files {
		var unreadable *fs.PathError
		switch err := e.printFile(run.Stdout(), name); {
		case errors.As(err, &unreadable):
			fmt.Fprintf(os.Stderr, "rtk: %s: %v\n", name, unreadable.Err)
			status = exitStatus(1)
		case errors.Is(err, syscall.EPIPE):
			return exitStatus(128 + int(syscall.SIGPIPE))
		case err != nil:
			return fmt.Errorf("write error: %w", err)
		}
	}
	return status
}

func (e excerpt) printFile(dst io.Writer, name string) (err error) {
	src := os.Stdin
	if name != "-" {
		if src, err = os.Open(name); err != nil {
			return err
		}
		defer src.Close()
	}
	if isOwnOutput(src) {
		return &fs.PathError{Err: errors.New("input file is output file")}
	}
	switch {
	case e.tail != allLines:
		return e.printTail(dst, src)
	case e.head != allLines || e.numbered:
		return e.printHead(dst, src)
	}
	_, err = io.Copy(dst, struct{ io.Reader }{src}) // File.WriteTo would report a failed write as its own
	return err
}

// isOwnOutput catches `rtk read f >>f`, which would fill the disk.
func isOwnOutput(src *os.File) bool {
	in, inErr := src.Stat()
	out, outErr := os.Stdout.Stat()
	return inErr == nil && outErr == nil && in.Mode().IsRegular() && in.Size() > 0 && os.SameFile(in, out)
}

// printHead holds one buffer, however long a line is.
func (e excerpt) printHead(dst io.Writer, src io.Reader) error {
	r, w := bufio.NewReaderSize(src, readBuffer), bufio.NewWriterSize(dst, readBuffer)
	for done, atStart := 0, true; done != e.head; {
		if r.Buffered() == 0 { // the next read may wait
			if err := w.Flush(); err != nil {
				return err
			}
		}
		part, err := r.ReadSlice('\n')
		if e.numbered && atStart && len(part) > 0 {
			writeNumber(w, done+1)
		}
		if _, err := w.Write(part); err != nil {
			return err
		}
		switch atStart = err == nil; {
		case atStart:
			done++
		case errors.Is(err, io.EOF):
			return w.Flush()
		case !errors.Is(err, bufio.ErrBufferFull):
			return errors.Join(err, w.Flush())
		}
	}
	return w.Flush()
}

// printTail holds only the lines that it may have to print.
func (e excerpt) printTail(dst io.Writer, src io.Reader) error {
	var last [][]byte
	skipped := 0
	for r := bufio.NewReaderSize(src, readBuffer); ; {
		line, err := r.ReadBytes('\n')
		if len(line) > 0 {
			last = append(last, line)
		}
		if len(last) > e.tail {
			last, skipped = last[1:], skipped+1
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	w := bufio.NewWriterSize(dst, readBuffer)
	for i, line := range last {
		if e.numbered {
			writeNumber(w, skipped+i+1)
		}
		_, _ = w.Write(line) // Flush reports it
	}
	return w.Flush()
}

func writeNumber(w *bufio.Writer, n int) { fmt.Fprintf(w, "%6d\t", n) }
