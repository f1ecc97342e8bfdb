package compress

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// minGitHubCut is the fewest bytes that repay the notice of a cut.
	minGitHubCut = 250
	// hunkContext is how many lines stay above those that a review comment is about.
	hunkContext = 4
)

// A ghPruner cuts the boilerplate of GitHub's JSON, whichever program printed
// it. It knows an object by the whole shape that the API or gh gives it, so one
// that the user put together from chosen fields is left as it is.
type ghPruner struct {
	args string // a field that they name is never cut

	fields, hunkLines, markupBytes, results int
}

// cutGitHubBulk returns docs without their boilerplate, if it may be cut.
func cutGitHubBulk(docs []jsonValue, c call, out *sink) []jsonValue {
	if len(docs) == 1 && slices.Equal(docs[0].keys, []string{"body"}) {
		return docs // fetched on its own, a text is about to be edited
	}
	p := ghPruner{args: strings.Join(c.Args, " ")}
	whole := jsonValue{kind: jsonArray, items: docs}
	pruned := p.value("", whole, false)
	if whole.size()-pruned.size() < minGitHubCut {
		return docs
	}
	for _, cut := range []cutCount{
		{p.fields, "boilerplate fields"}, {p.hunkLines, "lines of diff_hunk"},
		{p.results, ghResultsCut}, {p.markupBytes, ghMarkupCut},
	} {
		if cut.n > 0 && !out.cut(cut.n, cut.what) {
			return docs
		}
	}
	return pruned.items
}

// asked reports whether the command names one of the fields.
func (p *ghPruner) asked(fields ...string) bool {
	for word := range strings.FieldsFuncSeq(p.args, func(r rune) bool { return r != '_' && (r > 'z' || !isLetter(byte(r))) }) {
		if slices.Contains(fields, word) {
			return true
		}
	}
	return false
}

// value prunes v, which stands under key. inResource says that it is part of an
// object of the REST API.
func (p *ghPruner) value(key string, v jsonValue, inResource bool) jsonValue {
	switch {
	case v.kind == jsonObject:
		return p.object(key, v, inResource)
	case v.kind == jsonArray:
		items := slices.Clone(p.foldResults(key, v.items))
		for i, item := range items {
			items[i] = p.value(key, item, inResource)
		}
		v.items = items
	case key == "body" && strings.ContainsAny(v.raw, `<\`):
		text := v.text()
		if plain := stripCommentMarkup(text); plain != text {
			p.markupBytes += max(1, len(text)-len(plain))
			return jsonString(plain)
		}
	}
	return v
}

func (p *ghPruner) object(key string, v jsonValue, inResource bool) jsonValue {
	identity := ""
	if inResource && !p.asked(key) {
		identity = ghIdentity(v)
	}
	inResource = inResource || isRESTResource(v)
	isDefault := ghDefaults(key, v)
	if !inResource && isDefault == nil && !slices.Contains(v.keys, "body") && !slices.ContainsFunc(v.items, jsonValue.hasItems) {
		return v // nothing here can be pruned, so spare the copy
	}
	kept := jsonValue{kind: jsonObject, keys: make([]string, 0, len(v.keys)), items: make([]jsonValue, 0, len(v.keys))}
	for i, name := range v.keys {
		item := v.items[i]
		bulk := identity != "" && name != identity || inResource && isRESTBulk(key, name, item) || isDefault != nil && isDefault(name, item)
		if bulk && !p.asked(name) {
			p.fields++
			continue
		}
		if inResource && name == "diff_hunk" && !p.asked(name) {
			item = p.hunkTail(item, v)
		}
		kept.keys, kept.items = append(kept.keys, name), append(kept.items, p.value(name, item, inResource))
	}
	return kept
}

func isRESTResource(v jsonValue) bool {
	if !v.has("node_id") && !v.has("sha", "git_url") {
		return false
	}
	links := 0
	for i, key := range v.keys {
		if key == "_links" || isAPILink(key, v.items[i]) {
			links++
		}
	}
	return links >= 2
}

func isAPILink(key string, v jsonValue) bool {
	return (key == "url" || strings.HasSuffix(key, "_url")) && !strings.Contains(key, "download") &&
		(hasAnyPrefix(v.raw, `"https://api.github.`, `"https://uploads.github.`) || strings.Contains(v.raw, "/api/v3/"))
}

// ghIdentity returns the key that names a user, app or repository, or "".
func ghIdentity(v jsonValue) string {
	switch {
	case v.has("login", "avatar_url", "events_url"):
		return "login"
	case v.has("slug", "owner", "external_url"):
		return "slug"
	case v.has("full_name", "owner", "forks_url"):
		return "full_name"
	}
	return ""
}

func isRESTBulk(parent, key string, v jsonValue) bool {
	switch key {
	case "node_id", "_links", "avatar_url", "gravatar_id", "user_view_type":
		return true
	case "reactions":
		return v.get("total_count").raw == "0"
	case "performed_via_github_app":
		return v.raw == "null"
	case "signature", "payload":
		return parent == "verification"
	}
	return isAPILink(key, v) || parent == "reactions" && v.raw == "0"
}

// ghDefaults returns a test for the fields that say nothing in one of the
// objects that gh's --json makes, or nil for any other object.
func ghDefaults(parent string, v jsonValue) func(key string, v jsonValue) bool {
	switch {
	case v.has("includesCreatedEdit", "reactionGroups", "authorAssociation"):
		return func(key string, v jsonValue) bool {
			return v.raw == "false" || v.raw == `""` && key != "body" || key == "reactionGroups" && len(v.items) == 0
		}
	case parent != "" && (v.has("id", "is_bot", "login", "name") || parent == "authors" && v.has("email", "id", "login", "name")):
		return func(key string, _ jsonValue) bool { return key == "id" }
	case parent == "labels" && v.has("id", "color", "description") && strings.HasPrefix(v.get("id").raw, `"LA_`):
		return func(key string, _ jsonValue) bool { return key == "id" || key == "color" }
	case isRollupCheck(v), isJobStep(v), parent == "jobs" && v.has("databaseId", "steps", "startedAt"):
		return func(key string, v jsonValue) bool { return key == "__typename" || v.raw == `"0001-01-01T00:00:00Z"` }
	}
	return nil
}

// hunkTail keeps the end of a review comment's hunk. The API sends the hunk from
// its start down to the last line that the comment is about.
func (p *ghPruner) hunkTail(hunk, comment jsonValue) jsonValue {
	lines := strings.Split(hunk.text(), "\n")
	last, _ := strconv.Atoi(comment.get("original_line").raw)
	first, err := strconv.Atoi(comment.get("original_start_line").raw)
	if err != nil {
		first = last
	}
	otherSide := "-"
	if comment.get("side").text() == "LEFT" {
		otherSide = "+"
	}
	from := len(lines)
	for wanted := max(last-first, 0) + 1 + hunkContext; wanted > 0 && from > 1; {
		if from--; !strings.HasPrefix(lines[from], otherSide) {
			wanted--
		}
	}
	if from-1 < hunkContext {
		return hunk
	}
	p.hunkLines += from - 1
	return jsonString(lines[0] + "\n[… " + countLines(from-1) + "]\n" + strings.Join(lines[from:], "\n"))
}
