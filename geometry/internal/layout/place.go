package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

func (r *region) columnAt(x float64) int {
	at, _ := slices.BinarySearchFunc(r.cols, x, func(c column, x float64) int {
		if c.to < x {
			return -1
		}
		return 1
	})
	return min(at, len(r.cols)-1)
}

// reach gives the first and last columns that a phrase stands in. It may spill
// into a gutter without standing in the column beyond.
func (r *region) reach(p *phrase) (first, last int) {
	slack := min(0.3*r.em, p.box.Width()/3)
	first, last = r.columnAt(p.box.X0+slack), r.columnAt(p.box.X1-slack)
	if len(p.words) == 1 && first == last-1 && p.stated() && abs(p.box.X1-r.cols[last].ink.to) < r.slack()/4 {
		return last, last
	}
	// A scanned figure may lean over its rule, or have a speck beyond it.
	if own := r.columnAt(p.box.MidX()); r.scanned && len(p.words) == 1 && p.kind == numeral && first == last-1 && p.box.Width()-p.across().overlap(r.cols[own].extent) < min(r.em, p.box.Width()/3) {
		return own, own
	}
	clearOf := func(c int) bool { return p.across().overlap(r.cols[c].ink) <= 0 }
	if first < last && clearOf(first) && clearOf(last) && last == first+1 && r.given == nil {
		return first, last
	}
	if first < last && clearOf(last) && !r.cols[last].ruled {
		last--
	}
	if first < last && clearOf(first) && !r.cols[first+1].ruled {
		first++
	}
	return first, last
}

// placePhrases gives each phrase its columns, and cuts those that only a narrow gap held together.
func (r *region) placePhrases() {
	for i, l := range r.lines {
		var placed []*phrase
		for _, p := range l.phrases {
			placed = r.place(placed, r.withFiguresParted(p, i), i)
		}
		for j := 1; j < len(placed); j++ {
			keepApart(placed[j-1], placed[j])
		}
		if len(placed) != len(l.phrases) {
			l.said = nil
		}
		l.phrases = placed
	}
}

// place appends a phrase of line at, or the pieces into which its likeliest spaces cut it.
func (r *region) place(placed []*phrase, p *phrase, at int) []*phrase {
	p.first, p.last = r.reach(p)
	cut, best := 0, 0.0
	// An amount that ends where those of its column do is one of them, however near its label comes.
	if n := len(p.words) - 1; n > 0 && p.first < p.last && at >= r.head && kindOf(p.words[n-1].Text) == text && p.breaksAt(n) {
		if w := p.words[n]; longFigure(w.Text) && amount(w.Text) && abs(w.Box.X1-r.cols[p.last].ink.to) < r.slack()/4 {
			cut, best = n, odds.Far
		}
	}
	for i := 1; i < len(p.words) && p.first < p.last; i++ {
		if r.columnAt(p.words[i].Box.MidX()) <= p.first || r.columnAt(p.words[i-1].Box.X0) >= p.last || p.holds(i) {
			continue
		}
		if parts := r.partsCells(p, i, at); parts > best {
			cut, best = i, parts
		}
	}
	if cut == 0 {
		return append(placed, p)
	}
	return r.place(r.place(placed, newPhrase(p.words[:cut:cut]), at), newPhrase(p.words[cut:]), at)
}

// partsCells weighs whether word i of a phrase starts another cell.
func (r *region) partsCells(p *phrase, i, at int) float64 {
	a, b, l := p.words[i-1], p.words[i], r.lines[at]
	c := r.columnAt(b.Box.MidX())
	left, right := r.cols[c-1], r.cols[c]
	between := r.given != nil && a.Box.X1 <= right.from && right.from <= b.Box.X0 && (at >= r.head && !l.lone() || r.opts.ColumnsGiven && (at < max(r.head, 1) || amount(b.Text)))
	// Tight figures read as thousands, but each keeps to its column.
	keeps := func(w *packed.Word, c column) bool {
		return amount(w.Text) && c.ink.has(w.Box.MidX()) && w.Box.X0 > c.from-r.em/4 && w.Box.X1 < c.to+r.em/4
	}
	tight := at >= r.head && !l.lone() && keeps(a, left) && keeps(b, right) && p.kind != text && abs(b.Box.X1-right.ink.to)+abs(a.Box.X1-left.ink.to) < 2*r.slack()
	_, dated := figure.ParseDate(a.Text)
	// A count and its unit, or a date and its details, each flush with its column.
	unit := at >= r.head && !l.lone() && i == 1 && (keeps(a, left) || dated && a.Box.X1 < left.to+r.em/4) && kindOf(b.Text) == text && abs(b.Box.X0-right.ink.from) < r.slack()/4
	if (between || unit) && p.breaksAt(i) || tight {
		return odds.Far
	}
	end, widest := i, 0.0
	for j := 1; j < len(p.words); j++ {
		if j > i && r.columnAt(p.words[j].Box.MidX()) == c {
			end = j
		}
		if j != i {
			widest = max(widest, p.gapBefore(j))
		}
	}
	e := r.note()
	e.Count("lines under the header", at-r.head)
	e.Count("phrases", len(l.phrases))
	e.Share("phrases to columns", len(l.phrases), len(r.cols))
	e.Count("words before", i)
	e.Count("words after", len(p.words)-i)
	e.Count("columns", p.last-p.first+1)
	e.Is("in the stub", p.first == 0)
	e.Add("gap", p.gapBefore(i)/p.size)
	e.Add("gap over the others", (p.gapBefore(i)-widest)/p.size)
	e.Is("typed space", a.Spaced)
	e.Is("another run", a.Run != b.Run)
	e.Is("fixed pitch", a.Mono)
	e.Is("may break", p.breaksAt(i))
	e.Is("thousands", figure.Grouped(a.Text, b.Text))
	e.Is("sum", sumLabel(p.text))
	e.Count("kind before", int(kindOf(a.Text)))
	e.Count("kind after", int(kindOf(b.Text)))
	e.Count("amounts", one(amount(a.Text))+2*one(amount(b.Text)))
	e.Is("long figure after", longFigure(b.Text))
	e.Count("start", opening(b.Text))
	e.Count("start of all", opening(p.text))
	e.Count("end before", ending(&phrase{words: p.words[:i], text: a.Text}))
	e.Add("edge after a", (right.from-a.Box.X1)/r.em)
	e.Add("edge before b", (b.Box.X0-right.from)/r.em)
	e.Add("off the left's end", abs(a.Box.X1-left.ink.to)/r.em)
	e.Add("off the right's start", abs(b.Box.X0-right.ink.from)/r.em)
	e.Add("off the right's end", abs(p.words[end].Box.X1-right.ink.to)/r.em)
	e.Add("off the right's middle", abs((b.Box.X0+p.words[end].Box.X1)/2-right.ink.mid())/r.em)
	e.Add("off the left's middle", abs((p.box.X0+a.Box.X1)/2-left.ink.mid())/r.em)
	e.Add("whole off centre", abs(p.box.MidX()-(r.cols[p.first].ink.from+r.cols[p.last].ink.to)/2)/r.em)
	e.Count("rule", one(right.ruled)+one(right.walled)+3*one(r.walled(c, b.Box.MidY())))
	e.Is("followed", slices.ContainsFunc(l.phrases, func(o *phrase) bool { return o.box.X0 > b.Box.X0 && r.columnAt(o.box.MidX()) == c }))
	e.Is("rule under", r.level.passes(b.Box.MidY(), b.Box.Bottom+r.em/2, (a.Box.X1+b.Box.X0)/2))
	for n, o := range []int{at - 1, at + 1} {
		parted := -1
		if o >= 0 && o < len(r.lines) {
			parted = count(r.lines[o].phrases, func(q *phrase) bool { return q.across().overlap(p.across()) > 0 })
		}
		e.Count([]string{"phrases over", "phrases under"}[n], parted)
	}
	return r.ask(odds.Space, func() (x, y []*packed.Word) { return p.words[i-1 : i], p.words[i : i+1] })
}

// withFiguresParted cuts each scanned figure of the body that runs from the ink of one column into that of the
// next: two were read as one. The cut is a guess, unless a rule shows it, so both halves are doubted.
func (r *region) withFiguresParted(p *phrase, at int) *phrase {
	for i := 0; i < len(p.words) && at >= r.head; i++ {
		w := p.words[i]
		c := r.columnAt(w.Box.X0 + r.em/2)
		if len(w.Cuts()) == 0 || len(w.Cuts())+1 != utf8.RuneCountInString(w.Text) || c+1 == len(r.cols) || r.lines[at].lone() ||
			w.Box.X1 < r.cols[c+1].ink.from+r.em/4 || w.Box.X0 > r.cols[c].ink.to-r.em/4 || w.Box.X1 < r.cols[c].to+r.em/2 {
			continue
		}
		if a, b := halved(w, r.cols[c].to); a.Text != "" && b.Text != "" {
			p = newPhrase(slices.Concat(p.words[:i], []*packed.Word{a, b}, p.words[i+1:]))
		}
	}
	return p
}

// halved cuts a word between the two characters nearest to x. A point or a bar there was a piece of the rule.
func halved(w *packed.Word, x float64) (a, b *packed.Word) {
	share, runes, cuts := (x-w.Box.X0)/w.Box.Width(), []rune(w.Text), w.Cuts()
	at := 0
	for i, cut := range cuts {
		if abs(cut-share) < abs(cuts[at]-share) {
			at = i
		}
	}
	a, b, share = new(*w), new(*w), cuts[at]
	a.Text, b.Text = strings.TrimRight(string(runes[:at+1]), "|:;"), strings.TrimLeft(string(runes[at+1:]), "|:;")
	a.Box.X1 = w.Box.X0 + share*w.Box.Width()
	a.Spaced, b.Box.X0 = false, a.Box.X1
	for _, half := range []*packed.Word{a, b} {
		notes := half.Note()
		notes.Cuts, notes.Readings, notes.Doubts = nil, nil, append(slices.Clip(w.Doubts()), page.LayoutUnsure)
	}
	if b.Text == string(runes[at+1:]) {
		notes := b.Note()
		for _, cut := range cuts[at+1:] {
			notes.Cuts = append(notes.Cuts, (cut-share)/(1-share))
		}
	}
	return a, b
}

// keepApart takes a column that two neighbours reach from the one that only spills into it.
func keepApart(a, b *phrase) {
	switch {
	case a.last < b.first:
	case a.first < b.first:
		a.last = b.first - 1
	case b.last > a.last:
		b.first = a.last + 1
	default:
		b.first, b.last = a.first, a.last
	}
}
