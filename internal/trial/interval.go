package trial

import "math"

// An observation is one drawn call, and what followed it.
type observation struct {
	conversation string
	compressor   string
	share        float64 // the chance that it had of being left untouched
	served       bool
	repeated     bool
	saved        float64 // tokens, weighed by how often they would have been sent
	repeatCost   float64 // what asking again costs, weighed alike, whether or not the agent did
}

// weight is the chance of the group that the call did not get. Both groups then hold each period in the same
// proportion, so a change of the share cannot pass for an effect.
func (o observation) weight() float64 {
	if o.served {
		return o.share
	}
	return 1 - o.share
}

// A Group is the calls that rtk served, or those that it left untouched.
type Group struct {
	Calls   int     `json:"calls"`
	Repeats int     `json:"repeats"`
	Rate    float64 `json:"rate"` // weighted, from 0 to 1

	weight float64
	size   float64 // the number of independent calls of equal weight that would tell as much
}

func groupOf(all []observation, served bool) Group {
	var g Group
	var repeated, squares float64
	for _, o := range all {
		if o.served != served {
			continue
		}
		g.Calls++
		g.weight += o.weight()
		squares += o.weight() * o.weight()
		if o.repeated {
			g.Repeats++
			repeated += o.weight()
		}
	}
	if g.Calls > 0 {
		g.Rate, g.size = repeated/g.weight, g.weight*g.weight/squares
	}
	return g
}

// groupsOf returns both groups, their sizes reduced by as much as the calls of a conversation go together.
func groupsOf(all []observation) (served, untouched Group) {
	served, untouched = groupOf(all, true), groupOf(all, false)
	var independent, together float64 // two variances of the difference
	byConversation := map[string]float64{}
	for _, o := range all {
		g, sign := served, 1.0
		if !o.served {
			g, sign = untouched, -1
		}
		residual := -g.Rate
		if o.repeated {
			residual++
		}
		influence := sign * residual * o.weight() / g.weight
		independent += influence * influence
		byConversation[o.conversation] += influence
	}
	var fourthPowers float64
	for _, sum := range byConversation {
		together += sum * sum
		fourthPowers += sum * sum * sum * sum
	}
	if n := float64(len(byConversation)); n > 1 && together > 0 {
		excess := max(0, together*n/(n-1)/independent-1)
		// The excess is itself uncertain where a few conversations make up most of it. So it is widened as Student's t
		// widens a 95% interval, with Satterthwaite's degrees of freedom.
		freedom := together * together / fourthPowers
		widening := 1 + 1.2/freedom
		designEffect := 1 + excess*widening*widening
		served.size /= designEffect
		untouched.size /= designEffect
	}
	return served, untouched
}

// wilson returns Wilson's interval for a group's rate. Unlike the usual one, it holds at a rate of 0.
func (g Group) wilson(z float64) (low, high float64) {
	if g.Calls == 0 {
		return 0, 1
	}
	pull := z * z / g.size
	centre := (g.Rate + pull/2) / (1 + pull)
	half := math.Sqrt(pull*g.Rate*(1-g.Rate)+pull*pull/4) / (1 + pull)
	return max(0, centre-half), min(1, centre+half)
}

// interval returns Newcombe's interval for the difference of the rates. It is wrong with the chance risk.
func interval(served, untouched Group, risk float64) (low, high float64) {
	z := math.Sqrt2 * math.Erfinv(1-risk)
	servedLow, servedHigh := served.wilson(z)
	untouchedLow, untouchedHigh := untouched.wilson(z)
	difference := served.Rate - untouched.Rate
	return difference - math.Hypot(served.Rate-servedLow, untouchedHigh-untouched.Rate),
		difference + math.Hypot(servedHigh-served.Rate, untouched.Rate-untouchedLow)
}
