package sqlite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"os"
)

const (
	walHeaderSize   = 32
	frameHeaderSize = 24
	walMagic        = 0x377f0682 // plus 1 if checksums read big-endian words
)

// A wal is an index of the committed part of a write-ahead log.
type wal struct {
	file     *os.File
	header   [walHeaderSize]byte
	pageSize int              // 0 if the header is not valid
	frames   map[uint32]int64 // where the latest copy of each page starts
	end      int64            // of the last commit
	sum      checksum         // up to there
	// unfinished is the file's state when frames with no commit were last seen
	// after end. They are not read again until it differs.
	unfinished [2]int64
}

type checksum [2]uint32

func (w *wal) close() {
	if w.file != nil {
		_ = w.file.Close()
		w.file = nil
	}
}

// refresh indexes new commits, and reports whether there were any or the log
// has started over. It opens the file anew, since writers delete and recreate it.
func (w *wal) refresh(path string) (changed bool, err error) {
	w.close()
	file, info, err := openRegular(path)
	var header [walHeaderSize]byte
	if err == nil {
		w.file = file
		_, err = file.ReadAt(header[:], 0)
	}
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, io.EOF) {
		header = [walHeaderSize]byte{}
	} else if err != nil {
		return false, err
	}
	if changed = header != w.header; changed {
		w.restart(header)
	}
	if w.pageSize == 0 {
		return changed, nil
	}
	state := [2]int64{info.Size(), info.ModTime().UnixNano()}
	if state == w.unfinished {
		return changed, nil
	}
	before := w.end
	unfinished, err := w.readFrames()
	if unfinished {
		w.unfinished = state
	}
	return changed || w.end != before, err
}

// restart forgets every frame. As in SQLite, a log with a bad header is empty.
func (w *wal) restart(header [walHeaderSize]byte) {
	*w = wal{file: w.file, header: header, frames: map[uint32]int64{}, end: walHeaderSize}
	w.sum = w.add(checksum{}, header[:24])
	size := int(binary.BigEndian.Uint32(header[8:]))
	if binary.BigEndian.Uint32(header[:])&^1 == walMagic && isPageSize(size) && w.sum == storedSum(header[24:]) {
		w.pageSize = size
	}
}

// readFrames reads on to the first frame that is torn or left from an older log.
func (w *wal) readFrames() (unfinished bool, err error) {
	frame, pending, sum := make([]byte, frameHeaderSize+w.pageSize), map[uint32]int64{}, w.sum
	for at := w.end; ; at += int64(len(frame)) {
		if _, err := w.file.ReadAt(frame, at); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return false, err
		}
		if !bytes.Equal(frame[8:16], w.header[16:24]) { // the salt
			break
		}
		if sum = w.add(w.add(sum, frame[:8]), frame[frameHeaderSize:]); sum != storedSum(frame[16:]) {
			break
		}
		pending[binary.BigEndian.Uint32(frame)] = at + frameHeaderSize
		if isCommit := binary.BigEndian.Uint32(frame[4:]) != 0; isCommit {
			maps.Copy(w.frames, pending)
			clear(pending)
			w.end, w.sum = at+int64(len(frame)), sum
		}
	}
	return len(pending) > 0, nil
}

func (w *wal) add(sum checksum, data []byte) checksum {
	bigEndian := w.header[3]&1 == 1
	for ; len(data) >= 8; data = data[8:] {
		a, b := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])
		if bigEndian {
			a, b = binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[4:])
		}
		sum[0] += a + sum[1]
		sum[1] += b + sum[0]
	}
	return sum
}

func storedSum(b []byte) checksum {
	return checksum{binary.BigEndian.Uint32(b), binary.BigEndian.Uint32(b[4:])}
}
