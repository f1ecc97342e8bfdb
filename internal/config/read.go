package config

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"syscall"
)

// maxFile is the size of the largest file that is read.
const maxFile = 1 << 20

// LinesWith returns the lines of the file at path that hold word, or none if there
// is no file. It reads through one small buffer: to a new process, fresh memory
// for the whole file costs more than the search.
func LinesWith(path, word string) (string, error) {
	f, _, err := openSmall(path)
	if isAbsent(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer f.close()
	var lines strings.Builder
	lines.Grow(4096) // each smaller size on the way would touch new pages
	scanner, wanted := bufio.NewScanner(io.LimitReader(f, maxFile)), []byte(word)
	scanner.Split(wholeLines)
	for scanner.Scan() {
		for text := scanner.Bytes(); ; {
			at := bytes.Index(text, wanted)
			if at < 0 {
				break
			}
			var line []byte
			line, text, _ = bytes.Cut(text[bytes.LastIndexByte(text[:at], '\n')+1:], []byte("\n"))
			lines.Write(line)
			lines.WriteByte('\n')
		}
	}
	return lines.String(), scanner.Err()
}

// wholeLines is a [bufio.SplitFunc] that takes all the complete lines at once.
func wholeLines(data []byte, atEOF bool) (int, []byte, error) {
	if !atEOF {
		data = data[:bytes.LastIndexByte(data, '\n')+1]
	}
	if len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), data, nil
}

func readSmall(path string) ([]byte, error) {
	f, size, err := openSmall(path)
	if err != nil {
		return nil, err
	}
	defer f.close()
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, maxFile)); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// A descriptor stands in for os.File, which would start the runtime's poller on every command.
type descriptor int

func openSmall(path string) (f descriptor, size int64, err error) {
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	fd, err := uninterrupted(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return 0, 0, err
	}
	var info syscall.Stat_t
	switch _, err = uninterrupted(func() (int, error) { return 0, syscall.Fstat(fd, &info) }); {
	case err != nil:
	case info.Mode&syscall.S_IFMT != syscall.S_IFREG:
		err = errors.New("it is not a regular file")
	case info.Size > maxFile:
		err = errors.New("it is over the limit of 1 MB")
	default:
		return descriptor(fd), info.Size, nil
	}
	descriptor(fd).close()
	return 0, 0, err
}

func (f descriptor) Read(p []byte) (int, error) {
	n, err := uninterrupted(func() (int, error) { return syscall.Read(int(f), p) })
	if n == 0 && len(p) > 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}

func (f descriptor) close() { _ = syscall.Close(int(f)) }

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
