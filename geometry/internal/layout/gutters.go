package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// What it costs a gutter to be crossed by a phrase, where a line that it parts counts 1 for it.
const (
	crossedInBody   = 1.0
	crossedInHeader = 0.3
	crossedByLabel  = 0.1 // by a phrase that has its line to itself
	crossedAtSpace  = 0.1 // the share of those costs where it passes between two words
)

// piece is a phrase and the number of its line.
type piece struct {
	*phrase
	line int
}

// lot is the pieces that lie between two gutters, in the order of their lines.
type lot struct {
	pieces []piece
	// rule is the position of the rule at its left, or zero.
	rule float64
}

func (l lot) ink() extent {
	var e extent
	for _, p := range l.pieces {
		e = e.union(p.across())
	}
	return e
}

// gutter is a stretch of the width, and the cost of the phrases that cross it.
type gutter struct {
	extent
	cost float64
}

func (r *region) crossingCost(p piece) float64 {
	switch {
	case p.line < r.head:
		return crossedInHeader
	case r.lines[p.line].lone():
		return crossedByLabel
	}
	return crossedInBody
}

// gutters lists the stretches that are crossed less than those beside them, least crossed first.
func (r *region) gutters(pieces []piece) []gutter {
	type step struct{ x, cost float64 }
	steps := slices.Grow(make([]step, 0, 512), 2*len(pieces))
	for _, p := range pieces {
		cost := r.crossingCost(p)
		steps = append(steps, step{p.box.X0, cost}, step{p.box.X1, -cost})
		for i := 1; i < len(p.words) && p.line >= r.head; i++ {
			if p.breaksAt(i) {
				relief := cost * (1 - crossedAtSpace)
				steps = append(steps, step{p.words[i-1].Box.X1, -relief}, step{p.words[i].Box.X0, relief})
			}
		}
	}
	slices.SortFunc(steps, func(a, b step) int {
		switch {
		case a.x < b.x:
			return -1
		case a.x > b.x:
			return 1
		}
		return cmp.Compare(b.cost, a.cost)
	})
	var found []gutter
	cost := 0.0
	for i := 0; i+1 < len(steps); i++ {
		if cost += steps[i].cost; steps[i].cost < 0 && steps[i+1].cost > 0 {
			// Rounding keeps equal costs equal, however they were summed.
			found = append(found, gutter{extent{steps[i].x, steps[i+1].x}, float64(int(cost*1000+0.5)) / 1000})
		}
	}
	slices.SortStableFunc(found, func(a, b gutter) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(b.length(), a.length())) })
	return found
}

// breaksAt reports whether a phrase could be two, the second starting with word i.
func (p *phrase) breaksAt(i int) bool {
	a, b := p.words[i-1], p.words[i]
	gap := b.Box.X0 - a.Box.X1
	return !p.turned() && !p.signed && gap > 0.15*p.size && !b.Raised && !currencyWord(a.Text) && !trailer(b.Text) && !bullet(a.Text) && a.Text != "±" && b.Text != "±" &&
		(!thousands(a.Text, b.Text) || gap > 0.45*p.size && !a.Mono)
}

// gapAt finds the word of a phrase that starts after x, if the phrase can break there.
func (p *phrase) gapAt(x float64) (int, bool) {
	i := slices.IndexFunc(p.words, func(w *page.Word) bool { return w.Box.X0 >= x })
	return i, i > 0 && p.words[i-1].Box.X1 <= x && p.breaksAt(i)
}

// figureEnds reports whether a figure comes before word i, and words that are not the rest
// of a date after it, with nothing to say that they were typed as one.
func (p *phrase) figureEnds(i int) bool {
	a, last := p.words[i-1], len(p.words)-1
	return (a.Mono || !a.Scanned && a.Run != p.words[i].Run) && kindOf(a.Text) == figure && kindOf(p.words[i].Text) == text && (last != i+1 || !amount(p.words[last].Text))
}

// votes are the lines that speak for a gutter.
type votes struct {
	// parted counts the lines with a phrase on both sides, heads those in the header,
	// and figures those with a figure on both sides.
	parted, heads, figures int
	// spaced counts the phrases with a space at the gutter, and amounts those where it lies between two numbers.
	spaced, amounts int
	// wide counts the spaces that are wider than those between words.
	wide int
	// named counts the headings with a space at the gutter, and typed the phrases where it parts a figure from the words after it.
	named, typed int
}

func (r *region) votesFor(pieces []piece, x float64) votes {
	var v votes
	for i, p := range pieces {
		if at, ok := p.gapAt(x); ok && p.line < r.head {
			v.named++
		} else if ok {
			if p.figureEnds(at) {
				v.typed++
			}
			if v.spaced++; amount(p.words[at-1].Text) && amount(p.words[at].Text) && p.words[at].Text[0] != '(' {
				v.amounts++
			}
			if p.wideGap(at) {
				v.wide++
			}
		}
		if i > 0 && pieces[i-1].line == p.line && pieces[i-1].box.X1 <= x && p.box.X0 >= x {
			if v.parted++; p.line < r.head {
				v.heads++
			} else if p.valued() {
				v.figures++
			}
		}
	}
	return v
}

// mostTried bounds the gutters that are weighed in one lot.
const mostTried = 12

// split cuts pieces at every gutter that more lines speak for than against.
func (r *region) split(pieces []piece) []lot {
	gutters := r.gutters(pieces)
	var cuts []float64
	for _, g := range gutters {
		if g.cost == 0 {
			cuts = append(cuts, g.mid())
		}
	}
	for _, g := range gutters[:min(len(gutters), mostTried)] {
		if len(cuts) > 0 {
			break
		}
		if r.stands(pieces, g) {
			cuts = append(cuts, g.mid())
		}
	}
	if len(cuts) == 0 {
		return []lot{{pieces: pieces}}
	}
	slices.Sort(cuts)
	var lots []lot
	for _, part := range r.deal(pieces, cuts, true) {
		if slices.Equal(part, pieces) {
			return []lot{{pieces: pieces}} // phrases with no width lie on the cut
		}
		if len(part) > 0 {
			lots = append(lots, r.split(part)...)
		}
	}
	return lots
}

// stands reports whether a gutter that some phrases cross parts two columns all the same.
func (r *region) stands(pieces []piece, g gutter) bool {
	v := r.votesFor(pieces, g.mid())
	outvotes := float64(v.parted+v.amounts) > g.cost && (v.parted > 1 || v.amounts > 1 || v.heads > 0 || v.figures > 0)
	cheap := g.cost <= crossedAtSpace*float64(v.spaced)+0.5
	atSpaces := (v.heads > 0 && v.spaced > 1 || v.wide > 2 && 4*v.wide >= 3*v.spaced && g.length() > 0.3*r.em) && cheap
	// A gap between headings stands over one in every row.
	inLine := v.named > 0 && v.typed > 3 && 5*v.typed >= 4*v.spaced && cheap
	return outvotes || atSpaces || inLine || r.betweenFigures(pieces, g.mid())
}

// betweenFigures reports whether figures stand on both sides of x, as debits and
// credits do, and only headings and labels cross it.
func (r *region) betweenFigures(pieces []piece, x float64) bool {
	left, right := 0, 0
	for _, p := range pieces {
		switch {
		case p.line < r.head || r.lines[p.line].lone() && !p.valued():
		case !p.valued() || p.across().has(x):
			return false
		case p.box.X1 < x:
			left++
		default:
			right++
		}
	}
	return min(left, right) > 0 && left+right > 3
}

// deal sorts pieces into the stretches that some positions part, and leaves out those that
// cross one. With atSpaces, a phrase of the body that has a space there is dealt as two.
func (r *region) deal(pieces []piece, at []float64, atSpaces bool) [][]piece {
	if len(at) == 0 {
		return [][]piece{pieces}
	}
	parts := make([][]piece, len(at)+1)
	for i := range parts {
		parts[i] = make([]piece, 0, min(len(r.lines), 2*len(pieces)/len(parts)))
	}
	for _, p := range pieces {
		slack := 0.0
		if !atSpaces {
			slack = min(0.3*r.em, p.box.Width()/3)
		}
		i, _ := slices.BinarySearch(at, p.box.X0+slack)
		if i == len(at) || p.box.X1-slack <= at[i] {
			parts[i] = append(parts[i], p)
		} else if word, ok := p.gapAt(at[i]); ok && atSpaces && p.line >= r.head && !r.lines[p.line].lone() {
			parts[i] = append(parts[i], piece{newPhrase(p.words[:word:word]), p.line})
			parts[i+1] = append(parts[i+1], piece{newPhrase(p.words[word:]), p.line})
		}
	}
	return parts
}
