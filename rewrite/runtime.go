package rewrite

import (
	"strconv"
	"strings"
)

// DisturbsRTK reports whether a variable that is meant for a Go program would
// make rtk, which is one too, print or die before its own code runs. GOGC and a
// valid GOMEMLIMIT do not: rtk undoes their effect on itself.
func DisturbsRTK(name, value string) bool {
	const mostProcessors = 1024 // the runtime allocates for each
	if value == "" {
		return false
	}
	switch name {
	case "GOMEMLIMIT":
		amount := strings.TrimRight(value, "KMGTiB")
		unit := value[len(amount):]
		_, err := strconv.ParseUint(amount, 10, 23) // any more TiB would overflow
		return value != "off" && (err != nil || !in("MiB GiB TiB", unit))
	case "GOMAXPROCS":
		n, err := strconv.Atoi(value)
		return err == nil && n > mostProcessors
	case "GOTRACEBACK":
		return !in("none single all system 0 1 2", value)
	case "GODEBUG":
		for setting := range strings.SplitSeq(value, ",") {
			if !isQuietSetting(setting) {
				return true
			}
		}
	}
	return false
}

// isQuietSetting knows the settings of GODEBUG that people leave on, and that change nothing for rtk.
func isQuietSetting(setting string) bool {
	key, _, _ := strings.Cut(setting, "=")
	isForNetwork := strings.HasPrefix(key, "http") || strings.HasPrefix(key, "tls") || strings.HasPrefix(key, "x509")
	return isForNetwork || in("netdns asyncpreemptoff madvdontneed gotypesalias", key)
}
