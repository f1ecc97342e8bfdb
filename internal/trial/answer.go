package trial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/config"
)

// costly names the compressors that cost.
func (r Report) costly() (names []string) {
	for _, c := range r.ByCompressor {
		if c.Verdict == Costs && c.Compressor != "" {
			names = append(names, c.Compressor)
		}
	}
	return names
}

// offSetting returns the line of config.toml that turns off the costly compressors and keeps off those that are.
// It is "" if there is none to add. The folding of an agent's own tools has no such setting.
func offSetting(costly, alreadyOff []string) string {
	names := slices.Clone(alreadyOff)
	for _, name := range costly {
		if slices.Contains(compress.Tools(), name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == len(alreadyOff) {
		return ""
	}
	return config.DisabledKey + ` = ["` + strings.Join(names, `", "`) + `"]`
}

// answer is the report in one sentence.
func (r Report) answer() string {
	if r.Drawn > 0 && r.NotFound == r.Drawn {
		return "No answer: none of the trial's calls is in an agent's history."
	}
	end, costly := ".", r.costly()
	if len(costly) > 0 {
		end = "; tokens are lost with " + strings.Join(costly, ", ") + "."
	}
	more := "about " + humanize.Comma(int64(r.Overall.MoreCalls))
	if r.Overall.MoreCalls >= mostCalls {
		more = "over " + humanize.Comma(mostCalls)
	}
	switch r.Overall.Verdict {
	case Helps:
		return "rtk helps: it saves more tokens than the agent's repeats take" + end
	case Costs:
		return "rtk costs: the agent's repeats take more tokens than it saves" + end
	case TooFew:
		return fmt.Sprintf("Too few calls to tell: %s more calls are needed.", more)
	}
	return fmt.Sprintf("No answer yet: %s more calls are needed%s", more, end)
}
