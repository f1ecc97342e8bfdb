package trial

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/meter"
)

// A world generates conversations of 20 drawn calls, whose rates of repeats differ around base.
type world struct {
	conversations int
	base, effect  float64
	share         float64 // 0 stands for 0.2
	uneven        bool    // a fifth of the conversations has all of the effect
	shift         bool    // halfway, the share rises and the agent repeats three times as often
}

func (w world) generate(random *rand.Rand) (all []*conversation) {
	compressors := []string{"diff", "diff", "diff", "grep", "grep", "log", "status", "pytest"}
	for n := range w.conversations {
		share, base, effect := cmp.Or(w.share, 0.2), w.base*2*random.Float64(), w.effect
		if w.shift && n >= w.conversations/2 {
			share, base = 0.6, 3*base
		}
		if w.uneven {
			effect = []float64{0, 0, 0, 0, 5 * effect}[random.IntN(5)]
		}
		c := &conversation{session: strconv.Itoa(n), steps: make([]step, 0, 32)}
		for asks := uint64(1); asks <= 20; asks++ {
			d := meter.Trial{Compressor: compressors[random.IntN(len(compressors))], Share: share}
			for again := true; again; { // a repeat is drawn too, and may be repeated
				d.Held = random.Float64() < share
				c.steps = append(c.steps, step{asks: asks, draws: []meter.Trial{d}})
				chance := base
				if !d.Held {
					chance += effect
				}
				again = random.Float64() < chance
			}
		}
		all = append(all, c)
	}
	return all
}

func TestIntervalsKeepTheirPromise(t *testing.T) {
	for name, w := range map[string]world{
		"no effect":                {conversations: 30, base: 0.04},
		"no effect, few calls":     {conversations: 8, base: 0.04},
		"no effect, changed share": {conversations: 20, base: 0.03, shift: true},
		"no effect, small share":   {conversations: 15, base: 0.04, share: 0.05},
		"an effect":                {conversations: 20, base: 0.04, effect: 0.05},
		"an uneven effect":         {conversations: 50, base: 0.04, effect: 0.1, uneven: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			held, claimed := 0, 0
			for seed := range uint64(1000) {
				var all []observation
				for _, c := range w.generate(rand.New(rand.NewPCG(seed, 1))) {
					observed, _ := c.observe(nil)
					all = append(all, observed...)
				}
				overall, each := compareAll(all)
				if overall.Low <= w.effect && w.effect <= overall.High {
					held++
				}
				if slices.ContainsFunc(append(each, overall), func(c Comparison) bool { return c.Effect }) {
					claimed++
				}
			}
			t.Logf("of 1,000 runs, %d held the difference and %d claimed an effect", held, claimed)
			if held < 930 || held > 980 {
				t.Errorf("the interval held the difference %d times, want about 950", held)
			}
			if w.effect == 0 && claimed > 70 {
				t.Errorf("an effect was claimed %d times, want at most 70", claimed)
			}
		})
	}
}

// A script is a history with one call a request, and the draws of its journal.
type script struct {
	calls  []history.Call
	events []history.Event
	draws  []meter.Trial
	now    time.Time
}

func (s *script) tool(name string) {
	s.now = s.now.Add(time.Second)
	s.events = append(s.events,
		history.Event{Kind: history.Request, Time: s.now, Usage: history.Usage{Input: 50_000}},
		history.Event{Kind: history.Use, Part: history.Tool, Name: name})
}

func (s *script) shell(line string) {
	s.tool("Bash")
	s.calls = append(s.calls, history.Call{ID: strconv.Itoa(len(s.calls)), Session: "s", Time: s.now, Command: line})
}

func (s *script) drawn(line string, held bool) {
	s.shell(line)
	s.draws = append(s.draws, meter.Trial{
		Time: s.now, Agent: "a", Session: "s", Call: s.calls[len(s.calls)-1].ID, Command: "git diff",
		Compressor: "diff", Share: 0.5, Held: held, TokensBefore: 4000, TokensAfter: 2500,
		RecallIDs: []string{"kqzvtm"},
	})
}

func (s *script) report() Report {
	log := history.Log{
		Files: []history.File{{Modified: s.now}},
		Calls: func(_ history.File, visit func(history.Call)) (int, error) {
			for _, c := range s.calls {
				visit(c)
			}
			return 0, nil
		},
		Conversations: func(_ history.File, visit func(history.Event)) (int, error) {
			visit(history.Event{Kind: history.Start, Session: "s"})
			for _, e := range s.events {
				visit(e)
			}
			return 0, nil
		},
	}
	return Read(s.draws, map[string]bool{"kqzvtm": true}, map[string]history.Log{"a": log})
}

func TestWhatIsARepeat(t *testing.T) {
	for next, want := range map[string]int{
		"git diff": 1, "rtk bypass git diff": 1, "RTK_DISABLED=1 git diff": 1, "git diff a.go": 0,
		"rtk recall kqzvtm --grep x": 1, "rtk recall other": 0, "@rtk_recall": 1, "@Edit,rtk recall kqzvtm": 1,
		"ls,@Read,git diff": 1, "ls,@Read,@Read,git diff": 0, "@TodoWrite,git diff": 1,
		"@TaskCreate,git diff": 1, "@Edit,git diff": 0, "sed -i s/a/b/ f,git diff": 0, "echo x >f,git diff": 0,
	} {
		var s script
		s.drawn("git diff", false)
		for call := range strings.SplitSeq(next, ",") {
			if tool, ok := strings.CutPrefix(call, "@"); ok {
				s.tool(tool)
			} else {
				s.shell(call)
			}
		}
		if got := s.report().Overall.Served; got.Calls != 1 || got.Repeats != want {
			t.Errorf("then %s: %+v, want %d repeats", next, got, want)
		}
	}
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		calls, repeatEvery int
		want, setting      string
	}{
		{60, 1, "rtk costs: the agent's repeats take more tokens than it saves; tokens are lost with diff.",
			`disabled_compressors = ["diff"]`},
		{60, 1000, "rtk helps: ", ""},
		{60, 5, "No answer yet: about ", ""},
		{8, 1, "Too few calls to tell: about 12 more calls are needed.", ""},
	} {
		var s script
		for i := range c.calls {
			line, held := fmt.Sprintf("git diff f%d", i), i%2 == 0
			s.drawn(line, held)
			if !held && i%c.repeatEvery == 0 {
				s.drawn(line, i%4 == 1)
			}
		}
		r := s.report()
		if !strings.HasPrefix(r.Answer, c.want) || r.Setting != c.setting || r.Drawn-r.Repeats != c.calls {
			t.Errorf("%+v: got %+v", c, r)
		}
	}
}

func TestDrawsWithoutAnID(t *testing.T) {
	var s script
	s.drawn("git diff a", true)
	s.drawn("git diff b", false)
	s.shell("git diff b")
	s.draws = append(s.draws, meter.Trial{Time: s.now, Command: "git log", Share: 0.5})
	for i := range s.draws {
		s.draws[i].Agent, s.draws[i].Session, s.draws[i].Call = "", "", ""
	}
	r := s.report()
	if r.NotFound != 1 || r.Overall.Served.Repeats != 1 || r.Overall.Untouched.Calls != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestTokensCountUntilACompaction(t *testing.T) {
	var s script
	s.drawn("git diff", false)
	for range 3 {
		s.tool("Read")
	}
	s.events = append(s.events, history.Event{Kind: history.Compact})
	s.tool("Read")
	got := s.report().Overall
	if math.Round(got.Saved) != 1500*1.2 || math.Round(got.RepeatCost) != 4000*1.2+5000 {
		t.Errorf("got %+v", got)
	}
}

func TestSettingKeepsWhatIsOff(t *testing.T) {
	got := offSetting([]string{"search_files", "diff"}, []string{"grep"})
	if got != `disabled_compressors = ["grep", "diff"]` {
		t.Errorf("got %s", got)
	}
}
