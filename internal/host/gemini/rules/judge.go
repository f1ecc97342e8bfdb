package rules

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/rewrite"
)

// A Call is the shell tool's arguments. Its command is replaced by the text being judged.
type Call map[string]any

// with returns what patterns are matched against.
func (c Call) with(command string) string {
	args := Call{}
	maps.Copy(args, c)
	args["command"] = command
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(args)) {
		pairs = append(pairs, "\x00"+host.JSON(key)+":"+host.JSON(args[key])+"\x00")
	}
	return "{" + strings.Join(pairs, ",") + "}"
}

// A situation is all that selects rules, besides the call.
type situation struct {
	mode        string
	interactive bool
	doubtful    doubt
}

// A doubt says which of the rules that may not be in force are taken to be.
type doubt int

const (
	noneInForce   doubt = iota
	strictInForce       // so that an allow rule which Gemini ignores hides no other rule
	allInForce
)

func (d doubt) admits(r rule) bool {
	return !r.maybe || d == allInForce || d == strictInForce && r.decision != allow
}

func situations() (all []situation) {
	for _, mode := range []string{normal, autoEdit, plan, yolo} {
		for _, interactive := range []bool{false, true} {
			for _, doubtful := range []doubt{noneInForce, strictInForce, allInForce} {
				all = append(all, situation{mode, interactive, doubtful})
			}
		}
	}
	return all
}

// starts reports whether the session can have started so. Run by hand, the
// hook answers as for a headless run in any mode.
func (l Launch) starts(s situation) bool {
	if !l.seen {
		return !s.interactive
	}
	return s.mode == l.mode && (!l.headless || !s.interactive)
}

func (p Policy) decide(s situation, args string) rule {
	for _, r := range p.rules {
		inMode := len(r.modes) == 0 || slices.Contains(r.modes, s.mode)
		inSession := r.interactive == nil || *r.interactive == s.interactive
		inForce := inMode && inSession && s.doubtful.admits(r)
		if inForce && (r.pattern == nil || r.pattern.MatchString(args)) {
			return r
		}
	}
	return rule{decision: deny}
}

// A view is one text that Gemini judges, in the line and in its rewrite: the
// whole, each command, and what follows a wrapper such as timeout.
type view struct {
	before, after string
	isCommand     bool
}

// commandsOf returns, for each command, its text from each of its words on.
func commandsOf(line string) (commands [][]string, redirects bool) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, false
	}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.Redirect:
			redirects = true
		case *syntax.CallExpr:
			end := n.End().Offset()
			tails := []string{line[n.Pos().Offset():end]}
			for _, word := range n.Args {
				tails = append(tails, line[word.Pos().Offset():end])
			}
			commands = append(commands, tails)
		}
	}
	return commands, redirects
}

// views returns nil unless the two lines have as many commands.
func (c Call) views(line, rewritten string) (views []view, redirects bool) {
	before, redirects := commandsOf(line)
	after, _ := commandsOf(rewritten)
	if len(before) == 0 || len(before) != len(after) {
		return nil, false
	}
	views = []view{{c.with(line), c.with(rewritten), false}}
	part := Call{}
	if dir, ok := c["dir_path"]; ok {
		part["dir_path"] = dir
	}
	for i, a := range before {
		b := after[i]
		views = append(views, view{part.with(a[0]), part.with(b[0]), true})
		for w := 1; w < min(len(a), len(b)) && a[w] != b[w]; w++ {
			views = append(views, view{part.with(a[w]), part.with(b[w]), false})
			if firstWord(a[w]) != firstWord(b[w]) {
				break
			}
		}
	}
	return views, redirects
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(text, " ")
	return word
}

func alike(a, b rule) bool {
	sameReach := (a.pattern == nil) == (b.pattern == nil)
	return a.decision == b.decision && sameReach && a.redirects == b.redirects && a.substitutes == b.substitutes
}

// Keeps reports whether both lines run unasked in the mode in which the session
// started, and no other mode lets the rewrite do more than the line.
//
// A line that Gemini's rules would ask about is never kept. Gemini may still let
// it through, as a read-only command or because of an earlier "allow for this
// session", and would do neither for its rewrite.
func (p Policy) Keeps(c Call, line, rewritten string) bool {
	views, redirects := c.views(line, rewritten)
	if views == nil || p.Opaque != "" || dangerous(line) {
		return false
	}
	runs := false
	for _, s := range situations() {
		starts, unasked := p.launch.starts(s), true
		for _, v := range views {
			before, after := p.decide(s, v.before), p.decide(s, v.after)
			if after.leniency() > before.leniency() || starts && !alike(before, after) {
				return false
			}
			allowed := before.decision == allow && (!redirects || before.redirects)
			unasked = unasked && (allowed || !v.isCommand)
		}
		runs = runs || starts && unasked && s.doubtful == noneInForce
	}
	return runs
}

// Hides reports whether the rewrite gets past a rule for the line's commands, or
// is let through by a twin where the line would not be.
func (p Policy) Hides(c Call, line, rewritten string) bool {
	return p.differs(c, line, rewritten, func(before, after rule) bool {
		byTwin := after.twin && !after.recalls()
		return after.leniency() > before.leniency() && (before.pattern != nil || byTwin)
	})
}

// Loses reports whether the rewrite is no longer matched by an allow rule for the line.
func (p Policy) Loses(c Call, line, rewritten string) bool {
	return p.differs(c, line, rewritten, func(before, after rule) bool { return after.leniency() < before.leniency() })
}

func (p Policy) differs(c Call, line, rewritten string, how func(before, after rule) bool) bool {
	views, _ := c.views(line, rewritten)
	return slices.ContainsFunc(situations(), func(s situation) bool {
		return slices.ContainsFunc(views, func(v view) bool { return how(p.decide(s, v.before), p.decide(s, v.after)) })
	})
}

// dangerous reports a line about which Gemini may ask in spite of an allow rule.
// It knows such a line by its first word.
func dangerous(line string) bool {
	commands, _ := rewrite.Commands(line)
	if len(commands) == 0 || len(commands[0].Words) == 0 {
		return false
	}
	var words []string
	for _, c := range commands {
		words = append(words, c.Words...)
	}
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
		})
	}
	switch path.Base(words[0]) {
	case "find":
		return has("-exec", "-ok", "-delete", "-fls", "-fprint")
	case "rg":
		return has("--pre", "--hostname-bin", "--search-zip", "-z")
	case "git":
		last := words[len(words)-1]
		lists := slices.Contains([]string{"branch", "-a", "-r", "-v", "-vv"}, last) && len(words) <= 3
		editsBranch := slices.Contains(words, "branch") && !lists
		return editsBranch || has("-c", "--config-env", "--output", "--ext-diff", "--textconv", "--exec", "--paginate")
	}
	return false
}
