package pi

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

// isNested reports a call that another tool made, such as a script in Pi's codemode tool.
// The earlier extension does not say so. There the sign is the ID, which Pi makes of the
// parent's, a slash and a number. A provider's own ID of that form costs only the saving.
func isNested(payload gjson.Result) bool {
	nested := payload.Get("nested")
	if nested.Exists() {
		return nested.Bool()
	}
	id := payload.Get("id").Str
	slash := strings.LastIndexByte(id, '/')
	_, err := strconv.Atoi(id[slash+1:])
	return slash >= 0 && err == nil
}

// codemodeIsOn reports settings that give the model the codemode tool: by name, or through an MCP server.
func codemodeIsOn(dir string) bool {
	isCodemode := func(tool gjson.Result) bool { return strings.TrimPrefix(tool.Str, "+") == "codemode" }
	return slices.ContainsFunc([]string{userDir(), filepath.Join(dir, projectHome)}, func(folder string) bool {
		tools := history.Elements(readJSON(folder, "settings.json").Get("defaultTools"))
		servers := readJSON(folder, "mcp.json").Get("mcpServers").Map()
		return slices.ContainsFunc(tools, isCodemode) || len(servers) > 0
	})
}

// scriptsHaveCalled reports whether a nested call was seen lately. A flag can turn codemode on too.
func scriptsHaveCalled() (seen bool) {
	const lately, tailBytes = 7 * 24 * time.Hour, 1 << 20
	meter.Events(time.Now().Add(-lately), tailBytes, func(e meter.Event) {
		if e.Agent == "pi" && e.Route == meter.After && e.Reason == string(decide.ProgramReads) {
			seen = true
		}
	})
	return seen
}
