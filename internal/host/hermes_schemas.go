package host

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
	hermesSchemasDir = "schemas"
	hermesSchemasAge = 90 * 24 * time.Hour
)

type hermesSchema struct {
	Name    string `json:"name"`
	Toolset string `json:"toolset,omitempty"`
	Tokens  int64  `json:"tokens"`
}

// A hermesOffer is the tools that a session was sent from some time on.
type hermesOffer struct {
	V       int            `json:"v"`
	Time    time.Time      `json:"time"`
	Session string         `json:"session"`
	Tools   []hermesSchema `json:"tools"`
}

// recordHermesSchemas stores the sizes in a plugin's report, and none of its text.
func recordHermesSchemas(report gjson.Result, now time.Time) {
	offer := hermesOffer{V: 1, Time: now.UTC(), Session: report.Get("session_id").Str}
	for _, tool := range elements(report.Get("tools")) {
		if name := tool.Get("name").Str; name != "" {
			offer.Tools = append(offer.Tools, hermesSchema{name, tool.Get("toolset").Str, tokens.Count(tool.Get("schema").Str)})
		}
	}
	line, err := json.Marshal(offer)
	if err != nil || offer.Session == "" || len(offer.Tools) == 0 {
		return
	}
	// Without a record, the session's schemas are inferred.
	_ = state.Write(func(dir string) error {
		return state.Append(filepath.Join(dir, hermesSchemasDir, offer.Time.Format(time.DateOnly)+".jsonl"), append(line, '\n'))
	})
	for _, f := range hermesSchemaFiles() {
		if now.Sub(f.Modified) > hermesSchemasAge {
			_ = os.Remove(f.Path)
		}
	}
}

func hermesSchemaFiles() (files []history.File) {
	for _, dir := range state.Dirs() {
		files = append(files, history.Find(filepath.Join(dir, hermesSchemasDir), ".jsonl")...)
	}
	return files
}

// withHermesSchemas makes the database look changed whenever the records have.
func withHermesSchemas(db history.File) history.File {
	for _, f := range hermesSchemaFiles() {
		if db.Size += f.Size; f.Modified.After(db.Modified) {
			db.Modified = f.Modified
		}
	}
	return db
}

// readHermesOffers returns each session's offers, oldest first.
func readHermesOffers() (offers map[string][]hermesOffer, skipped int) {
	offers = map[string][]hermesOffer{}
	shared := map[string][]hermesSchema{} // most sessions get the same tools
	for _, f := range hermesSchemaFiles() {
		torn, err := history.Rows(f, nil, func(row gjson.Result) {
			list := row.Get("tools").Raw
			tools, known := shared[list]
			if row.Get("v").Int() != 1 || !known && json.Unmarshal([]byte(list), &tools) != nil {
				skipped++
				return
			}
			shared[list] = tools
			session := history.Keep(row.Get("session"))
			offers[session] = append(offers[session], hermesOffer{Time: row.Get("time").Time(), Tools: tools})
		})
		if skipped += torn; err != nil {
			skipped++
		}
	}
	for _, list := range offers {
		slices.SortStableFunc(list, func(a, b hermesOffer) int { return a.Time.Compare(b.Time) })
	}
	return offers, skipped
}

// hermesSchemaPieces returns the pieces that turn one list of tools into another.
func hermesSchemaPieces(before, after []hermesSchema) (pieces []history.Event) {
	add := func(tool hermesSchema, size int64) {
		pieces = append(pieces, history.Event{
			Kind: history.Piece, Layer: history.Schemas, Part: history.Tool, Standing: true,
			Name: tool.Name, Group: cmp.Or(tool.Toolset, hermesNoToolset), Tokens: size,
		})
	}
	for _, tool := range before {
		if !slices.ContainsFunc(after, func(kept hermesSchema) bool { return kept.Name == tool.Name }) {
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
