package host

import (
	"bytes"
	_ "embed" // the plugin
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	hermeslog "github.com/rtk/rtk/internal/host/hermes/transcript"
	"github.com/rtk/rtk/internal/meter"
)

// hermes is Nous Research's Hermes Agent. A Python plugin hands rtk each tool's
// result after Hermes has approved the call and redacted the text.
type hermes struct{}

func (hermes) Name() string  { return "hermes" }
func (hermes) Title() string { return "Hermes" }

// Caller knows no sign of Hermes' shell, in which rtk need not even exist.
func (hermes) Caller() (Caller, bool) { return Caller{}, false }

// History reads the active profile's database.
func (hermes) History() history.Log {
	home := hermesHome()
	if home == "" {
		return history.Log{}
	}
	log := hermeslog.Read(home)
	log.Advice = hermesAdvice(hermesProfile(home))
	return log
}

var (
	//go:embed hermes/plugin/__init__.py
	hermesPluginCode string
	//go:embed hermes/plugin/plugin.yaml
	hermesPluginManifest string
)

const hermesBinaryLine = "\nBINARY = "

// hermesPluginFiles returns the files of the plugin's folder, by name.
func hermesPluginFiles(binary string) map[string][]byte {
	// A JSON string is a Python string too.
	code := strings.Replace(hermesPluginCode, hermesBinaryLine+`"rtk"`, hermesBinaryLine+jsonString(binary), 1)
	return map[string][]byte{"__init__.py": []byte(code), "plugin.yaml": []byte(hermesPluginManifest)}
}

// hermesPluginBinary returns the binary that an installed plugin starts, or "".
func hermesPluginBinary(initPy []byte) string {
	_, rest, _ := bytes.Cut(initPy, []byte(hermesBinaryLine))
	return gjson.ParseBytes(rest).Str
}

// hermesSample returns a call for probe(hookCommand(…)), whose reply holds sampleFolded.
func hermesSample() string {
	return `{"event":"result","tool_name":"terminal","session_id":"s","tool_call_id":"c","args":{"command":"ls -la"},"result":` +
		strconv.Quote(`{"output":`+strconv.Quote(sampleListing)+`}`) + `}`
}

// Answer replies {"result": TEXT} where the plugin is to return that text.
func (hermes) Answer(h Hook) []byte {
	var result string
	switch p := h.Payload; p.Get("event").Str {
	case "result":
		result = hermesTransform(p)
	case "recall":
		result = hermesRecall(p.Get("args"))
	case "schemas":
		hermeslog.RecordSchemas(p, time.Now())
	case "session":
		schema := []byte(compactJSON(p.Get("schema").Raw))
		meter.Record(meter.Event{
			Kind: meter.Overhead, Agent: "hermes", Session: p.Get("session_id").Str, Command: "rtk_recall",
			Shown: schema, BytesAfter: int64(len(schema)),
		})
	}
	if result == "" {
		return nil
	}
	return []byte(`{"result":` + jsonString(result) + `}`)
}

// jsonString quotes text with no more escapes than JSON needs: a model reads it.
func jsonString(text string) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // a string always encodes
	return strings.TrimSuffix(b.String(), "\n")
}

// compactJSON removes the white space of valid JSON.
func compactJSON(text string) string {
	var b bytes.Buffer
	if json.Compact(&b, []byte(text)) != nil {
		return text
	}
	return b.String()
}
