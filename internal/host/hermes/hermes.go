// Package hermes serves Nous Research's Hermes Agent. A Python plugin hands rtk each
// tool's result after Hermes has approved the call and redacted the text.
package hermes

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // the plugin
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/hermes/transcript"
	"github.com/rtk/rtk/internal/host/hook"
	"github.com/rtk/rtk/internal/host/setup"
)

// Host is the agent.
var Host host.Host = agent{host.About{ID: "hermes", FullName: "Hermes", Dir: rootDir, OnWindows: true}}

type agent struct{ host.About }

// Caller knows no sign of Hermes' shell, in which rtk need not even exist.
func (agent) Caller() (host.Caller, bool) { return host.Caller{}, false }

// History reads the active profile's database.
func (agent) History() history.Log {
	home := activeHome()
	if home == "" {
		return history.Log{}
	}
	log := transcript.Read(home)
	log.Advice = adviceFor(profile(home))
	return log
}

var (
	//go:embed plugin/__init__.py
	pluginCode string
	//go:embed plugin/plugin.yaml
	pluginManifest string
	//go:embed plugin/shapes.py
	pluginShapes string
)

const binaryLine = "\nBINARY = "

// pluginFiles returns the files of the plugin's folder, by name.
func pluginFiles(binary string) map[string][]byte {
	// A JSON string is a Python string too.
	code := strings.Replace(pluginCode, binaryLine+`"rtk"`, binaryLine+host.JSON(binary), 1)
	return map[string][]byte{
		"__init__.py": []byte(code), "plugin.yaml": []byte(pluginManifest), "shapes.py": []byte(pluginShapes),
	}
}

// earlierPlugin is the SHA-256 of an earlier release's __init__.py, which has no shapes.py and cannot defer.
const earlierPlugin = "285e4d859b0efe320425977a65fb56ea20eada2f5f7ae21df320b1309fbab814"

// isEarlierPlugin reports whether a file is that plugin, unedited, as it was installed for binary.
func isEarlierPlugin(path, binary string) bool {
	data, _ := edit.Read(path)
	code := strings.Replace(string(data), binaryLine+host.JSON(binary), binaryLine+`"rtk"`, 1)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(code))) == earlierPlugin
}

// probeOf tries the hook as the plugin calls it.
func probeOf(binary string) host.Probe {
	sample := `{"event":"result","tool_name":"terminal","session_id":"s","tool_call_id":"c",` +
		`"args":{"command":"ls -la"},"result":` + host.JSON(`{"output":`+host.JSON(setup.SampleListing)+`}`) + `}`
	return setup.ProbeBinary(binary, "hermes", sample, setup.SampleFolded)
}

// Answer replies {"result": TEXT} where the plugin is to return that text.
func (agent) Answer(h host.Hook) []byte {
	var result string
	switch p := h.Payload; p.Get("event").Str {
	case "result":
		result = transform(p)
	case "recall":
		result = recallTool(p.Get("args"))
	case "request":
		result = planRequest(p)
	case "load":
		result = loadToolset(p, time.Now())
	case "schemas":
		transcript.RecordSchemas(p, time.Now())
	case "session":
		call := hook.Call{Agent: "hermes", Session: p.Get("session_id").Str}
		call.RecordOverhead("rtk_recall", compactJSON(p.Get("schema").Raw))
	}
	if result == "" {
		return nil
	}
	return []byte(`{"result":` + host.JSON(result) + `}`)
}

// compactJSON removes the white space of valid JSON.
func compactJSON(text string) string {
	var b bytes.Buffer
	if json.Compact(&b, []byte(text)) != nil {
		return text
	}
	return b.String()
}
