package relation

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// broken gives the sum that a total was meant to be, though it holds in no lane,
// as when a row is missing. Only the layout can say so: the line must be labelled
// as the total of what stands above it.
func (w *walk) broken(target int) (formula, bool) {
	if w.backward && (target != w.filled[0] || !w.lines[target].Role.Has(lexicon.Alone) || !w.lines[target].Role.Has(lexicon.Total)) || !w.claimsSum(target) {
		return formula{}, false
	}
	best, least := formula{}, math.Inf(1)
	// reaching is how much better a sum must fit to reach into one more group.
	const maxStarts, reaching = 6, 0.25
	for from, starts := len(w.pile)-1, 0; from >= 0; from-- {
		if from > 0 && (starts >= maxStarts || !w.boundary(w.pile[from-1], w.pile[from])) {
			continue
		}
		starts++
		f := formula{target: target, parts: added(w.pile[from:])}
		slices.SortFunc(f.parts, func(x, y part) int { return x.line - y.line })
		for _, f := range w.signings(f) {
			if gap, ok := w.shortfall(f); ok && gap+reaching*float64(starts) < least {
				best, least = f, gap+reaching*float64(starts)
			}
		}
	}
	if best.parts == nil {
		return formula{}, false
	}
	best.tally = w.try(target, best.parts)
	return best, true
}

// noughtTotal gives the sum that a plain total of 0 was meant to be, under one column of figures.
// The search has no digits to go by there.
func (w *walk) noughtTotal(target int) (formula, bool) {
	if w.across || w.backward || len(w.other.filled) != 1 || !w.totalled(target) || !w.lines[target].Role.Has(lexicon.Alone) ||
		w.entry(target, w.other.filled[0]).State != Number {
		return formula{}, false
	}
	f, ok := w.broken(target)
	return f, ok && f.held == 0
}

// signings adds, for a result, the reading in which costs are printed unsigned.
func (w *walk) signings(f formula) []formula {
	if w.lines[f.target].Role.Has(lexicon.Closing) {
		return []formula{f, w.signedByLabel(f)}
	}
	if w.totalled(f.target) || !w.struck(f.target) {
		return []formula{f}
	}
	if !w.summed[f.parts[0].line] {
		return nil // a result follows on from the one before
	}
	return []formula{f, f.firstLessRest()}
}

func (f formula) firstLessRest() formula {
	f.parts = slices.Clone(f.parts)
	for i := range f.parts {
		f.parts[i].minus = i > 0
	}
	return f
}

// signedByLabel takes away the lines that are named as money going out.
func (a *axis) signedByLabel(f formula) formula {
	f.parts = slices.Clone(f.parts)
	for i, p := range f.parts {
		f.parts[i].minus = i > 0 && a.lines[p.line].Role.Has(lexicon.Debit)
	}
	return f
}

// footsGroup reports whether f gives a line with no label the whole of its section,
// in a table where other such lines are sums.
func (w *walk) footsGroup(f formula) bool {
	l, first := w.lines[f.target], f.parts[0].line
	return l.Unnamed && w.lines[first].Group == l.Group && w.startsGroup(first) && w.knowsSums()
}

// ruledOff reports whether f gives a marked total a list of plain lines above it.
func (w *walk) ruledOff(f formula) bool {
	const fewest = 4
	return w.totalled(f.target) && w.lines[f.target].Marked && len(f.parts) >= fewest &&
		!slices.ContainsFunc(f.parts, func(p part) bool { return w.isTotal(p.line) || w.rate(p.line) })
}

func (a *axis) startsGroup(line int) bool {
	at, _ := slices.BinarySearch(a.filled, line)
	return a.lines[line].Heading != "" && (at == 0 || a.lines[a.filled[at-1]].Group != a.lines[line].Group)
}

func (w *walk) claimsSum(line int) bool {
	l := w.lines[line]
	switch {
	case l.Role.Has(lexicon.Mean|lexicon.Rate|lexicon.Part) || l.Role.Has(lexicon.Share) && !l.Role.Has(lexicon.Alone):
		return false
	case w.across:
		return w.totalled(line) && l.Role.Has(lexicon.Alone) || l.Role.Has(lexicon.Closing)
	case l.Unnamed:
		return l.Marked || w.knowsSums()
	}
	return w.totalled(line) || w.carried(line) || l.Role.Has(lexicon.Closing) || w.struck(line) || w.foots(line)
}

// foots reports whether a line is set as the foot of a list, whatever its name.
func (w *walk) foots(line int) bool {
	const fewest = 4
	l := w.lines[line]
	at, _ := slices.BinarySearch(w.filled, line)
	last := at == len(w.filled)-1 || at == len(w.filled)-2 && w.rate(w.filled[at+1])
	return !w.backward && last && (l.Marked || l.Role.Has(lexicon.Balance)) && len(w.found) == 0 &&
		len(w.pile) >= fewest && len(w.other.filled) > 1
}

// struck reports whether a line is set as a result in a statement that has others:
// named like one, under a rule or in bold, and straight after the lines before it.
func (w *walk) struck(line int) bool {
	l := w.lines[line]
	return l.Marked && l.Role.Has(lexicon.Result) && !w.backward && w.knowsSums() && w.lines[w.pile[len(w.pile)-1]].Group == l.Group
}

// plainlyTotals reports whether a label leaves no doubt that the line sums those
// above it, as "Total" does, or "Total stores" under the heading "Stores".
func (a *axis) plainlyTotals(line int) bool {
	l := a.lines[line]
	return a.carried(line) || a.totalled(line) &&
		(l.Role.Has(lexicon.Alone|lexicon.Subtotal) || l.Heading != "" && strings.Contains(l.Key, l.Heading))
}

// fewLanes is enough to tell which of several sums a total is closest to.
const fewLanes = 8

// shortfall measures how far f is from holding, if it is close enough to be meant.
func (w *walk) shortfall(f formula) (gap float64, ok bool) {
	first := w.lines[f.parts[0].line]
	closing := w.lines[f.target].Role.Has(lexicon.Closing) && !w.totalled(f.target)
	if closing && !first.Role.Has(lexicon.Opening) || w.mixed(f) {
		return 0, false
	}
	plain := w.plainlyTotals(f.target) || w.footsGroup(f) || w.ruledOff(f)
	nameless := w.foots(f.target) && !w.totalled(f.target) && !w.carried(f.target) && !closing
	lanes, fitting := 0, 0
	for _, lane := range top(w.other.filled, fewLanes) {
		s := w.sample(f.target, f.parts, lane)
		if !s.applies || s.unknown && !s.exceeded() || s.figures == 0 && (!plain || len(w.other.filled) > 1) || w.other.rate(lane) && s.printed != 100*w.One {
			continue
		}
		lanes++
		gap += s.gap()
		switch {
		case s.printed == 0 && len(w.other.filled) > 1, s.repeated(), w.overshoots(f, lane, s):
		case nameless && (abs(s.printed) < abs(s.computed) && s.low > 0 || len(f.parts) < len(w.pile)):
		case s.figures > 1 && s.slipped() && s.slipSurprise() > 0:
			fitting++
		case s.averaged() && !closing && (!w.summed[f.parts[0].line] || !w.struck(f.target)):
		case s.figures >= 10 && abs(s.printed) > 10*abs(s.computed): // a part of a longer list
		case w.across && len(w.other.filled) > 2 && 3*s.off() > abs(s.printed):
		case !plain && first.Group != w.lines[f.target].Group && abs(s.printed) < 100*s.step: // small figures are all near
		case plain && (len(f.parts) > 1 || !w.across && !w.followsTotal(f)), s.near() && s.figures > 1:
			fitting++
		}
	}
	if lanes == 0 || 2*fitting <= lanes {
		return 0, false
	}
	return gap / float64(lanes), true
}

// followsTotal reports whether the one part of f is a total that stands beside its target, not under it.
func (w *walk) followsTotal(f formula) bool {
	line := f.parts[0].line
	return w.isTotal(line) && (!w.summed[line] || w.lines[f.target].Role.Has(lexicon.Subtotal))
}

// overshoots reports whether the lines come to more than any one fault explains: they are
// several breakdowns of the whole, or have subtotals among them.
func (w *walk) overshoots(f formula, lane int, s sample) bool {
	excess := s.computed - s.printed
	if s.low < 0 || s.printed <= 0 || 4*excess < s.printed || s.unknown {
		return false
	}
	if s.figures > 3 && excess > s.high && (len(w.keys) > 1 || abs(unwrap(excess, s.printed)) <= 2*s.allowance) {
		return true
	}
	listedTwice := slices.ContainsFunc(f.parts, func(p part) bool { return w.entry(p.line, lane).Value == excess })
	return len(w.keys) > 2 && !listedTwice
}

// stray reports whether only a word of its label speaks for f. In a table with no
// other sum, that is "Total assets" among selected figures.
func (a *axis) stray(f formula) bool {
	l := a.lines[f.target]
	return f.held+f.slips == 0 && a.totalled(f.target) && !a.plainlyTotals(f.target) && !l.Marked &&
		f.target != a.filled[0] && f.target != a.filled[len(a.filled)-1]
}

// mixed reports whether f adds lines of kinds that nobody would add.
func (w *walk) mixed(f formula) bool {
	return slices.ContainsFunc(f.parts, func(p part) bool {
		role := w.lines[p.line].Role
		return role.Has(lexicon.Part|lexicon.Mean) || w.across && role.Has(lexicon.Rate) || w.percent[p.line] && !w.percent[f.target] ||
			w.totalled(p.line) && !w.summed[p.line] && (role.Has(lexicon.Alone|lexicon.Subtotal) || w.lines[p.line].Key == w.lines[f.target].Key)
	})
}
