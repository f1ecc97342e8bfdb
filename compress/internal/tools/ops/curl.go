package ops

import (
	"path"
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
	begun   bool              // the body has
}

func newDownload(c engine.Call, chatter engine.Taker) *download {
	d := &download{chatter: chatter}
	for _, arg := range c.Args {
		d.isFile = d.isFile || isFileURL(arg)
	}
	d.isFile = d.isFile && !savesDownload(c)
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
	return ok && (strings.HasPrefix(address, "raw.") || strings.Contains(file, "/raw/") ||
		len(extension) > 1 && len(extension) < 6 && scan.IsLetter(extension[1]) && extension != ".json")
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
	return scan.HasAnyPrefix(text, "* ", "> ", "< ", "HTTP/") || strings.HasSuffix(text, "\r") && strings.Contains(text, ": ")
}

const (
	curlMeterHead    = "  % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current"
	curlMeterSubhead = "                                 Dload  Upload   Total   Spent    Left  Speed"
	curlFrameWidth   = 78
)

type curl struct {
	verbose, saves bool
	metered        bool // the meter's heading has been seen
	secured        bool // the TLS handshake is over
}

func startCurl(c engine.Call) engine.Compressor {
	state := &curl{verbose: c.HasFlag("-v", "--verbose"), saves: savesDownload(c)}
	return newDownload(c, state.take)
}

func isCurlMeterHead(text string) bool { return text == curlMeterHead }

func (c *curl) take(lines []string, out *engine.Sink) int {
	if lines[0] == curlMeterHead || lines[0] == curlMeterSubhead {
		c.metered = true
		return 1
	}
	if text, frame := cutCurlFrames(lines[0]); c.metered && frame != nil {
		// A meter that ends a line says how far the transfer got.
		if text == "" && (frame[0] != "100" || c.saves) && (frame[3] != "0" || frame[5] != "0") {
			out.Put(curlProgress(frame))
		}
		if text != "" && (!c.verbose || !isCurlChatter(text)) {
			out.Pass(text)
		}
		return 1
	}
	if c.verbose {
		return c.takeChatter(lines, out)
	}
	return 0
}

// cutCurlFrames returns text without the meter's frames, and the fields of the last.
func cutCurlFrames(text string) (rest string, last []string) {
	for strings.HasPrefix(text, "\r") && len(text) > curlFrameWidth {
		frame := text[1 : 1+curlFrameWidth]
		fields := strings.Fields(frame)
		if len(fields) < 12 || strings.Trim(frame, " 0123456789:.-kMGTPdh") != "" {
			break
		}
		text, last = text[1+curlFrameWidth:], fields
	}
	return text, last
}

func curlProgress(frame []string) string {
	text := "received " + frame[3]
	if frame[5] != "0" {
		text += ", sent " + frame[5]
	}
	return text + " bytes (" + frame[0] + "%)"
}

// takeChatter drops the steps of TLS. Of a handshake that is not known to have
// ended, the last step stays.
func (c *curl) takeChatter(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isCurlChatter)
	if n < len(lines) && scan.HasAnyPrefix(lines[n], "* SSL connection using ", "* Connected to ") {
		c.secured = strings.HasPrefix(lines[n], "* SSL ")
	}
	for i := n - 1; i >= 0 && !c.secured; i-- {
		if strings.Contains(lines[i], ", TLS handshake, ") {
			out.Put(lines[i])
			break
		}
	}
	return n
}

func isCurlChatter(text string) bool {
	if scan.HasAnyPrefix(text, "{ [", "} [") {
		return strings.HasSuffix(text, " bytes data]")
	}
	if !strings.HasPrefix(text, "* TLSv1.") {
		return text == "* old SSL session ID is stale, removing"
	}
	_, step, _ := strings.Cut(text, "), TLS ")
	return scan.HasAnyPrefix(step, "handshake, ", "change cipher, ", "header, ", "alert, close notify ")
}
