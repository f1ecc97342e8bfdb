// Package rules reads Gemini CLI's policy for shell commands, and says
// whether a line and its rewrite would meet the same fate.
package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/host"
)

// ShellTool is the name of Gemini's shell tool.
const ShellTool = "run_shell_command"

// Decisions and approval modes, as policy files spell them.
const (
	allow, ask, deny             = "allow", "ask_user", "deny"
	normal, autoEdit, plan, yolo = "default", "autoEdit", "plan", "yolo"
)

// A rule's rank is its source's tier plus its priority, which is 0 to maxPriority.
const maxPriority = 999

const (
	builtInTier = 1000 * (iota + 1)
	extensionTier
	projectTier
	userTier
	adminTier
)

// A rule is one that applies to the shell tool.
type rule struct {
	decision string
	rank     int
	// prefix or regex is what pattern was made from, unless it was given whole.
	prefix, regex string
	pattern       *regexp.Regexp // nil matches every command
	modes         []string
	interactive   *bool
	subagent      string

	redirects, substitutes bool
	maybe                  bool // rtk cannot tell whether it is in force
	twin                   bool // rtk init wrote it
	ofExtension            bool // an extension excludes the command, which outranks every policy
}

// A Policy is all the rules of one session.
type Policy struct {
	rules  []rule // highest rank first
	launch Launch
	// Opaque names a setting under which more than rules decides on a command, if one is on.
	Opaque string
}

// Load reads the policy. Its errors are a [*host.FileError].
func Load(d Dirs, l Launch) (Policy, error) {
	p, err := loadProject(d, l)
	if err != nil {
		return Policy{}, err
	}
	// Gemini reads the settings before it moves into a worktree of its own making.
	if origin := d.origin(); origin != "" {
		d.Project = origin
		first, err := loadProject(d, l)
		if err != nil {
			return Policy{}, err
		}
		for _, r := range first.rules {
			r.maybe = true
			p.rules = append(p.rules, r)
		}
		p.Opaque = cmp.Or(p.Opaque, first.Opaque)
	}
	// Of two with one rank, the stricter is taken to win.
	slices.SortStableFunc(p.rules, func(a, b rule) int { return cmp.Or(b.rank-a.rank, a.leniency()-b.leniency()) })
	return p, nil
}

func loadProject(d Dirs, l Launch) (Policy, error) {
	s, err := ReadSettings(d)
	if err := cmp.Or(err, s.checkVariables()); err != nil {
		return Policy{}, err
	}
	mode, _ := s.Get("general.defaultApprovalMode")
	l.mode = strings.Replace(cmp.Or(l.mode, mode.Str, normal), "auto_edit", autoEdit, 1)
	p := Policy{launch: l}
	for _, key := range []string{"security.toolSandboxing", "security.enableConseca"} {
		if on, _ := s.Get(key); on.Bool() {
			p.Opaque = key
		}
	}
	if err := p.readExtensions(host.Below(d.User, "extensions")); err != nil {
		return Policy{}, err
	}
	for _, source := range []struct {
		tier  int
		paths []string
	}{
		{adminTier, append(firstOf(l.adminPolicies, s.Union("adminPolicyPaths")), host.Below(d.System, "policies"))},
		{userTier, firstOf(l.policies, s.Union("policyPaths"), []string{host.Below(d.User, "policies")})},
		{projectTier, []string{host.Below(d.Project, "policies")}},
	} {
		for _, path := range source.paths {
			if err := p.readPath(path, source.tier); err != nil {
				return Policy{}, err
			}
		}
	}
	p.addSettings(s)
	interactive := true
	p.rules = append(p.rules,
		rule{decision: allow, rank: builtInTier + 998, modes: []string{yolo}, redirects: true, substitutes: true},
		rule{decision: deny, rank: builtInTier + 40, modes: []string{plan}},
		rule{decision: ask, rank: builtInTier + 10, interactive: &interactive},
	)
	return p, nil
}

func (r rule) leniency() int { return slices.Index([]string{deny, ask, allow}, r.decision) }

func firstOf(lists ...[]string) []string {
	for _, list := range lists {
		if len(list) > 0 {
			return slices.Clone(list)
		}
	}
	return nil
}

func isShell(tool string) bool { return tool == ShellTool || tool == "ShellTool" || tool == "*" }

// addTools adds r for each entry of a list such as ["run_shell_command(git)"] that is about the shell.
func (p *Policy) addTools(tools []string, r rule) (narrowed bool) {
	for _, tool := range tools {
		name, prefix, narrow := strings.Cut(strings.TrimSuffix(tool, ")"), "(")
		if !isShell(name) {
			continue
		}
		r.prefix, r.pattern = prefix, nil
		if narrow {
			r.pattern, narrowed = prefixPattern(prefix), true
		}
		p.rules = append(p.rules, r)
	}
	return narrowed
}

// addSettings adds the rules that Gemini makes of its lists of tools.
func (p *Policy) addSettings(s Settings) {
	p.addTools(s.Union("tools.exclude"), rule{decision: deny, rank: userTier + 400})
	p.addTools(s.list("tools.confirmationRequired"), rule{decision: ask, rank: userTier + 350})
	if p.addTools(firstOf(p.launch.allowed, s.list("tools.allowed")), rule{decision: allow, rank: userTier + 300}) {
		p.rules = append(p.rules, rule{decision: deny, rank: userTier + 290})
	}
	if core, _ := s.Get("tools.core"); core.IsArray() {
		modes := []string{normal, autoEdit, yolo}
		p.addTools(s.list("tools.core"), rule{decision: allow, rank: userTier + 250, modes: modes})
		p.rules = append(p.rules, rule{decision: deny, rank: userTier + 240, modes: modes})
	}
}

// Gemini matches a pattern against the call's arguments as JSON, with a NUL around each.
const commandKey = `\x00"command":"`

func prefixPattern(prefix string) *regexp.Regexp {
	quoted := host.JSON(prefix)
	return regexp.MustCompile(commandKey + regexp.QuoteMeta(quoted[1:len(quoted)-1]) + `(?:[\s\pZ"]|\\")`)
}
