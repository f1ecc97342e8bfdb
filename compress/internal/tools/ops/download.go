package ops

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

// A download folds what curl or wget says about a transfer. The body may be a
// file, so nothing else is touched, unless it is an API's JSON.
type download struct {
	chatter engine.Taker
	json    engine.Compressor // nil unless the body is JSON, or may yet be
	isFile  bool              // a URL names a file, so other rules must keep off as well
	begun   bool              // the body's first line has been seen
}

func newDownload(c engine.Call, chatter engine.Taker) *download {
	d := &download{chatter: chatter, isFile: slices.ContainsFunc(c.Args, isFileURL) && !savesDownload(c)}
	if c.Alone && !d.isFile {
		d.json = c.StartTool("json")
	}
	return d
}

func savesDownload(c engine.Call) bool {
	if c.Name == "wget" {
		return !strings.Contains(strings.Join(c.Args, ""), "O-")
	}
	return c.HasFlag("-o", "--output", "-O", "--remote-name")
}

func isFileURL(arg string) bool {
	_, address, ok := strings.Cut(arg, "://")
	address, _, _ = strings.Cut(address, "?")
	_, file, _ := strings.Cut(address, "/")
	extension := path.Ext(file)
	isRaw := strings.HasPrefix(address, "raw.") || strings.Contains(file, "/raw/")
	typed := len(extension) > 1 && len(extension) < 6 && scan.IsLetter(extension[1]) && extension != ".json"
	return ok && (isRaw || typed)
}

func (d *download) Fold(lines []string, out *engine.Sink) {
	var rest engine.Sink
	engine.FoldRecords(lines, &rest, d.chatter)
	for _, l := range rest.Lines {
		if !d.begun && l.Mark == engine.Open && !scan.IsBlank(l.Text) && !isTransferNote(l.Text) {
			d.begun = true
			if !jsonfold.StartsLikeJSON(l.Text) {
				d.json = nil
			}
		}
	}
	if d.json != nil {
		rest.Lines = engine.Apply(d.json, rest.Lines, &engine.Sink{Cuts: out.Cuts}, false)
	}
	for _, l := range rest.Lines {
		if d.isFile && l.Mark == engine.Open {
			l.Mark = engine.Quoted
		}
		out.Lines = append(out.Lines, l)
	}
}

// isTransferNote reports what may stand before a body: a header, or a line of -v.
func isTransferNote(text string) bool {
	isHeader := strings.HasSuffix(text, "\r") && strings.Contains(text, ": ")
	return isHeader || scan.HasAnyPrefix(text, "* ", "> ", "< ", "HTTP/")
}

func startWget(c engine.Call) engine.Compressor { return newDownload(c, takeWgetDots) }

// takeWgetDots says only how far the rows of dots got.
func takeWgetDots(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isWgetDots)
	if n > 0 {
		size, rest, _ := strings.Cut(strings.TrimLeft(lines[n-1], " "), " ")
		out.Put(size + " ... " + strings.Join(strings.Fields(strings.TrimLeft(rest, " .,")), " "))
	}
	return n
}

func isWgetDots(text string) bool {
	dots, ok := strings.CutPrefix(scan.AfterNumber(scan.Unindent(text)), "K ")
	isRow := ok && scan.HasAnyPrefix(dots, ".", ",") && len(dots) > 50
	return isRow && strings.Trim(dots, " .,0123456789%KMGT=dhms\r") == ""
}
