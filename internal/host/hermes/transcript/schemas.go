package transcript

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/tokens"
)

// Hermes does not store the tool schemas that it sends, so the plugin reports
// them, and their sizes are kept in one file a day.
const (
	schemasDir = "schemas"
	schemasAge = 90 * 24 * time.Hour
)

type schemaSize struct {
	Name    string `json:"name"`
	Toolset string `json:"toolset,omitempty"`
	Tokens  int64  `json:"tokens"`
}

// A toolOffer is the tools that a session was sent from some time on.
type toolOffer struct {
	V       int          `json:"v"`
	Time    time.Time    `json:"time"`
	Session string       `json:"session"`
	Tools   []schemaSize `json:"tools"`
	// ShortSkills were sent without their descriptions, which the stored prompt still has.
	ShortSkills []string `json:"short_skills,omitempty"`
}

// RecordSchemas stores the sizes in a plugin's report, and none of its text.
func RecordSchemas(report gjson.Result, now time.Time) {
	offer := toolOffer{V: 1, Time: now.UTC(), Session: report.Get("session_id").Str}
	offer.ShortSkills = shortSkills(report)
	for _, tool := range history.Elements(report.Get("tools")) {
		if name := tool.Get("name").Str; name != "" {
			size := tokens.Count(tool.Get("schema").Str)
			offer.Tools = append(offer.Tools, schemaSize{name, tool.Get("toolset").Str, size})
		}
	}
	line, err := json.Marshal(offer)
	if err != nil || offer.Session == "" || len(offer.Tools) == 0 {
		return
	}
	// Without a record, the session's schemas are inferred.
	_ = state.Write(func(dir string) error {
		path := filepath.Join(dir, schemasDir, offer.Time.Format(time.DateOnly)+".jsonl")
		return state.Append(path, append(line, '\n'))
	})
	for _, f := range state.List(schemasDir, state.Dirs()...) {
		if now.Sub(f.ModTime()) > schemasAge {
			_ = os.Remove(f.Path)
		}
	}
}

func shortSkills(record gjson.Result) (names []string) {
	for _, name := range history.Elements(record.Get("short_skills")) {
		names = append(names, history.Keep(name))
	}
	return names
}

// PruneSchemas removes old records, also once Hermes no longer sends new ones.
func PruneSchemas() { state.Sweep(schemasDir, schemasAge) }

func schemaFiles() (files []history.File) {
	for _, dir := range state.Dirs() {
		files = append(files, history.Find(filepath.Join(dir, schemasDir), ".jsonl")...)
	}
	return files
}

// withSchemas makes the database look changed whenever the records have.
func withSchemas(db history.File) history.File {
	for _, f := range schemaFiles() {
		db.Size += f.Size
		if f.Modified.After(db.Modified) {
			db.Modified = f.Modified
		}
	}
	return db
}

// readOffers returns each session's offers, oldest first.
func readOffers() (offers map[string][]toolOffer, skipped int) {
	offers = map[string][]toolOffer{}
	shared := map[string][]schemaSize{} // most sessions get the same tools
	for _, f := range schemaFiles() {
		torn, err := history.Rows(f, nil, func(row gjson.Result) {
			list := row.Get("tools").Raw
			tools, known := shared[list]
			if row.Get("v").Int() != 1 || !known && json.Unmarshal([]byte(list), &tools) != nil {
				skipped++
				return
			}
			shared[list] = tools
			session := history.Keep(row.Get("session"))
			offer := toolOffer{Time: row.Get("time").Time(), Tools: tools, ShortSkills: shortSkills(row)}
			offers[session] = append(offers[session], offer)
		})
		skipped += torn
		if err != nil {
			skipped++
		}
	}
	for _, list := range offers {
		slices.SortStableFunc(list, func(a, b toolOffer) int { return a.Time.Compare(b.Time) })
	}
	return offers, skipped
}

// schemaPieces returns the pieces that turn one list of tools into another.
func schemaPieces(before, after []schemaSize) (pieces []history.Event) {
	add := func(tool schemaSize, size int64) {
		pieces = append(pieces, history.Event{
			Kind: history.Piece, Layer: history.Schemas, Part: history.Tool, Standing: true,
			Name: tool.Name, Group: cmp.Or(tool.Toolset, NoToolset), Tokens: size,
		})
	}
	for _, tool := range before {
		if !slices.ContainsFunc(after, func(kept schemaSize) bool { return kept.Name == tool.Name }) {
			add(tool, 0)
		}
	}
	for _, tool := range after {
		if !slices.Contains(before, tool) {
			add(tool, tool.Tokens)
		}
	}
	return pieces
}
