package manual

import (
	"strings"

	"github.com/alecthomas/kong"
)

// Man returns the man page. It has no date, so that builds are reproducible.
func Man(app *kong.Node, version string) (text string) {
	summary, description, _ := strings.Cut(app.Help, "\n")
	text = `.TH RTK 1 "" "rtk ` + version + "\" \"User Commands\"\n.SH NAME\nrtk \\- " + escape(summary) + "\n"
	text += ".SH SYNOPSIS\n.B rtk\n[\\fIFLAG\\fR...] [\\-\\-] \\fICMD\\fR [\\fIARG\\fR...]\n"
	text += ".br\n.B rtk\n\\fICOMMAND\\fR [\\fIFLAG\\fR...]\n"
	text += ".SH DESCRIPTION\n" + prose(description) + ".SH OPTIONS\n" + options(app) + ".SH COMMANDS\n"
	var describe func(n *kong.Node)
	describe = func(n *kong.Node) {
		for _, c := range commands(n) {
			text += ".SS rtk " + escape(c.Summary()) + "\n" + prose(c.Help+"\n\n"+c.Detail) + options(c)
			describe(c)
		}
	}
	describe(app)
	return text
}

func options(n *kong.Node) (text string) {
	for _, p := range n.Positional {
		text += ".TP\n.I " + escape(p.Summary()) + "\n" + escape(p.Help) + "\n"
	}
	for _, f := range flags(n) {
		text += ".TP\n.B " + escape(f.String()) + "\n" + escape(f.Help) + "\n"
	}
	return text
}

// prose sets paragraphs, of which an indented one is an example.
func prose(text string) (roff string) {
	for paragraph := range strings.SplitSeq(strings.Trim(text, "\n"), "\n\n") {
		if strings.HasPrefix(paragraph, " ") || strings.HasPrefix(paragraph, "\t") {
			roff += ".PP\n.nf\n" + escape(paragraph) + "\n.fi\n"
		} else if paragraph != "" {
			roff += ".PP\n" + escape(paragraph) + "\n"
		}
	}
	return roff
}

func escape(text string) string {
	text = strings.NewReplacer(
		`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "…", "...", "\n.", "\n\\&.",
	).Replace(text)
	if strings.HasPrefix(text, ".") {
		return `\&` + text
	}
	return text
}
