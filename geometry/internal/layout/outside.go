package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// goesOnOutside reports whether rows, headings or a stub of the region lie outside a box.
func (r *region) goesOnOutside(words []*page.Word, box page.Box) bool {
	for _, side := range []page.Box{
		{X0: box.X0, X1: box.X1, Top: box.Top - 1.5*r.em, Bottom: box.Top},
		{X0: box.X0, X1: box.X1, Top: box.Bottom, Bottom: box.Bottom + 1.5*r.em},
	} {
		if slices.ContainsFunc(r.scene.lines(inside(words, side)), r.fitsColumns) {
			return true
		}
	}
	if r.head > 0 && len(r.cols) > 2 && r.headingAbove(words, box) {
		return true
	}
	if r.head == 0 {
		above := page.Box{X0: box.X0, X1: box.X1, Top: box.Top - 4*r.em, Bottom: box.Top}
		if slices.ContainsFunc(r.scene.lines(inside(words, above)), r.fitsColumns) {
			return true
		}
	}
	left := page.Box{X0: box.X0 - r.page.Width, X1: box.X0, Top: box.Top, Bottom: box.Bottom}
	right := page.Box{X0: box.X1, X1: box.X1 + r.page.Width, Top: box.Top, Bottom: box.Bottom}
	return r.levelWith(inside(words, left)) && (r.cols[0].numeric() || !r.ruledIn(left)) || r.levelWith(inside(words, right)) && !r.ruledIn(right)
}

// headingAbove reports whether a line that is off the table's centre, and clear of its stub, rests on a box.
func (r *region) headingAbove(words []*page.Word, box page.Box) bool {
	lines := r.scene.lines(inside(words, page.Box{X0: box.X0, X1: box.X1, Top: box.Top - 1.2*r.em, Bottom: box.Top}))
	if len(lines) != 1 {
		return false
	}
	l := lines[0]
	return l.lone() && l.box.X0 > r.cols[0].ink.to && l.box.MidX() > box.MidX()+0.5*r.em && l.box.X1 < box.X1-r.em && wording.Scale(l.text()) == "" && !wording.Caption(l.text())
}

// fitsColumns reports whether a line has phrases in several of the region's columns.
func (r *region) fitsColumns(l *line) bool {
	if _, _, folio := wording.Folio(l.text()); folio || l.lone() && !amount(l.text()) || labelled(l) || wording.Caption(l.text()) {
		return false
	}
	within := count(l.phrases, func(p *phrase) bool { first, last := r.reach(p); return first == last && first > 0 })
	return within > 0 && 2*within >= len(l.phrases)-1 && (!wording.Footnote(l.text()) || within > 1)
}

// levelWith reports whether some words make lines at the heights of most of the region's.
// Prose does not count, unless the region lacks the labels that it might be.
func (r *region) levelWith(words []*page.Word) bool {
	beside := r.scene.lines(words)
	if !r.cols[0].numeric() || !r.cols[1].numeric() {
		beside, _ = r.withoutProse(beside)
	}
	level := count(r.lines[r.head:], func(l *line) bool {
		at, _ := slices.BinarySearchFunc(beside, l.mid()-0.2*r.em, func(o *line, y float64) int { return cmp.Compare(o.mid(), y) })
		return at < len(beside) && beside[at].mid() < l.mid()+0.2*r.em
	})
	return 3*level >= 2*(len(r.lines)-r.head)
}

// ruledIn reports whether a box has long rules of its own.
func (r *region) ruledIn(box page.Box) bool {
	return slices.ContainsFunc(r.level.between(box.Top-r.em, box.Bottom+r.em), func(rule stroke) bool {
		return rule.length() > 6*r.em && rule.from >= box.X0 && rule.to <= box.X1
	})
}

// flanked reports whether a lattice leaves out columns of its table: the labels at the
// left of its figures, or more figures at the right of a side that is not closed.
func (r *region) flanked(words []*page.Word) bool {
	box, rows := r.frame, len(r.lines)-r.head
	left := page.Box{X0: box.X0 - 14*r.em, X1: box.X0, Top: box.Top, Bottom: box.Bottom}
	right := page.Box{X0: box.X1, X1: box.X1 + 6*r.em, Top: box.Top, Bottom: box.Bottom}
	bare := func(side page.Box) bool { return len(r.upright.between(side.X0+r.em, side.X1-r.em)) == 0 }
	if rows < 3 {
		return false
	}
	if r.cols[0].numeric() && r.cols[1].numeric() && bare(left) {
		if labels := r.scene.lines(inside(words, left)); len(labels) <= 2*len(r.lines) && r.levelWith(wordsOf(labels)) && 2*count(labels, (*line).running) < len(labels) {
			return true
		}
	}
	figures := picked(inside(words, right), func(w *page.Word) bool { return amount(w.Text) })
	return r.upright.cover(box.X1-r.em/2, box.X1+r.em/2, down(box)) < 0.5 && len(figures) >= rows/2 && r.levelWith(figures)
}
