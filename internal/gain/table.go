package gain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/screen"
)

const (
	lineWidth = 79
	gap       = "  "
	minBar    = 8
)

// A table has columns of names, then of figures, and may end in a bar.
type table struct {
	header []string
	names  int
	rows   [][]string
	bars   []int64 // a value for each row, or nil
	more   int     // rows that were left out
}

// add takes names and percentages as text, and counts as int64.
func (t *table) add(values ...any) {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = screen.Plain(fmt.Sprint(value))
		if n, ok := value.(int64); ok {
			cells[i] = humanize.Comma(n)
		}
		cells[i] = cmp.Or(cells[i], "(other)")
	}
	t.rows = append(t.rows, cells)
}

// widths fits the table to a line by narrowing names, never figures. What is left goes to the bar.
func (t *table) widths() (widths []int, spare int) {
	spare = lineWidth + len(gap)
	for i, title := range t.header {
		width := screen.Width(title)
		for _, row := range t.rows {
			width = max(width, screen.Width(row[i]))
		}
		widths, spare = append(widths, width), spare-width-len(gap)
	}
	needed := 0
	if t.bars != nil {
		needed = len(gap) + minBar
	}
	for ; spare < needed; spare++ {
		widest := 0
		for i := range t.names {
			if widths[i] > widths[widest] {
				widest = i
			}
		}
		widths[widest]--
	}
	return widths, spare
}

func (t *table) String() string {
	widths, spare := t.widths()
	line := func(row []string) string {
		cells := make([]string, len(row))
		for i, cell := range row {
			if i < t.names {
				cells[i] = fitName(cell, widths[i])
			} else {
				cells[i] = fmt.Sprintf("%*s", widths[i], cell)
			}
		}
		return strings.Join(cells, gap)
	}
	most := int64(1)
	for _, n := range t.bars {
		most = max(most, n)
	}
	var b strings.Builder
	b.WriteString(screen.Bold(line(t.header)) + "\n")
	for i, row := range t.rows {
		b.WriteString(line(row))
		if t.bars != nil && t.bars[i] > 0 {
			b.WriteString(gap + screen.AccentBar(float64(t.bars[i])/float64(most), spare-len(gap)))
		}
		b.WriteString("\n")
	}
	if t.more > 0 {
		fmt.Fprintf(&b, "and %d more, which --format json or csv lists\n", t.more)
	}
	return b.String()
}

// fitName clips a path from the front, since its end tells it from others.
func fitName(name string, width int) string {
	isPath, folders := strings.HasPrefix(name, "/"), strings.Split(name, "/")[1:]
	for isPath && len(folders) > 1 && screen.Width(name) > width {
		folders = folders[1:]
		name = "…/" + strings.Join(folders, "/")
	}
	return screen.Fit(name, width)
}
