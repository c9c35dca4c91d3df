package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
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
	if r.given != nil {
		r.inkOfGiven()
	}
	for i, l := range r.lines {
		var placed []*phrase
		for _, p := range l.phrases {
			for {
				p.first, p.last = r.reach(p)
				at, ok := r.cutAt(p, i)
				if !ok {
					break
				}
				left := newPhrase(p.words[:at:at])
				left.first, left.last = r.reach(left)
				placed, p = append(placed, left), newPhrase(p.words[at:])
			}
			placed = append(placed, p)
		}
		for j := 1; j < len(placed); j++ {
			keepApart(placed[j-1], placed[j])
		}
		l.phrases = placed
	}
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

func (r *region) inkOfGiven() {
	for _, l := range r.lines {
		for _, p := range l.phrases {
			if c := r.columnAt(p.box.X0); c == r.columnAt(p.box.X1) {
				r.cols[c].ink = r.cols[c].ink.union(p.across())
			}
		}
	}
	for c := range r.cols {
		if r.cols[c].ink == (extent{}) {
			r.cols[c].ink = r.cols[c].extent
		}
	}
}

// cutAt finds the word of a phrase that starts another column's cell.
func (r *region) cutAt(p *phrase, at int) (int, bool) {
	label := r.lines[at].lone() && p.kind == text && !amount(p.words[len(p.words)-1].Text)
	for c := p.first; c < p.last; c++ {
		edge, walled := r.cols[c+1].from, r.walled(c+1, p.box.MidY())
		if i, ok := p.gapAt(edge); ok && r.given != nil && (!label && at >= r.head || !p.words[i-1].Spaced && p.gapBefore(i) > 0.5*p.size) {
			return i, true
		}
		i := slices.IndexFunc(p.words, func(w *page.Word) bool { return w.Box.MidX() > edge })
		// Where a scan has lost a piece of a rule, the gap for it remains.
		faded := r.scanned && r.cols[c+1].walled && i > 0 && len(p.words) <= p.last-p.first+1 &&
			(p.wideGap(i) && !lowerCase(p.words[i].Text) || at >= r.head && amount(p.words[i].Text) && len(p.words[i].Text) > 3)
		if label && i > 0 && p.wideGap(i) && p.words[i-1].Box.X1 < r.cols[c+1].ink.from {
			label = false
		}
		if label || r.followed(p, at, c+1) || (r.cols[c+1].walled || r.cols[c+1].ruled && i > 0 && p.words[i-1].Spaced && !r.scanned) && r.framed() && !walled && p.kind == text && !faded {
			continue
		}
		if faded || walled && (at < r.head || p.words[0].Scanned) && i > 0 && !p.words[i-1].Spaced {
			return i, true
		}
		for i := 1; i < len(p.words); i++ {
			if p.breaksAt(i) && r.startsCell(p, i, c, at) || r.twoAmounts(p, i, c) {
				return i, true
			}
		}
	}
	return 0, false
}

func (p *phrase) gapBefore(i int) float64 { return p.words[i].Box.X0 - p.words[i-1].Box.X1 }

// wideGap reports whether the gap before word i is wider than a space in any type.
func (p *phrase) wideGap(i int) bool {
	a := p.words[i-1]
	return !a.Mono && !a.Spaced && p.gapBefore(i) > 0.55*p.size
}

// twoAmounts reports whether what reads as one figure, with a space between its thousands
// or after its sign, ends the cell of column c and starts the next with word i.
func (r *region) twoAmounts(p *phrase, i, c int) bool {
	a, b := p.words[i-1], p.words[i]
	if !amount(b.Text) || b.Box.X0 < r.cols[c].ink.to {
		return false
	}
	// A sign that stands among another column's figures is that column's mark.
	if currency(a.Text) {
		return c > 0 && r.cols[c].ink.has(a.Box.MidX()) && p.gapBefore(i) > r.em
	}
	return amount(a.Text) && abs(a.Box.X1-r.cols[c].ink.to) < 0.3*r.em
}

// followed reports whether a later phrase of the line has the column that p spills into.
func (r *region) followed(p *phrase, at, col int) bool {
	return slices.ContainsFunc(r.lines[at].phrases, func(o *phrase) bool {
		return o.box.X0 > p.box.X0 && o.box.X1 > p.box.X1 && r.columnAt(o.box.MidX()) == col
	})
}

// startsCell reports whether word i of a phrase is the first in the column after c:
// a wide gap comes before it, or the words line up with the two columns.
func (r *region) startsCell(p *phrase, i, c, at int) bool {
	a, b, left, right := p.words[i-1], p.words[i], r.cols[c].ink, r.cols[c+1].ink
	if a.Box.X1 > right.from+0.3*r.em && !amount(b.Text) || b.Box.X0 < left.to-0.3*r.em {
		return false
	}
	least := 0.42 * p.size
	if a.Scanned && !amount(b.Text) {
		least = 0.6 * p.size
	}
	if p.gapBefore(i) > least && !a.Mono && !a.Spaced && b.Box.X0 > left.to && a.Box.X1 < right.from+0.3*r.em {
		return true
	}
	starts := abs(b.Box.X0-right.from) < 0.1*r.em || a.Scanned && abs(b.Box.X0-right.from) < 0.25*r.em && kindOf(a.Text) == figure && abs(a.Box.X1-left.to) < 0.25*r.em
	ends := abs(p.box.X1-right.to) < 0.15*r.em || abs(a.Box.X1-left.to) < 0.15*r.em && abs(b.Box.X1-right.to) < 0.15*r.em
	if at < r.head {
		return r.twoHeadings(p, i, c, at) || r.underTwo(p, i, c, at) || kindOf(b.Text) == figure && b.Box.X0 > left.to && a.Scanned && currency(string(firstRune(b.Text))) && at > 0 ||
			a.Mono && (starts || ends) && a.Box.X1 < right.from && at == r.head-1
	}
	if kindOf(b.Text) == text && (kindOf(a.Text) == text && a.Spaced && !a.Mono || kindOf(p.words[0].Text) == text && sumLabel(p.text)) {
		return false
	}
	return starts || amount(b.Text) && (amount(a.Text) || ends && i == len(p.words)-1 && (!a.Spaced || p.last == p.first+1))
}

// underTwo reports whether a phrase of the header parts at word i as the line just over it
// does, with no rule between: both are then lines of two wrapped headings.
func (r *region) underTwo(p *phrase, i, c, at int) bool {
	if at == 0 || !r.tight(at) || p.words[i-1].Spaced && !r.scanned || p.gapBefore(i) < 0.45*p.size || strings.ContainsAny(p.text, "()") || lowerCase(p.words[i].Text) {
		return false
	}
	over := r.lines[at-1].phrases
	left := slices.IndexFunc(over, func(o *phrase) bool { return o.first == c && o.last == c })
	return left >= 0 && left+1 < len(over) && over[left+1].first == c+1 && over[left+1].last == c+1 &&
		p.words[i-1].Box.X1 < over[left+1].box.X0 && p.words[i].Box.X0 > over[left].box.X1 && !r.level.passes(r.lines[at-1].mid(), p.box.MidY(), p.box.MidX())
}

// twoHeadings reports whether the words of a phrase before word i, and those from it on, each
// line up with what stands under them in column c and the next.
func (r *region) twoHeadings(p *phrase, i, c, at int) bool {
	end := i
	for end < len(p.words) && r.columnAt(p.words[end].Box.MidX()) == c+1 {
		end++
	}
	if end == i || c != p.first || strings.HasPrefix(p.words[i].Text, "(") && !strings.HasPrefix(p.text, "(") && !p.wideGap(i) || at+1 < r.head && r.level.passes(p.box.MidY(), r.lines[at+1].mid(), p.words[i].Box.X0) {
		return false
	}
	left, right := extent{p.box.X0, p.words[i-1].Box.X1}, extent{p.words[i].Box.X0, p.words[end-1].Box.X1}
	within := 0.05 * r.em
	if p.words[0].Scanned && right.from-left.to > 0.45*r.em {
		within = 0.15 * r.em
		if right.from-left.to > 0.6*r.em {
			within = 0.3 * r.em
		}
	}
	// At the foot of the header, a heading has nothing to span.
	if at+1 == r.head && len(r.lines[at].phrases) > 1 {
		within = min(4*within, 0.6*r.em)
	}
	for _, share := range []float64{0, 0.5, 1} {
		linesUp := func(e extent, c int) bool {
			return slices.ContainsFunc(r.lines[at+1:min(at+4, len(r.lines))], func(l *line) bool {
				return slices.ContainsFunc(l.phrases, func(o *phrase) bool {
					return r.columnAt(o.box.MidX()) == c && abs(o.box.X0+share*o.box.Width()-e.from-share*e.length()) < within
				})
			})
		}
		if linesUp(left, c) && linesUp(right, c+1) {
			return true
		}
	}
	return false
}

// sumLabel reports whether a text names a total or a balance, which may run across the columns of words.
func sumLabel(s string) bool { return wording.Total(s) || wording.Carried(s) || wording.Opening(s) }
