package rewrite

import (
	"slices"
	"strconv"
	"strings"
)

// readers print the files that they are given, or else their input.
var readers = []prefix{
	{words: "cat|tac|zcat|gzcat|bzcat|xzcat|zstdcat|less|more|strings"},
	{words: "bat|batcat", valued: "-l --language -r --line-range --style"},
	{words: "head|tail", valued: "-n --lines -c --bytes -s --pid"},
	{words: "nl", valued: "-b -w -s -v -n -i"},
	{words: "xxd|od|hexdump", valued: "-l -s -t -A -N -j -n"},
	{words: "sed|gsed", valued: sedValued, operands: 1},
	{words: "awk|gawk|mawk", valued: "-F -v -f", operands: 1},
}

const sedValued = "-e --expression -f --file"

// extractors print a file that is stored or encoded.
var extractors = []string{
	"git cat-file",
	"base64 -d|-D|--decode",
	"unzip -p|-c",
	"tar|bsdtar -O|--to-stdout",
	"gzip|gunzip|bzip2|xz|zstd -c|--stdout",
}

// reader returns the files that argv prints, if its program is a reader.
func reader(argv []string) (files []string, ok bool) {
	for _, r := range readers {
		if _, args, ok := match(r.words, argv); ok {
			flags, operands := split(args, r.valued)
			if r.operands > 0 && len(operands) > 0 && !hasFlag(flags, sedValued) {
				operands = operands[1:] // the script
			}
			return slices.DeleteFunc(operands, func(file string) bool { return file == "-" }), true
		}
	}
	return nil, false
}

func isReader(program string) bool {
	_, ok := reader([]string{program})
	return ok
}

// readsFile reports whether argv prints a file that it names.
func readsFile(argv []string) bool {
	if isWindowsReader(argv[0]) {
		return true
	}
	if files, ok := reader(argv); ok {
		return len(files) > 0 && !editsInPlace(argv)
	}
	if _, args, ok := match("git show", argv); ok {
		if i := slices.Index(args, "--"); i >= 0 {
			args = args[:i]
		}
		return slices.ContainsFunc(args, func(arg string) bool { return !isFlag(arg) && strings.Contains(arg, ":") })
	}
	if programName(argv[0]) == "tar" && len(argv) > 1 && !isFlag(argv[1]) && strings.Contains(argv[1], "O") {
		return true // tar xOf
	}
	return matchesAny(extractors, argv) || ghFetchesFile(argv)
}

func matchesAny(patterns, argv []string) bool {
	return slices.ContainsFunc(patterns, func(words string) bool {
		_, _, ok := match(words, argv)
		return ok
	})
}

func editsInPlace(argv []string) bool {
	return in("sed gsed", programName(argv[0])) && (hasFlag(argv[1:], "-i --in-place") || anyStartsWith(argv, "-i"))
}

// lineBound returns the most lines that head, tail or sed prints, or 0.
func lineBound(argv []string) int {
	switch args := argv[1:]; programName(argv[0]) {
	case "head", "tail":
		n := endLines(args)
		if files, _ := reader(argv); n > 0 && (len(files) > 1 || hasFlag(args, "-v --verbose")) {
			return (n + 2) * max(len(files), 1) // a heading and a gap each
		}
		return n
	case "sed", "gsed":
		n, _ := sedLines(args)
		return n
	}
	return 0
}

// endLines returns how many lines head or tail takes from an end, or 0.
func endLines(args []string) int {
	if hasFlag(args, "-c --bytes -f -F --follow -z --zero-terminated") {
		return 0
	}
	counts := flagValues(args, "-n", "--lines")
	flags, operands := split(args, "-n --lines")
	for _, flag := range flags {
		if strings.Contains(digits, flag[1:2]) {
			counts = append(counts, flag[1:])
		} else if !strings.HasPrefix(flag, "-n") && !strings.HasPrefix(flag, "--lines") && !in("-q -v", flag) {
			return 0
		}
	}
	switch {
	case len(counts) == 1:
		return number(counts[0])
	case len(counts) > 1, len(operands) > 0 && strings.HasPrefix(operands[0], "+"):
		return 0
	}
	return 10 // their default
}

// number returns the value of plain digits, or 0.
func number(s string) int {
	n, err := strconv.ParseUint(s, 10, 24)
	if err != nil {
		return 0
	}
	return int(n)
}

// sedLines reports whether sed with args only selects lines, as in
// -n '1,40p;90p', and the most that it can select, or 0.
func sedLines(args []string) (most int, selects bool) {
	flags, operands := split(args, sedValued)
	scripts := flagValues(args, "-e", "--expression")
	if len(scripts) == 0 && len(operands) > 0 {
		scripts = operands[:1]
	}
	if !hasFlag(flags, "-n --quiet --silent") || hasFlag(flags, "-f --file -s --separate -z -i") {
		return 0, false
	}
	bounded := true
	for step := range strings.SplitSeq(strings.Join(scripts, ";"), ";") {
		step = strings.TrimSpace(step)
		if step == "" || strings.TrimLeft(step, digits) == "q" {
			continue
		}
		address, prints := strings.CutSuffix(step, "p")
		from, to, isRange := strings.Cut(strings.TrimSpace(address), ",")
		switch first := number(from); {
		case !prints:
			return 0, false
		case first > 0 && !isRange:
			most++
		case first > 0 && number(to) > 0:
			most += max(number(to)-first, 0) + 1
		case first > 0 && strings.HasPrefix(to, "+") && number(to[1:]) > 0:
			most += number(to[1:]) + 1
		case first > 0, strings.HasPrefix(from, "/"), strings.HasPrefix(from, "$"):
			bounded = false
		default:
			return 0, false
		}
	}
	if !bounded {
		return 0, true
	}
	return most, true
}
