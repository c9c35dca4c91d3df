package layout

import (
	"math"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// side sums up what lies between a gutter and the next one. Its counts are of lines.
type side struct {
	// heads and body count the lines that have words there, and ownHeads those of the header whose phrase keeps to it.
	heads, ownHeads, body int
	// The rest is about the body. lone counts phrases that have their line to themselves.
	valued, signs, lower, single, lone, sound, letters int
	// repeats counts the entries that say what the one before does.
	repeats      int
	ink          extent
	starts, ends []float64
	words        []*packed.Word
}

// meeting sums up the lines that have words on both sides of a gutter.
type meeting struct {
	both int
	// struck have a word on the gutter, spaced one phrase on both sides, and bound one that should not break there.
	struck, spaced, bound int
	// typed were written in one go, grouped read as thousands, and figures have a figure on both sides.
	typed, grouped, figures, walled int
	// entries have on either side an amount that cannot be a part of the other.
	// pieces have parts that read well as one.
	entries, pieces int
	gaps            []float64
}

func (g *guttering) edge(i int) float64 {
	switch {
	case i < 0:
		return math.Inf(-1)
	case i >= len(g.gutters):
		return math.Inf(1)
	}
	return g.gutters[i].at
}

// within lists the tokens of a line whose middles lie between two places.
func within(tokens []token, from, to float64) []token {
	tokens = tokens[sort.Search(len(tokens), func(i int) bool { return tokens[i].middle >= from }):]
	return tokens[:sort.Search(len(tokens), func(i int) bool { return tokens[i].middle >= to })]
}

// sideAfter sums up what lies after gutter i.
func (g *guttering) sideAfter(i int) *side {
	span := extent{g.edge(i), g.edge(i + 1)}
	if s, ok := g.sides[span]; ok {
		return s
	}
	s, before := &side{starts: make([]float64, 0, len(g.tokens)), ends: make([]float64, 0, len(g.tokens))}, ""
	for n, line := range g.tokens {
		own := within(line, span.from, span.to)
		if len(own) == 0 {
			continue
		}
		first, last := own[0], own[len(own)-1]
		for _, t := range own[:len(own)*one(g.opts.Judge != nil)] {
			s.words = append(s.words, t.Word)
		}
		if s.ink = s.ink.union(extent{first.Box.X0, last.Box.X1}); n < g.head {
			s.heads, s.ownHeads = s.heads+1, s.ownHeads+one(first.index == 0 && last.index == len(last.phrase.words)-1)
			continue
		}
		s.body, s.lone, s.sound = s.body+1, s.lone+one(g.lines[n].lone()), s.sound+one(sound(first.Word) || sound(last.Word))
		s.valued, s.lower = s.valued+one(first.kind != text && last.kind != text), s.lower+one(lowerCase(first.Text))
		s.signs += one(len(own) == 1 && (currencyWord(first.Text) || bullet(first.Text) || trailer(first.Text)))
		s.repeats, before = s.repeats+one(first.Text == before && first.kind == text && len(own) == 1), first.Text
		letters := 0
		for _, t := range own {
			letters += utf8.RuneCountInString(t.Text)
		}
		s.letters, s.single = s.letters+letters, s.single+one(letters == 1)
		s.starts, s.ends = append(s.starts, first.Box.X0), append(s.ends, last.Box.X1)
	}
	g.sides[span] = s
	return s
}

func (g *guttering) meet(i, from, to int) meeting {
	var m meeting
	x := g.gutters[i].at
	for n := from; n < to; n++ {
		left, right := within(g.tokens[n], g.edge(i-1), x), within(g.tokens[n], x, g.edge(i+1))
		margin := touching * g.em / 2
		m.struck += one(len(left) > 0 && left[len(left)-1].Box.X1 > x+margin || len(right) > 0 && right[0].Box.X0 < x-margin)
		if len(left) == 0 || len(right) == 0 {
			continue
		}
		a, b := left[len(left)-1], right[0]
		m.both, m.gaps = m.both+1, append(m.gaps, (b.Box.X0-a.Box.X1)/g.em)
		if a.phrase == b.phrase {
			m.spaced, m.bound = m.spaced+1, m.bound+one(b.index == 0 || !b.phrase.breaksAt(b.index))
		}
		m.entries, m.pieces = m.entries+one(twoAmounts(a.Word, b.Word)), m.pieces+one(mayBeOne(a.Word, b.Word))
		m.typed, m.grouped = m.typed+one(a.Spaced), m.grouped+one(figure.Grouped(a.Text, b.Text))
		m.figures, m.walled = m.figures+one(a.kind != text && b.kind != text), m.walled+one(g.upright.passes(a.Box.MidX(), b.Box.MidX(), b.Box.MidY()))
	}
	return m
}

// flush is the share of some positions that agree with their median.
func (g *guttering) flush(positions []float64) float64 {
	usual := median(positions)
	return float64(count(positions, func(x float64) bool { return abs(x-usual) < g.slack()/4 })) / float64(len(positions))
}

func (g *guttering) describe(e *odds.Evidence, name string, s *side) {
	e.Of(name)
	defer e.Of("")
	e.Count("headings", s.heads)
	e.Count("own headings", s.ownHeads)
	e.Count("entries", s.body)
	e.Share("filled", s.body, len(g.lines)-g.head)
	e.Share("figures", s.valued, s.body)
	e.Share("signs", s.signs, s.body)
	e.Share("lower case", s.lower, s.body)
	e.Share("single characters", s.single, s.body)
	e.Share("one word", s.repeats, max(s.body-1, 0))
	e.Share("lone", s.lone, s.body)
	e.Share("sound", s.sound, s.body)
	e.Share("characters", s.letters, s.body)
	e.Add("width", s.ink.length()/g.em)
	e.Add("flush left", g.flush(s.starts))
	e.Add("flush right", g.flush(s.ends))
}

// weighGutter sets the odds that gutter i parts two columns, if those beside it do.
func (g *guttering) weighGutter(i int) {
	at, left, right := &g.gutters[i], g.sideAfter(i-1), g.sideAfter(i)
	if min(left.heads+left.body, right.heads+right.body) < g.opts.MinWordsColumn || at.ruled == 0 && min(left.body+left.ownHeads, right.body+right.ownHeads) == 0 {
		at.odds = -odds.Far
		return
	}
	head, body, e := g.meet(i, 0, g.head), g.meet(i, g.head, len(g.lines)), g.note()
	e.Count("lines", len(g.lines)-g.head)
	e.Count("header lines", g.head)
	e.Is("framed", g.framed())
	e.Is("fixed pitch", g.lines[0].phrases[0].words[0].Mono)
	e.Add("clear width", at.length()/g.em)
	e.Add("ink between", (right.ink.from-left.ink.to)/g.em)
	e.Share("ink", at.ink, inkInBody*min(left.body, right.body))
	e.Add("ruled", at.ruled)
	e.Count("ruled gutters", g.rules)
	beside := func(j int) float64 {
		if j < 0 || j >= len(g.gutters) {
			return -1
		}
		return g.gutters[j].ruled
	}
	e.Add("ruled before", beside(i-1))
	e.Add("ruled after", beside(i+1))
	e.Count("rules that end here", g.endsBetween(min(left.ink.to, at.from), max(right.ink.from, at.to)))
	g.describe(e, "left: ", left)
	g.describe(e, "right: ", right)
	e.Count("both", body.both)
	e.Share("both, of the fewer", body.both, min(left.body, right.body))
	e.Share("struck", body.struck, min(left.body, right.body))
	e.Share("spaced", body.spaced, body.both)
	e.Count("parted", body.both-body.spaced)
	e.Share("bound", body.bound, body.both)
	e.Share("typed", body.typed, body.both)
	e.Share("thousands", body.grouped, body.both)
	e.Share("two figures", body.figures, body.both)
	e.Share("walled", body.walled, body.both)
	e.Add("gap", median(body.gaps))
	e.Add("least gap", quantile(body.gaps, 0.1))
	e.Add("gap to the region's", median(body.gaps)/g.usualGap)
	e.Count("headings parted", head.both-head.spaced)
	e.Count("headings spaced", head.spaced)
	e.Count("headings struck", head.struck)
	e.Share("headings typed", head.typed, head.both)
	e.Add("gap of headings", median(head.gaps))
	lowest := g.meet(i, max(g.head-1, 0), g.head)
	e.Count("lowest heading", lowest.both-lowest.spaced-one(lowest.spaced+lowest.struck > 0))
	for n, j := range []int{i - 2, i + 1, len(g.gutters) - 1} {
		beyond := &side{heads: -1, body: -1}
		if j >= -1 && j < len(g.gutters) {
			beyond = g.sideAfter(j)
		}
		e.Count([]string{"headings before", "headings after", "last headings"}[n], beyond.heads)
		e.Count([]string{"entries before", "entries after", "last entries"}[n], min(beyond.body, 1))
	}
	at.odds = g.ask(odds.Gutter, func() (a, b []*packed.Word) { return left.words, right.words })
	at.odds = g.bounded(at, left, right, head, body)
	// A form has only headings over the columns that are to be filled in.
	if !g.scanned && g.rules == 0 && right.body+g.sideAfter(len(g.gutters)-1).body == 0 && lowest.spaced == 0 && median(lowest.gaps) > 2*padding {
		at.odds = max(at.odds, closeCall)
	}
	at.figures, at.cuts = 2*body.figures > body.both, 2*body.pieces > body.both
}

// bounded keeps the odds of a gutter from making one column of what plainly are two, or two of one.
func (g *guttering) bounded(at *gutter, left, right *side, head, body meeting) float64 {
	clean := 4*body.struck < body.both
	walled := 3*at.ruled > 2 && min(left.sound, right.sound) >= leastLeftOut && left.signs+right.signs == 0
	// Written figures are seldom sure, and lean over their rules.
	written := g.scanned && body.walled >= leastLeftOut && (body.figures >= leastLeftOut || 2*right.valued > right.body) && float64(body.walled) > drawn*float64(body.both) && left.signs+right.signs == 0
	oneWord := right.body > leastLeftOut && 3*right.repeats > 2*(right.body-1)
	// Counts and their several units, with a heading over each.
	units := body.both >= leastLeftOut && body.figures*leastLeftOut < body.both && 4*left.valued > 3*left.body && !oneWord &&
		head.both > 0 && head.struck == 0 && min(g.flush(left.ends), g.flush(right.starts)) > drawn
	// The drawn columns of a form have only their headings in them.
	form := !g.scanned && 3*at.ruled > 2 && left.ownHeads > 0 && right.heads > 0 && left.body+right.body == 0
	// So may one of a scanned form, or a few entries.
	sparse := g.scanned && at.ruled > drawn && body.struck == 0 && at.odds > -3*closeCall && left.used() && right.used() && left.signs+right.signs == 0
	if written || form || sparse || clean && (walled || units || body.entries > 1 && 2*body.entries > body.both) {
		return max(at.odds, closeCall)
	}
	headed := slices.ContainsFunc(head.gaps, func(gap float64) bool { return gap > wordGap }) || head.both == 0 && right.heads > 0
	// Spaces may happen to line up: in a heading, before a unit, or in labels.
	switch empty := min(left.body, right.body) == 0; {
	case g.scanned && 2*at.ruled < 1 && body.both < leastLeftOut && head.both == 0 && float64(g.rules) > drawn*float64(len(g.gutters)):
		// Written figures keep to no side of their ruled column.
		return min(at.odds, -closeCall)
	case at.ruled == 0 && left.ownHeads == 0 && body.both > 0 && body.bound == body.both && float64(left.signs) > drawn*float64(left.body):
		// Bullets and currency signs are no column.
		return min(at.odds, -closeCall)
	case g.scanned && at.ruled == 0 && (left.speck() || right.speck()):
		return min(at.odds, -closeCall)
	case at.ruled > 0 || g.head == 0:
	case empty && head.both > 0 && (!headed || g.rules > 1), oneWord && !headed && median(body.gaps) < 1:
		return min(at.odds, -closeCall)
	case !empty && !headed && right.lower == right.body && median(body.gaps) < justifiedGap:
		return at.odds - 2*closeCall
	}
	return at.odds
}

// used reports whether a side has a heading of its own, or several entries that are surely words or numbers.
func (s *side) used() bool { return s.ownHeads > 0 || s.sound > 1 }

// speck reports whether a side has nothing but one stray mark.
func (s *side) speck() bool { return s.heads == 0 && s.body == 1 && s.single == 1 && s.sound == 0 }

// endsBetween counts the level rules and edges of fills that stop between two places, as those of one column's cells do.
func (g *guttering) endsBetween(from, to float64) int {
	first, _ := slices.BinarySearch(g.ruleEnds, from-g.em/2)
	last, _ := slices.BinarySearch(g.ruleEnds, to+g.em/2)
	return last - first
}

// survey measures what all gutters are compared with.
func (g *guttering) survey() {
	g.sides = map[extent]*side{}
	for _, all := range []strokes{g.level, g.shades} {
		for _, rule := range all.between(g.box.Top-g.em, g.box.Bottom+g.em) {
			g.ruleEnds = append(g.ruleEnds, rule.from, rule.to)
		}
	}
	slices.Sort(g.ruleEnds)
	var gaps []float64
	for _, l := range g.lines[g.head:] {
		for i, p := range l.phrases[1:] {
			gaps = append(gaps, (p.box.X0-l.phrases[i].box.X1)/g.em)
		}
	}
	g.usualGap, g.rules = quantile(gaps, 0.75), count(g.gutters, func(at gutter) bool { return at.ruled > 0.5 })
}
