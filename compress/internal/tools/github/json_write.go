package github

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

// receiptKeys are the fields that name what was written, and say how it stands.
var receiptKeys = []string{"id", "number", "html_url", "title", "state", "draft", "in_reply_to_id", "path", "line"}

// writesText reports a call of the REST API that sends the text of a comment, review, issue or pull request.
func writesText(c engine.Call) bool {
	method := strings.ToUpper(c.FlagValue("-X", "--method"))
	isRead := method == "GET" || slices.Contains(c.Args, "-XGET") || slices.Contains(c.Args, "graphql")
	picksFields := c.HasFlag("--jq", "-q", "--template", "-t")
	return c.Name == "gh api" && !isRead && !picksFields && slices.Contains(sentFields(c), "body")
}

// onlyWritesText reports that every resource in the output is the reply to such a call.
func onlyWritesText(c engine.Call) bool {
	doesMore := func(s engine.Source) bool { return !writesText(engine.Call{Source: s}) }
	return writesText(c) && !slices.ContainsFunc(c.Chain, doesMore)
}

// sentFields returns the names in the arguments of -f and -F.
func sentFields(c engine.Call) (names []string) {
	for i, arg := range c.Args {
		if i > 0 && slices.Contains([]string{"-f", "-F", "--field", "--raw-field"}, c.Args[i-1]) {
			name, _, _ := strings.Cut(arg, "=")
			names = append(names, strings.TrimSuffix(name, "[]"))
		}
	}
	return names
}

// receipt shortens the reply to a write, which is the whole resource, to what names it and to the
// fields that were sent. A text that did not come back as it stands in the command stays, since
// that is how a reader learns of a fault in quoting.
func (p *pruner) receipt(reply jsonfold.Value, c engine.Call) jsonfold.Value {
	if !reply.Has("id", "html_url", "body") || !isRESTResource(reply) {
		return reply
	}
	isEcho := func(s engine.Source) bool { return slices.Contains(s.Args, "body="+reply.Get("body").Text()) }
	wanted := slices.Clone(receiptKeys)
	for _, s := range c.Chain {
		wanted = append(wanted, sentFields(engine.Call{Source: s})...)
	}
	kept := jsonfold.Value{Kind: jsonfold.Object}
	for i, key := range reply.Keys {
		if !slices.Contains(wanted, key) || key == "body" && slices.ContainsFunc(c.Chain, isEcho) {
			p.replyFields++
			continue
		}
		kept.Keys, kept.Items = append(kept.Keys, key), append(kept.Items, reply.Items[i])
	}
	return kept
}
