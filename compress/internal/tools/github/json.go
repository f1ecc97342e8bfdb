package github

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

const (
	// minCut is the fewest bytes that repay the notice of a cut.
	minCut = 250
	// hunkContext is how many lines stay above those that a review comment is about.
	hunkContext = 4
)

// A pruner cuts the boilerplate of GitHub's JSON, whichever program printed
// it. It knows an object by the whole shape that the API or gh gives it, so one
// that the user put together from chosen fields is left as it is.
type pruner struct {
	args string // a field that they name is never cut

	prompts promptSet

	fields, replyFields, hunkLines, markupBytes, results int
}

// cutBulk returns docs without their boilerplate, if it may be cut.
func cutBulk(docs []jsonfold.Value, c engine.Call, out *engine.Sink) []jsonfold.Value {
	if len(docs) == 1 && slices.Equal(docs[0].Keys, []string{"body"}) {
		return docs // fetched on its own, a text is about to be edited
	}
	p := pruner{args: strings.Join(c.Args, " "), prompts: promptSet{}}
	whole := jsonfold.Value{Kind: jsonfold.Array, Items: docs}
	p.learnPrompts("", whole)
	pruned := whole
	if onlyWritesText(c) {
		pruned.Items = scan.Map(docs, func(reply jsonfold.Value) jsonfold.Value { return p.receipt(reply, c) })
	}
	pruned = p.value("", pruned, p.replyFields > 0)
	if p.cuts()+p.replyFields == 0 || whole.Size()-pruned.Size() < minCut {
		return docs
	}
	for _, cut := range []engine.CutCount{
		{N: p.fields, What: "boilerplate fields"}, {N: p.hunkLines, What: "lines of diff_hunk"},
		{N: p.results, What: resultsCut}, {N: p.markupBytes, What: markupCut},
		{N: p.replyFields, What: "other fields of the reply"},
	} {
		if cut.N > 0 && !out.Cut(cut.N, cut.What) {
			return docs
		}
	}
	return pruned.Items
}

// learnPrompts reads the comments ahead, since a review's digest may come before them.
func (p *pruner) learnPrompts(key string, v jsonfold.Value) {
	if key == "body" && strings.Contains(v.Raw, "Prompt for AI") {
		stripCommentMarkup(v.Text(), p.prompts)
	}
	for i := range v.Items {
		p.learnPrompts(scan.At(v.Keys, i), v.Items[i])
	}
}

// asked reports whether the command names one of the fields.
func (p *pruner) asked(fields ...string) bool {
	for word := range strings.FieldsFuncSeq(p.args, func(r rune) bool { return r != '_' && isNoLetter(r) }) {
		if slices.Contains(fields, word) {
			return true
		}
	}
	return false
}

func isNoLetter(r rune) bool { return r > 'z' || !scan.IsLetter(byte(r)) }

// value prunes v, which stands under key. inResource says that it is part of an
// object of the REST API.
func (p *pruner) value(key string, v jsonfold.Value, inResource bool) jsonfold.Value {
	switch {
	case v.Kind == jsonfold.Object:
		return p.object(key, v, inResource)
	case v.Kind == jsonfold.Array:
		v.Items = p.items(p.foldResults(key, v.Items), func(int) string { return key }, inResource)
	case key == "body" && strings.ContainsAny(v.Raw, `<\`):
		text := v.Text()
		if plain := stripCommentMarkup(text, p.prompts); plain != text {
			p.markupBytes += max(1, len(text)-len(plain))
			return jsonfold.String(plain)
		}
	}
	return v
}

// items prunes each item. It copies the list only if one changes, as in most JSON none does.
func (p *pruner) items(items []jsonfold.Value, keyOf func(int) string, inResource bool) []jsonfold.Value {
	copied := false
	for i := range items {
		before := p.cuts()
		pruned := p.value(keyOf(i), items[i], inResource)
		if p.cuts() == before {
			continue
		}
		if !copied {
			items, copied = slices.Clone(items), true
		}
		items[i] = pruned
	}
	return items
}

// cuts grows with every change to a value.
func (p *pruner) cuts() int { return p.fields + p.hunkLines + p.markupBytes + p.results }

func (p *pruner) object(key string, v jsonfold.Value, inResource bool) jsonfold.Value {
	identity := ""
	if inResource && !p.asked(key) {
		identity = identityKey(v)
	}
	inResource = inResource || isRESTResource(v)
	isDefault := defaultsTest(key, v)
	if !inResource && isDefault == nil { // all its fields stay
		v.Items = p.items(v.Items, func(i int) string { return v.Keys[i] }, false)
		return v
	}
	kept := jsonfold.Value{Kind: jsonfold.Object}
	kept.Keys, kept.Items = make([]string, 0, len(v.Keys)), make([]jsonfold.Value, 0, len(v.Keys))
	for i, name := range v.Keys {
		item := v.Items[i]
		besideIdentity := identity != "" && name != identity
		saysNothing := inResource && isRESTBulk(key, name, item) || isDefault != nil && isDefault(name, item)
		if (besideIdentity || saysNothing) && !p.asked(name) {
			p.fields++
			continue
		}
		if inResource && name == "diff_hunk" && !p.asked(name) {
			item = p.hunkTail(item, v)
		}
		kept.Keys, kept.Items = append(kept.Keys, name), append(kept.Items, p.value(name, item, inResource))
	}
	return kept
}

func isRESTResource(v jsonfold.Value) bool {
	if !v.Has("node_id") && !v.Has("sha", "git_url") {
		return false
	}
	links := 0
	for i, key := range v.Keys {
		if key == "_links" || isAPILink(key, v.Items[i]) {
			links++
		}
	}
	return links >= 2
}

func isAPILink(key string, v jsonfold.Value) bool {
	isLink := (key == "url" || strings.HasSuffix(key, "_url")) && !strings.Contains(key, "download")
	return isLink && (scan.HasAnyPrefix(v.Raw, `"https://api.github.`, `"https://uploads.github.`) ||
		strings.Contains(v.Raw, "/api/v3/"))
}

// identityKey returns the key that names a user, app or repository, or "".
func identityKey(v jsonfold.Value) string {
	switch {
	case v.Has("login", "avatar_url", "events_url"):
		return "login"
	case v.Has("slug", "owner", "external_url"):
		return "slug"
	case v.Has("full_name", "owner", "forks_url"):
		return "full_name"
	}
	return ""
}

func isRESTBulk(parent, key string, v jsonfold.Value) bool {
	switch key {
	case "node_id", "_links", "avatar_url", "gravatar_id", "user_view_type":
		return true
	case "reactions":
		return v.Get("total_count").Raw == "0"
	case "performed_via_github_app":
		return v.Raw == "null"
	case "signature", "payload":
		return parent == "verification"
	}
	return isAPILink(key, v) || parent == "reactions" && v.Raw == "0"
}

// defaultsTest returns a test for the fields that say nothing in one of the
// objects that gh's --json makes, or nil for any other object.
func defaultsTest(parent string, v jsonfold.Value) func(key string, v jsonfold.Value) bool {
	switch {
	case v.Has("includesCreatedEdit", "reactionGroups", "authorAssociation"):
		return func(key string, v jsonfold.Value) bool {
			noReactions := key == "reactionGroups" && len(v.Items) == 0
			return noReactions || v.Raw == "false" || v.Raw == `""` && key != "body"
		}
	case parent != "" && v.Has("id", "is_bot", "login", "name"),
		parent == "authors" && v.Has("email", "id", "login", "name"):
		return func(key string, _ jsonfold.Value) bool { return key == "id" }
	case parent == "labels" && v.Has("id", "color", "description") && strings.HasPrefix(v.Get("id").Raw, `"LA_`):
		return func(key string, _ jsonfold.Value) bool { return key == "id" || key == "color" }
	case isRollupCheck(v), isJobStep(v), parent == "jobs" && v.Has("databaseId", "steps", "startedAt"):
		return func(key string, v jsonfold.Value) bool {
			return key == "__typename" || v.Raw == `"0001-01-01T00:00:00Z"`
		}
	}
	return nil
}

// hunkTail keeps the end of a review comment's hunk. The API sends the hunk from
// its start down to the last line that the comment is about.
func (p *pruner) hunkTail(hunk, comment jsonfold.Value) jsonfold.Value {
	lines := strings.Split(hunk.Text(), "\n")
	last, _ := strconv.Atoi(comment.Get("original_line").Raw)
	first, err := strconv.Atoi(comment.Get("original_start_line").Raw)
	if err != nil {
		first = last
	}
	otherSide := "-"
	if comment.Get("side").Text() == "LEFT" {
		otherSide = "+"
	}
	from := len(lines)
	for wanted := max(last-first, 0) + 1 + hunkContext; wanted > 0 && from > 1; {
		from--
		if !strings.HasPrefix(lines[from], otherSide) {
			wanted--
		}
	}
	if from-1 < hunkContext {
		return hunk
	}
	p.hunkLines += from - 1
	note := "[first " + scan.CountLines(from-1) + " of the hunk cut]"
	return jsonfold.String(lines[0] + "\n" + note + "\n" + strings.Join(lines[from:], "\n"))
}

func startJSON(c engine.Call) engine.Compressor {
	return &jsonfold.Compressor{Call: c, Prune: cutBulk}
}

// jsonMachine reports a query, whose result is data even where it is no JSON.
func jsonMachine(c engine.Call) bool { return c.Name != "aws" || c.HasFlag("--query", "--output") }
