package layout

import (
	"math"
	"slices"
)

// seat is the line of a wrapped row that its figures stand on. A table keeps to one.
type seat int

const (
	onFirstLine seat = iota
	onLastLine
	midway
)

// What a row costs for its shape, on the scale of the evidence for a break.
const (
	offSeat    = 3.0  // its figures are not where the table has them
	rareSeat   = 1.0  // once for a table, if its seat is not the usual one of its kind
	bareRow    = 4.0  // it has neither a label nor figures
	twoEntries = 12.0 // it has figures on lines far apart, as a debit and a credit do
	longestRow = 40   // the most lines that are tried as its start
)

// lineFacts is what the choice of rows needs to know of a line.
type lineFacts struct {
	// breaks is the evidence that it starts a row, and bare the cost if that row stays bare.
	breaks, bare float64
	// earliest is the first line that it can share a row with.
	earliest int
	// amounts and stub are the last lines so far with figures and with a first cell, or -1.
	amounts, stub int
	// tiers counts the lines so far with figures that stand more than a line under the figures before.
	tiers int
}

// rowStarts marks the lines that start a row. Of all ways to part the body that put
// no figure under another in a row, it takes the one with the best evidence, for the best seat.
func (w *rowing) rowStarts() []bool {
	facts := w.facts()
	var best []bool
	most := math.Inf(-1)
	usual := w.usualSeat()
	for _, s := range []seat{onFirstLine, onLastLine, midway} {
		starts, score := w.parting(facts, s)
		if s != usual {
			score -= rareSeat
		}
		if score > most {
			best, most = starts, score
		}
	}
	return best
}

// usualSeat is the last line in accounts, whose labels come first, and else the first.
func (w *rowing) usualSeat() seat {
	if slices.ContainsFunc(w.body, func(l *line) bool { return l.phrases[0].first > 0 && !w.anchors(l) }) {
		return onFirstLine
	}
	return onLastLine
}

func (w *rowing) facts() []lineFacts {
	facts := make([]lineFacts, len(w.body))
	taken := make([]int, len(w.cols)) // the last line with a figure in each column, from 1
	f := lineFacts{amounts: -1, stub: -1}
	for i, l := range w.body {
		if f.bare = w.bareCost(i); i > 0 {
			f.breaks = w.breakBefore(i)
		}
		for w.clashes(i, taken, f.earliest) {
			f.earliest++
		}
		for _, p := range l.phrases {
			if w.counts(p) {
				taken[p.last] = i + 1
			}
		}
		if w.amounts(l) {
			if f.amounts < 0 || l.mid()-w.body[f.amounts].mid() > 1.5*w.em {
				f.tiers++
			}
			f.amounts = i
		}
		if l.phrases[0].first == 0 {
			f.stub = i
		}
		facts[i] = f
	}
	return facts
}

// parting finds the best rows for a seat, and their score.
func (w *rowing) parting(facts []lineFacts, s seat) (starts []bool, score float64) {
	// best is the score of the lines before each, and from the start of their last row.
	best, from := make([]float64, len(facts)+1), make([]int, len(facts)+1)
	for last := range facts {
		best[last+1] = math.Inf(-1)
		for first, tried := last, 0; first >= facts[last].earliest && tried < longestRow; first-- {
			breaks := facts[first].breaks
			if score := best[first] + breaks - w.shapeCost(facts, first, last, s); score > best[last+1] {
				best[last+1], from[last+1] = score, first
			}
			if breaks >= certain {
				break
			}
			if breaks > -certain/4 {
				tried++
			}
		}
	}
	starts = make([]bool, len(facts))
	for end := len(facts); end > 0; end = from[end] {
		starts[from[end]] = true
	}
	return starts, best[len(facts)]
}

// shapeCost is what speaks against making one row of some lines.
func (w *rowing) shapeCost(facts []lineFacts, first, last int, s seat) float64 {
	at := facts[last].amounts
	switch {
	case at < first && facts[last].stub < first:
		return facts[first].bare
	case at < first || first == last:
		return 0
	}
	tiers := facts[last].tiers
	if first > 0 {
		tiers -= facts[first-1].tiers
	}
	if tiers > 1 {
		return twoEntries
	}
	top, bottom := w.body[first].mid(), w.body[last].mid()
	level := [...]float64{onFirstLine: top, onLastLine: bottom, midway: (top + bottom) / 2}[s]
	switch {
	case abs(w.body[at].mid()-level) < 0.3*w.em:
		return 0
	case w.body[first].phrases[0].first > 0 && s == onFirstLine:
		return 2 * offSeat
	}
	return offSeat
}

// bareCost is the cost of a row that starts at line i and gets neither a label nor figures.
func (w *rowing) bareCost(i int) float64 {
	b := w.body[i]
	q := b.phrases[0]
	if q.first == 0 || w.anchors(b) || w.cols[q.last].numeric() {
		return 0
	}
	if i == 0 {
		// It may be the rest of a row from the page before.
		if lowerCase(q.text) {
			return 0
		}
		return bareRow / 2
	}
	a := w.body[i-1]
	switch p := a.over(q); {
	case p == nil || p.last != q.last, !b.lone() && !w.anchors(a) && w.allRunOn(a, b) > 1.5:
		return 0
	case w.anchors(a) || a.phrases[0].first > 0:
		return bareRow
	}
	return 0.6 * bareRow
}
