package ops

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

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

func isCurlMeterHead(text string) bool { return withoutReturn(text) == curlMeterHead }

// withoutReturn is for reading curl's own lines, which end in CRLF on Windows whatever the body's do.
func withoutReturn(text string) string { return strings.TrimSuffix(text, "\r") }

func (c *curl) take(lines []string, out *engine.Sink) int {
	if isCurlMeterHead(lines[0]) || withoutReturn(lines[0]) == curlMeterSubhead {
		c.metered = true
		return 1
	}
	if text, frame := cutCurlFrames(lines[0]); c.metered && frame != nil {
		// A meter that ends a line says how far the transfer got.
		percent, received, sent := frame[0], frame[3], frame[5]
		moved := received != "0" || sent != "0"
		ended := withoutReturn(text) == ""
		if ended && moved && (percent != "100" || c.saves) {
			out.Put(curlProgress(percent, received, sent))
		}
		if !ended && (!c.verbose || !isCurlChatter(text)) {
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

func curlProgress(percent, received, sent string) string {
	text := "[received " + received
	if sent != "0" {
		text += ", sent " + sent
	}
	return text + " bytes (" + percent + "%)]"
}

// takeChatter drops the steps of TLS. Of a handshake that is not known to have
// ended, the last step stays.
func (c *curl) takeChatter(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, isCurlChatter)
	if scan.HasAnyPrefix(scan.At(lines, n), "* SSL connection using ", "* Connected to ") {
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
	text = withoutReturn(text)
	if scan.HasAnyPrefix(text, "{ [", "} [") {
		return strings.HasSuffix(text, " bytes data]")
	}
	if !strings.HasPrefix(text, "* TLSv1.") {
		return text == "* old SSL session ID is stale, removing"
	}
	_, step, _ := strings.Cut(text, "), TLS ")
	return scan.HasAnyPrefix(step, "handshake, ", "change cipher, ", "header, ", "alert, close notify ")
}
