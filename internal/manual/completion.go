package manual

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

// Bash returns the completion script for bash.
func Bash(app *kong.Node, values Values) string { return fmt.Sprintf(bash, offers(app, values)) }

const bash = `_rtk() {
	local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]} first=${COMP_WORDS[1]} offers
	[ "$COMP_CWORD" -gt 1 ] || first=
%s	COMPREPLY=($(compgen -W "$offers" -- "$cur"))
	[ -n "$first" ] || [ -z "$cur" ] || COMPREPLY+=($(compgen -c -- "$cur"))
}
complete -o default -F _rtk rtk
`

// Zsh returns the completion script for zsh. It works sourced, and as _rtk in fpath.
func Zsh(app *kong.Node, values Values) string { return fmt.Sprintf(zsh, offers(app, values)) }

const zsh = `#compdef rtk
_rtk() {
	local prev=$words[CURRENT-1] first=$words[2] offers
	(( CURRENT > 2 )) || first=
%s	if [[ -z $offers ]]; then
		shift words; (( CURRENT-- )); _normal
	else
		compadd -- ${=offers} || _files
		[[ -n $first || -z $PREFIX ]] || _command_names -e
	fi
}
if [[ $funcstack[1] == _rtk ]]; then _rtk "$@"; else compdef _rtk rtk; fi
`

// offers is the case statement that bash and zsh share. It sets $offers from
// $first, the command, and $prev, the word before the cursor.
func offers(app *kong.Node, values Values) (text string) {
	text += "\tcase \"$first $prev\" in\n"
	arm := func(command string, n *kong.Node) {
		all := words(n)
		for _, f := range flags(n) {
			all = append(all, spellings(f)...)
			if list := choices(f, values); takesValue(f) && len(list) > 0 {
				text += fmt.Sprintf("\t%s\" --%s\") offers='%s' ;;\n", command, f.Name, strings.Join(list, " "))
			}
		}
		text += fmt.Sprintf("\t%s\" \"*) offers='%s' ;;\n", command, strings.Join(all, " "))
	}
	for _, c := range commands(app) {
		arm(c.Name, c)
	}
	arm("", app)
	arm("-*", app)
	return text + "\tesac\n"
}

// Fish returns the completion script for fish.
func Fish(app *kong.Node, values Values) (text string) {
	quote := func(s string) string { return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(s) + "'" }
	complete := func(condition string, n *kong.Node) {
		start := "complete -c rtk -n " + quote(condition)
		for _, f := range flags(n) {
			text += start + " -l " + f.Name
			if f.Short != 0 {
				text += " -s " + string(f.Short)
			}
			if takesValue(f) {
				text += " -x -a " + quote(strings.Join(choices(f, values), " "))
			}
			text += " -d " + quote(f.Help) + "\n"
		}
		if all := words(n); n != app && len(all) > 0 {
			text += start + " -f -a " + quote(strings.Join(all, " ")) + "\n"
		}
	}
	complete("__fish_use_subcommand", app)
	for _, c := range commands(app) {
		text += "complete -c rtk -n __fish_use_subcommand -f -a " + c.Name + " -d " + quote(c.Help) + "\n"
		complete("__fish_seen_subcommand_from "+c.Name, c)
	}
	return text
}
