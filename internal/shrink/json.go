package shrink

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/meter"
)

// JSON does a job on a result of several texts. It takes the spaces out from between
// the tokens of each text that is a JSON object or array, so that every value stays
// equal, and changes nothing else.
func JSON(job Job, texts []string) (shown []string, e meter.Event, changed bool) {
	for _, text := range texts {
		shown = append(shown, minified(text))
	}
	before, after := strings.Join(texts, "\n"), strings.Join(shown, "\n")
	o := Begin(job)
	// A result over the limit is not shown, so making it smaller would save nothing.
	o.minified = compress.ClearlyShorter(before, after) && len(after) <= o.job.Reader.Limit
	o.minified = o.minified && !o.hasDisabledCompressor()
	if !o.minified {
		after = before
	}
	// These writers cannot fail.
	_, _ = io.WriteString(io.MultiWriter(&o.original, &o.detector), before)
	_, _ = io.WriteString(&o.shown, after)
	e, changed = o.End(false)
	if !changed {
		shown = texts
	}
	return shown, e, changed
}

func minified(text string) string {
	var compact bytes.Buffer
	err := json.Compact(&compact, []byte(text))
	if err != nil || !strings.ContainsAny(compact.String()[:1], "[{") {
		return text
	}
	return compact.String()
}

// jsonText is [JSON] for a result of one text.
func jsonText(job Job, output io.Reader) (shown string, e meter.Event, changed bool) {
	text, err := io.ReadAll(output)
	if err != nil {
		text = nil // the agent's own result stands
	}
	texts, e, changed := JSON(job, []string{string(text)})
	return texts[0], e, changed
}
