package meter

// Weigh returns the tokens that recording e would add to a report, and records
// nothing. succeeded is what the pipe form would have learnt from the next offer.
func Weigh(e Event, succeeded bool) (before, after int64) {
	stored := entry{Event: e}
	if string(e.Original) != string(e.Shown) {
		stored.Texts = "at hand" // any name says that the texts can be counted
	}
	o := outputOf(&stored, 0)
	n := o.estimate
	if stored.Texts != "" {
		n = countTexts(firstChars(e.Original, e.sampled()), firstChars(e.Shown, e.limit()))
		if succeeded && e.BaselineOK > 0 {
			o.share = o.shareOK
		}
	}
	return int64(float64(n.before) * o.share), n.after
}
