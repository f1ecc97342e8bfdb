package pi

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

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
func scriptsHaveCalled() bool {
	return meter.SeenLately(func(e meter.Event) bool {
		return e.Agent == "pi" && e.Route == meter.After && e.Reason == string(decide.ProgramReads)
	})
}
