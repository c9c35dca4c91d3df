package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// What a phrase adds to the ink at the places that it covers, in thousandths of a line of the body.
const (
	inkInBody   = 1000
	inkInHeader = 300
	inkOfLabel  = 100 // of a phrase that has its line to itself
)

// gutter is a place where two columns may meet.
type gutter struct {
	// extent is the stretch with least ink, and at the boundary in it.
	extent
	at float64
	// ink is what lies on it, and ruled the share of the lines that a rule runs past there.
	ink   int
	ruled float64
	// odds are those of its parting two columns, given the gutters beside it.
	odds float64
	// figures says that most lines have a figure on either side of it, and cuts that those read well as one.
	figures, cuts bool
}

// token is a word of a line, with its place in its phrase.
type token struct {
	*packed.Word
	phrase *phrase
	index  int
	kind   kind
	middle float64
}

// guttering is a region while its gutters are chosen.
type guttering struct {
	*region
	// tokens are the words of each line, in order of their middles.
	tokens  [][]token
	gutters []gutter
	sides   map[extent]*side
	// ruleEnds are the ends of the level rules, in order. usualGap is that between phrases, and rules counts the ruled gutters.
	ruleEnds []float64
	usualGap float64
	rules    int
}

// chooseGutters offers every dip in the ink and every upright rule, and takes
// out the least likely until all that are left are more likely than not.
func (r *region) chooseGutters() []gutter {
	g := &guttering{region: r, tokens: make([][]token, len(r.lines))}
	middles := make([]float64, 0, wordCount(r.lines))
	for i, l := range r.lines {
		g.tokens[i] = make([]token, 0, l.wordCount())
		for _, p := range l.phrases {
			for n, w := range p.words {
				g.tokens[i], middles = append(g.tokens[i], token{w, p, n, kindOf(w.Text), w.Box.MidX()}), append(middles, w.Box.MidX())
			}
		}
		slices.SortStableFunc(g.tokens[i], func(a, b token) int { return cmp.Compare(a.middle, b.middle) })
	}
	slices.Sort(middles)
	offers := r.ruledGutters()
	if r.opts.Strategy == "lines" {
		return distinct(offers, middles)
	}
	g.gutters = distinct(append(offers, r.dips()...), middles)
	g.survey()
	for i := range g.gutters {
		g.weighGutter(i)
	}
	var kept []gutter
	for len(g.gutters) > 0 {
		least := slices.MinFunc(g.gutters, func(a, b gutter) int { return cmp.Or(cmp.Compare(a.odds, b.odds), cmp.Compare(a.length(), b.length())) })
		if least.odds > 0 {
			break
		}
		if g.overruled(least) {
			kept = append(kept, least)
		}
		at := slices.Index(g.gutters, least)
		g.gutters = slices.Delete(g.gutters, at, at+1)
		for i := max(at-1, 0); i <= min(at, len(g.gutters)-1); i++ {
			g.weighGutter(i)
		}
	}
	for i, at := range g.gutters {
		if !g.insideAmounts(i) && !g.overruled(at) {
			kept = append(kept, at)
		}
	}
	slices.SortFunc(kept, func(a, b gutter) int { return cmp.Compare(a.at, b.at) })
	return kept
}

func (g *guttering) overruled(at gutter) bool {
	return at.figures && abs(at.odds) < closeCall && g.overrules(call{true, at.at, at.odds})
}

// ruledGutters lists the upright rules that pass between the region's words. Pieces in line make one.
func (r *region) ruledGutters() []gutter {
	var found []gutter
	for _, rule := range r.upright.between(r.box.X0, r.box.X1) {
		if rule.overlap(down(r.box)) < r.em/2 {
			continue
		}
		near := r.upright.between(rule.at-touching*r.em, rule.at+touching*r.em)
		passed := count(r.lines, func(l *line) bool { return slices.ContainsFunc(near, func(u stroke) bool { return u.has(l.mid()) }) })
		g := gutter{extent: extent{rule.at, rule.at}, at: rule.at, ruled: float64(passed) / float64(len(r.lines)), odds: odds.Far}
		if n := len(found); n > 0 && rule.at-found[n-1].at < touching*r.em {
			found[n-1] = slices.MaxFunc([]gutter{found[n-1], g}, func(a, b gutter) int { return cmp.Compare(a.ruled, b.ruled) })
		} else if passed > 0 {
			found = append(found, g)
		}
	}
	return found
}

// dips lists the stretches with clearly less ink than there is on both sides.
func (r *region) dips() []gutter {
	type step struct {
		x   float64
		ink int
	}
	steps := make([]step, 0, 2*wordCount(r.lines))
	for i, l := range r.lines {
		ink := inkInBody
		if l.lone() && (i >= r.head || widest(r.lines[i:r.head]) > 1) {
			ink = inkOfLabel
		} else if i < r.head {
			ink = inkInHeader
		}
		for _, p := range l.phrases {
			steps = append(steps, step{p.box.X0, ink}, step{p.box.X1, -ink})
			for n := 1; n < len(p.words); n++ {
				if relief := ink/2 + one(p.breaksAt(n))*ink*2/5; p.gapBefore(n) > 0 && !p.holds(n) {
					steps = append(steps, step{p.words[n-1].Box.X1, -relief}, step{p.words[n].Box.X0, relief})
				}
			}
		}
	}
	slices.SortFunc(steps, func(a, b step) int { return cmp.Or(cmp.Compare(a.x, b.x), b.ink-a.ink) })
	var found []gutter
	// low is the deepest place since the ink fell from its peak.
	ink, peak, low := 0, 0, gutter{ink: -1}
	deep := func(low, high int) bool { return 10*low <= 7*high && high > 0 }
	for i := 0; i+1 < len(steps); i++ {
		ink += steps[i].ink
		here := gutter{extent: extent{steps[i].x, steps[i+1].x}, at: (steps[i].x + steps[i+1].x) / 2, ink: ink}
		switch {
		case low.ink >= 0 && ink > low.ink && deep(low.ink, ink):
			found, peak, low = append(found, low), ink, gutter{ink: -1}
		case low.ink >= 0 && (ink < low.ink || ink == low.ink && here.length() > low.length()), low.ink < 0 && deep(ink, peak):
			low = here
		case low.ink < 0:
			peak = max(peak, ink)
		}
	}
	return found
}

// distinct sorts gutters, and keeps the best of those with no word between them. Each has words on both sides.
func distinct(all []gutter, middles []float64) []gutter {
	slices.SortStableFunc(all, func(a, b gutter) int { return cmp.Compare(a.at, b.at) })
	var kept []gutter
	last := 0
	for _, g := range all {
		before, _ := slices.BinarySearch(middles, g.at)
		switch n := len(kept) - 1; {
		case before == 0 || before == len(middles):
		case before > last:
			kept, last = append(kept, g), before
		case g.ruled > kept[n].ruled:
			kept[n].at, kept[n].ruled = g.at, g.ruled
			fallthrough
		default:
			if g.length() > kept[n].length() {
				kept[n].extent, kept[n].ink = g.extent, g.ink
			}
		}
	}
	return kept
}

// holds reports whether word i of a phrase and the one before it are a figure and its sign or mark, which nothing parts.
func (p *phrase) holds(i int) bool {
	a, b := p.words[i-1], p.words[i]
	return p.turned() || p.signed || b.Raised || i == 1 && currencyWord(a.Text) && p.valued() || currency(a.Text) && amount(b.Text) && !figure.Trails(a.Text) || trailer(b.Text) && amount(a.Text)
}

// breaksAt reports whether a phrase reads as well if word i starts another.
func (p *phrase) breaksAt(i int) bool {
	a, b := p.words[i-1], p.words[i]
	return !p.holds(i) && !bullet(a.Text) && a.Text != "±" && b.Text != "±" && !figure.Grouped(a.Text, b.Text)
}

func (p *phrase) gapBefore(i int) float64 { return p.words[i].Box.X0 - p.words[i-1].Box.X1 }
