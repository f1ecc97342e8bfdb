package manual

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

// Bash returns the completion script for bash.
func Bash(app *kong.Node, values Values) string {
	return "_rtk() {\n\tlocal cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]} first=${COMP_WORDS[1]} offers\n" +
		"\t[ \"$COMP_CWORD\" -gt 1 ] || first=\n" + offers(app, values) +
		"\tCOMPREPLY=($(compgen -W \"$offers\" -- \"$cur\"))\n" +
		"\t[ -n \"$first\" ] || [ -z \"$cur\" ] || COMPREPLY+=($(compgen -c -- \"$cur\"))\n" +
		"}\ncomplete -o default -F _rtk rtk\n"
}

// Zsh returns the completion script for zsh. It works sourced, and as _rtk in fpath.
func Zsh(app *kong.Node, values Values) string {
	return "#compdef rtk\n_rtk() {\n\tlocal prev=$words[CURRENT-1] first=$words[2] offers\n" +
		"\t(( CURRENT > 2 )) || first=\n" + offers(app, values) +
		"\tif [[ -z $offers ]]; then\n\t\tshift words; (( CURRENT-- )); _normal\n" +
		"\telse\n\t\tcompadd -- ${=offers} || _files\n\t\t[[ -n $first || -z $PREFIX ]] || _command_names -e\n\tfi\n" +
		"}\nif [[ $funcstack[1] == _rtk ]]; then _rtk \"$@\"; else compdef _rtk rtk; fi\n"
}

// offers is the case statement that bash and zsh share. It sets $offers from
// $first, the command, and $prev, the word before the cursor.
func offers(app *kong.Node, values Values) string {
	var b strings.Builder
	b.WriteString("\tcase \"$first $prev\" in\n")
	arm := func(command string, n *kong.Node) {
		all := words(n)
		for _, f := range flags(n) {
			all = append(all, spellings(f)...)
			if list := choices(f, values); takesValue(f) && len(list) > 0 {
				fmt.Fprintf(&b, "\t%s\" --%s\") offers='%s' ;;\n", command, f.Name, strings.Join(list, " "))
			}
		}
		fmt.Fprintf(&b, "\t%s\" \"*) offers='%s' ;;\n", command, strings.Join(all, " "))
	}
	for _, c := range commands(app) {
		arm(c.Name, c)
	}
	arm("", app)
	arm("-*", app)
	return b.String() + "\tesac\n"
}

// Fish returns the completion script for fish.
func Fish(app *kong.Node, values Values) string {
	var b strings.Builder
	quote := func(s string) string { return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(s) + "'" }
	complete := func(condition string, n *kong.Node) {
		start := "complete -c rtk -n " + quote(condition)
		for _, f := range flags(n) {
			b.WriteString(start + " -l " + f.Name)
			if f.Short != 0 {
				b.WriteString(" -s " + string(f.Short))
			}
			if takesValue(f) {
				b.WriteString(" -x -a " + quote(strings.Join(choices(f, values), " ")))
			}
			b.WriteString(" -d " + quote(f.Help) + "\n")
		}
		if all := words(n); n != app && len(all) > 0 {
			b.WriteString(start + " -f -a " + quote(strings.Join(all, " ")) + "\n")
		}
	}
	complete("__fish_use_subcommand", app)
	for _, c := range commands(app) {
		b.WriteString("complete -c rtk -n __fish_use_subcommand -f -a " + c.Name + " -d " + quote(c.Help) + "\n")
		complete("__fish_seen_subcommand_from "+c.Name, c)
	}
	return b.String()
}
