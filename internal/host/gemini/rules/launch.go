package rules

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Launch is what Gemini's command line says of permissions, of which a hook
// is told nothing. The zero value is no launch: the hook was run by hand.
type Launch struct {
	seen, headless                   bool
	mode                             string
	policies, adminPolicies, allowed []string
}

// FindLaunch reads the command line of the Gemini that started this hook.
func FindLaunch() (Launch, error) {
	if os.Getenv("GEMINI_SESSION_ID") == "" {
		return Launch{}, nil
	}
	const mostAncestors = 6
	for pid, n := os.Getppid(), 0; pid > 0 && n < mostAncestors; n++ {
		argv, parent := process(pid)
		pid = parent
		if isGemini(argv) {
			return parseLaunch(argv), nil
		}
	}
	return Launch{}, errors.New("the command line of Gemini CLI cannot be read")
}

// parseProcArgs reads macOS's kern.procargs2: the number of arguments, the program's path, padding,
// and then the arguments and the environment, each ended by a NUL.
func parseProcArgs(raw []byte) []string {
	const countSize = 4
	if len(raw) < countSize {
		return nil
	}
	count := int(binary.LittleEndian.Uint32(raw))
	_, rest, _ := strings.Cut(string(raw[countSize:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	if len(words) <= count {
		return nil
	}
	return words[:count]
}

func isGemini(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	program := argv[0]
	script := slices.IndexFunc(argv[1:], func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if script >= 0 && slices.Contains([]string{"node", "nodejs", "bun"}, filepath.Base(program)) {
		program = argv[1+script]
	}
	return strings.HasPrefix(filepath.Base(program), "gemini") || strings.Contains(program, "/gemini-cli/")
}

// parseLaunch reads Gemini's arguments. Its parser also takes flags in camel case.
func parseLaunch(argv []string) Launch {
	l := Launch{seen: true}
	for i, arg := range argv {
		if arg == "--" {
			break
		}
		flag, value, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(argv) {
			value = argv[i+1]
		}
		var list []string
		for item := range strings.SplitSeq(value, ",") {
			list = append(list, strings.TrimSpace(item))
		}
		switch flag {
		case "-p", "--prompt":
			l.headless = true
		case "-y", "--yolo":
			if value != "false" {
				l.mode = yolo
			}
		case "--approval-mode", "--approvalMode":
			l.mode = value
		case "--policy":
			l.policies = append(l.policies, list...)
		case "--admin-policy", "--adminPolicy":
			l.adminPolicies = append(l.adminPolicies, list...)
		case "--allowed-tools", "--allowedTools":
			l.allowed = append(l.allowed, list...)
		}
	}
	return l
}
