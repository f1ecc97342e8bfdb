package verbs

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

const (
	allLines   = -1
	readBuffer = 64 << 10
)

// An Excerpt says which lines of a file to print.
type Excerpt struct {
	head, tail int
	numbered   bool
}

// ParseRead reads the arguments of `rtk read`.
func ParseRead(args []string) (e Excerpt, files []string, err error) {
	e = Excerpt{head: allLines, tail: allLines}
	level := "none"
	files, err = flagSet{
		"--head-lines": &e.head, "--max-lines": &e.head, "-m": &e.head, "--tail-lines": &e.tail,
		"--line-numbers": &e.numbered, "-n": &e.numbered, "--level": &level, "-l": &level,
	}.parse("read", args)
	switch {
	case err != nil:
	case len(files) == 0:
		err = errors.New("read needs a file, or - for stdin")
	case e.head != allLines && e.tail != allLines:
		err = errors.New("--tail-lines cannot be used with --head-lines or --max-lines")
	case !oneOf(level, "none", "minimal", "aggressive"):
		err = fmt.Errorf("unknown level %q: use none, minimal or aggressive", level)
	}
	return e, files, err
}

// Print copies the lines from a file, or from stdin for "-". A failure to read is an [fs.PathError].
func (e Excerpt) Print(dst io.Writer, name string) (err error) {
	src := os.Stdin
	if name != "-" {
		src, err = os.Open(name)
		if err != nil {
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
func (e Excerpt) printHead(dst io.Writer, src io.Reader) error {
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
		atStart = err == nil
		switch {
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
func (e Excerpt) printTail(dst io.Writer, src io.Reader) error {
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
		}
		if err != nil {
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
