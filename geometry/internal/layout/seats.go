package layout

import (
	"math"
	"slices"
	"unicode"

	"github.com/crossfoot/crossfoot/page"
)

// seat is the line of a wrapped row that its figures stand on. A table keeps to one.
type seat int

const (
	onFirstLine seat = iota
	onLastLine
	midway
)

// What a row costs for its shape, in log odds.
const (
	offSeat    = 2.0 // its figures are not where the table has them
	twoEntries = 2.0 // it has figures on lines far apart, as a debit and a credit do
	noEntry    = 2.0 // it has no figures, unlike most, and is no label of a section
	inBand     = 3.0 // it starts in a band, where most bands are one row
	stacked    = 8.0 // for each column in which it has two amounts of one form
)

// longestRow is the most lines that are tried as a row's start.
const longestRow = 60

// lineFacts is what the choice of rows needs to know of a line.
type lineFacts struct {
	// breaks is the log odds that it starts a row.
	breaks float64
	// amounts is the last line so far with figures, or -1.
	amounts int
	// tiers counts the lines so far with figures that stand more than a line under the figures before.
	tiers int
	// clash is the last line so far that has an amount over a later one, or -1.
	// clashes counts those amounts.
	clash, clashes int
}

// rowStarts marks the lines that start a row. Of all ways to part the body,
// it takes the one with the best evidence, for the best seat.
func (w *rowing) rowStarts() []bool {
	facts := w.facts()
	w.keepBands(facts)
	var best []bool
	most := math.Inf(-1)
	for _, s := range []seat{onFirstLine, onLastLine, midway} {
		if starts, score := w.parting(facts, s); score > most {
			best, most = starts, score
		}
	}
	for i := 1; i < len(facts); i++ {
		// Two lines of figures that may be one row, or one row that may be two.
		// Those that each have a stub, and amounts in the same columns, are rightly two.
		two := best[i] && facts[i].clash == i-1 && w.body[i-1].phrases[0].first == 0 && w.body[i].phrases[0].first == 0
		if abs(facts[i].breaks) < closeCall && !two && w.amounts(w.body[i-1]) && w.amounts(w.body[i]) {
			w.doubtBreak(w.body[i-1], w.body[i], best[i])
			if call := (call{at: w.body[i].mid(), odds: facts[i].breaks}); w.overrules(call) {
				best[i] = !best[i]
			}
		}
	}
	return best
}

// keepBands weighs against parting a band of words, where most of the bands between rules or stripes are one row each.
func (w *rowing) keepBands(facts []lineFacts) {
	if w.scanned {
		return
	}
	bands := slices.Compact(slices.Clone(w.bands))
	whole := count(bands, func(b *band) bool {
		return !slices.ContainsFunc(facts[b.from+1:b.to], func(f lineFacts) bool { return f.breaks > 0 })
	})
	if len(bands)+one(w.ruleUnder(w.head-1) > drawn) < leastLeftOut || 2*whole < len(bands) {
		return
	}
	for i, b := range w.bands {
		if i > b.from && b.figured < 2 && !w.amounts(w.body[i]) {
			facts[i].breaks -= inBand
		}
	}
}

// doubtBreak doubts the figures of whichever line has fewer, which are those that may be in the wrong row.
// If the two are apart, so are the empty cells that those would fill.
func (w *rowing) doubtBreak(a, b *line, apart bool) {
	if count(a.phrases, w.counts) < count(b.phrases, w.counts) {
		a, b = b, a
	}
	for _, p := range b.phrases {
		if !w.counts(p) {
			continue
		}
		if w.doubt(page.LayoutUnsure, []*phrase{p}); apart && a.over(p) == nil {
			w.marks = append(w.marks, page.Spot{Doubt: page.LayoutUnsure, Box: page.Box{X0: p.box.X0, X1: p.box.X1, Top: a.box.Top, Bottom: a.box.Bottom}})
		}
	}
}

func (w *rowing) facts() []lineFacts {
	facts := make([]lineFacts, len(w.body))
	f := lineFacts{amounts: -1, clash: -1}
	for i, l := range w.body {
		if i > 0 {
			f.breaks = w.breakBefore(i)
		}
		if i > 0 && w.bothEntries(w.body[i-1], l) {
			f.breaks = max(f.breaks, beyondDoubt)
		}
		if w.amounts(l) {
			if f.amounts < 0 || l.mid()-w.body[f.amounts].mid() > 1.5*w.em {
				f.tiers++
			}
			// A line of other columns may lie between two rows.
			for over := f.amounts; over >= max(f.amounts-1, 0); over-- {
				if n := w.amountsStacked(w.body[over], l); n > 0 {
					f.clash, f.clashes = over, n
					break
				}
			}
			f.amounts = i
		}
		facts[i] = f
	}
	return facts
}

// bothEntries reports whether two lines of a scan each have amounts, and a label that starts anew, flush with the other.
func (w *rowing) bothEntries(a, b *line) bool {
	p, q := a.phrases[0], b.phrases[0]
	labelled := func(l *line) bool {
		return l.phrases[0].first == 0 && !w.counts(l.phrases[0]) && unicode.IsUpper(firstRune(l.phrases[0].text)) && slices.ContainsFunc(l.phrases[1:], (*phrase).stated) && w.amounts(l)
	}
	return w.scanned && w.opts.Strategy != "lines" && labelled(a) && labelled(b) && w.inLine(p.box.X0, q.box.X0)
}

// parting finds the best rows for a seat, and their score.
func (w *rowing) parting(facts []lineFacts, s seat) (starts []bool, score float64) {
	// best is the score of the lines before each, and from the start of their last row.
	best, from := make([]float64, len(facts)+1), make([]int, len(facts)+1)
	for last := range facts {
		best[last+1] = math.Inf(-1)
		for first := last; first >= max(last-longestRow, 0); first-- {
			breaks := facts[first].breaks
			if score := best[first] + breaks - w.shapeCost(facts, first, last, s); score > best[last+1] {
				best[last+1], from[last+1] = score, first
			}
			if breaks > offSeat+twoEntries+noEntry {
				break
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
	switch l := w.body[first]; {
	case facts[last].clash >= first:
		return stacked * float64(facts[last].clashes)
	case at < first && 3*w.figured > 1 && w.ruled[first] == 0 && !l.lone():
		return noEntry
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
	if abs(w.body[at].mid()-level) < w.em/2 || w.single > drawn && w.bands[first].from == first && w.bands[first].to == last+1 {
		return 0
	}
	return offSeat
}
