package sqlite

import "encoding/binary"

const (
	interiorPage = 5
	leafPage     = 13
	maxDepth     = 20 // SQLite's own limit
	batchPages   = 32 // read between two checks for a writer
)

// A cell is a row as its leaf page holds it.
type cell struct {
	id, size int64
	local    []byte   // the start of the record
	overflow []uint32 // the pages with the rest, as far as they are known
}

// A walk collects the next few rows of a table's b-tree.
type walk struct {
	db    *DB
	from  int64 // the first rowid that is wanted
	back  bool
	pages int // how many more may be read, once there is a row
	cells []cell
}

func (w *walk) before(a, b int64) bool { return a != b && a < b != w.back }

func (w *walk) full() bool { return w.pages <= 0 && len(w.cells) > 0 }

func (w *walk) descend(number uint32, depth int) error {
	// In a sound tree, the first row is at most two descents away.
	if w.pages--; depth > maxDepth || w.pages < -3*maxDepth {
		return corrupt("a table's pages form a loop")
	}
	page := make([]byte, w.db.usable)
	if err := w.db.readAt(page, number, 0); err != nil {
		return err
	}
	header := page
	if number == 1 {
		header = page[100:]
	}
	count := int(binary.BigEndian.Uint16(header[3:]))
	switch {
	case header[0] == leafPage && 8+2*count <= len(header):
		return w.leaf(page, header[8:8+2*count])
	case header[0] == interiorPage && 12+2*count <= len(header):
		return w.interior(page, header[12:12+2*count], binary.BigEndian.Uint32(header[8:]), depth)
	}
	return corrupt("a bad page in a table")
}

func (w *walk) interior(page, pointers []byte, rightmost uint32, depth int) error {
	// Each cell has a child and the highest rowid that the child may hold.
	children, start := make([]uint32, 0, len(pointers)/2+1), 0
	for i := range len(pointers) / 2 {
		b := cellAt(page, pointers, i)
		key, n := varint(b[min(4, len(b)):])
		if n == 0 {
			return corrupt("a bad cell")
		}
		if children = append(children, binary.BigEndian.Uint32(b)); key < w.from {
			start = i + 1
		}
	}
	children = append(children, rightmost)
	for i := start; i >= 0 && i < len(children) && !w.full(); i += step(w.back) {
		if err := w.descend(children[i], depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) leaf(page, pointers []byte) error {
	count := len(pointers) / 2
	for i := range count {
		if w.back {
			i = count - 1 - i
		}
		c, ok := w.db.parseCell(cellAt(page, pointers, i))
		switch {
		case !ok:
			return corrupt("a bad cell")
		case len(w.cells) > 0 && !w.before(w.cells[len(w.cells)-1].id, c.id):
			return corrupt("rows out of order")
		case !w.before(c.id, w.from):
			w.cells = append(w.cells, c)
		}
	}
	return nil
}

func step(back bool) int {
	if back {
		return -1
	}
	return 1
}

func cellAt(page, pointers []byte, i int) []byte {
	return page[min(len(page), int(binary.BigEndian.Uint16(pointers[2*i:]))):]
}

func (db *DB) parseCell(b []byte) (c cell, ok bool) {
	size, n := varint(b)
	id, m := varint(b[n:])
	b = b[n+m:]
	usable := int64(db.usable)
	if m == 0 || size < 1 || size > db.pages*usable {
		return c, false
	}
	most, least := usable-35, (usable-12)*32/255-23
	if size <= most {
		return cell{id: id, size: size, local: b[:min(size, int64(len(b)))]}, size <= int64(len(b))
	}
	local := least + (size-least)%(usable-4)
	if local > most {
		local = least
	}
	if local+4 > int64(len(b)) {
		return c, false
	}
	return cell{id, size, b[:local], []uint32{binary.BigEndian.Uint32(b[local:])}}, true
}

// slice returns n bytes of a record. Of the overflow pages before them, it
// reads only the links.
func (db *DB) slice(c *cell, offset, n int64) ([]byte, error) {
	local := int64(len(c.local))
	switch {
	case offset < 0 || n < 0 || n > c.size-offset:
		return nil, corrupt("a value runs past its row")
	case offset+n <= local:
		return c.local[offset : offset+n], nil
	}
	out, perPage := make([]byte, n), int64(db.usable-4)
	for done := int64(copy(out, c.local[min(offset, local):])); done < n; {
		index, within := (offset+done-local)/perPage, (offset+done-local)%perPage
		for int64(len(c.overflow)) <= index {
			var next [4]byte
			if err := db.readAt(next[:], c.overflow[len(c.overflow)-1], 0); err != nil {
				return nil, err
			}
			c.overflow = append(c.overflow, binary.BigEndian.Uint32(next[:]))
		}
		end := min(n, done+perPage-within)
		if err := db.readAt(out[done:end], c.overflow[index], 4+int(within)); err != nil {
			return nil, err
		}
		done = end
	}
	return out, nil
}

// varint decodes SQLite's variable-length integer. n is 0 if b ends too soon.
func varint(b []byte) (value int64, n int) {
	for i, c := range b {
		if i == 8 {
			return value<<8 | int64(c), 9
		}
		if value = value<<7 | int64(c&0x7f); c < 0x80 {
			return value, i + 1
		}
	}
	return 0, 0
}
