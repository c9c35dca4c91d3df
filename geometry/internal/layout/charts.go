package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

// leastTicks is the fewest numbers that make a chart's scale.
const leastTicks = 4

// tick is a number that may be on a scale.
type tick struct {
	box   page.Box
	value float64
	// scanned says that its place is less exact.
	scanned bool
}

// noteChart reports whether a region lies on bars or at a scale.
func (r *region) noteChart(e *odds.Evidence) bool {
	bars, scale := r.onBars(), slices.ContainsFunc(r.scales(), r.measuredBy)
	e.Is("on bars", bars)
	e.Is("at a scale", scale)
	return bars || scale
}

// measuredBy reports whether a region lies on the plot of a scale, or among the labels under that.
func (r *region) measuredBy(scale page.Box) bool {
	if scale.Width() > scale.Height() {
		return across(scale).has(r.box.MidX()) && r.box.Top < scale.Top && abs(r.box.Bottom-scale.Bottom) < near*r.em
	}
	return holds(r.plotOf(scale), r.box)
}

// plotOf is where the plot of an upright scale lies, with the labels under it.
func (s *scene) plotOf(scale page.Box) page.Box {
	return page.Box{X0: scale.X0, X1: scale.X1 + 3*scale.Height(), Top: scale.Top - s.em, Bottom: scale.Bottom + near*s.em}
}

// plotted reports whether a line starts on a chart's plot or on a drawing.
func (s *scene) plotted(l *line) bool {
	box := l.phrases[0].box
	return slices.ContainsFunc(s.scales(), func(b page.Box) bool { return b.Height() > b.Width() && holds(s.plotOf(b), box) }) ||
		slices.ContainsFunc(s.page.Drawings, func(b page.Box) bool { return holds(b, box) })
}

// onBars reports whether most of the fills under a region's figures each end at a place of their own, as a grid's cells do not.
func (r *region) onBars() bool {
	bars, rights, tops := 0, map[int]bool{}, map[int]bool{}
	for _, f := range r.fills {
		if f.Intersect(r.box).Area() > 0 && min(f.Width(), f.Height()) > r.em/2 {
			bars, rights[int(2*f.X1/r.em/graze)], tops[int(2*f.Top/r.em/graze)] = bars+1, true, true
		}
	}
	lying := len(rights) > max(2*len(r.cols), bars/2) && len(tops) > 2
	standing := len(tops) > max(len(r.rows)*2, bars/2) && len(rights) > 2
	return !r.scanned && (lying || standing)
}

// inSteps reports whether a line's figures, other than years, rise by equal steps, as those of a scale do.
func (l *line) inSteps() bool {
	var values []float64
	for _, w := range l.words() {
		value, ok := figure.Size(w.Text)
		if !ok || kindOf(w.Text) != numeral {
			return false
		}
		if values = append(values, value); len(values) > 2 && abs(value-values[len(values)-2]-values[1]+values[0]) >= hair*(values[1]-values[0]) {
			return false
		}
	}
	return len(values) > 2
}

// scales bounds the scales of the page's charts.
func (s *scene) scales() []page.Box {
	if s.axes != nil {
		return s.axes
	}
	s.axes = []page.Box{}
	var ticks []tick
	for _, w := range s.words {
		if !figure.HasDigit(w.Text) || kindOf(w.Text) != numeral {
			continue
		}
		if value, ok := figure.Size(w.Text); ok {
			ticks = append(ticks, tick{w.Box, value, w.Scanned})
		}
	}
	// The search is quadratic, and a page with so many figures is one of tables.
	if len(ticks) > odds.Far {
		return s.axes
	}
	for _, up := range []bool{true, false} {
		// Both kinds of scale are followed the way that their numbers fall.
		place := func(b page.Box) (along, aside float64) {
			if up {
				return b.MidY(), b.X1
			}
			return -b.MidX(), b.MidY()
		}
		slices.SortStableFunc(ticks, func(a, b tick) int {
			first, _ := place(a.box)
			second, _ := place(b.box)
			return cmp.Compare(first, second)
		})
		for i := range ticks {
			if box, ok := s.scaleFrom(ticks[i:], place); ok {
				s.axes = append(s.axes, box)
			}
		}
	}
	return s.axes
}

// scaleFrom bounds the numbers in line with the first that fall from it by equal steps at equal distances.
func (s *scene) scaleFrom(ticks []tick, place func(page.Box) (along, aside float64)) (page.Box, bool) {
	last, n, step, distance := ticks[0], 1, 0.0, 0.0
	box, nought := last.box, false
	for _, t := range ticks[1:] {
		from, line := place(last.box)
		to, aside := place(t.box)
		if abs(aside-line) > s.em/2 {
			continue
		}
		if n == 1 {
			step, distance = last.value-t.value, to-from
		}
		if step <= 0 || abs(last.value-t.value-step) > step*hair || abs(to-from-distance) > max(graze*s.em, distance/10*float64(one(t.scanned))) {
			break
		}
		box, n, last, nought = box.Union(t.box), n+1, t, nought || t.value == 0
	}
	// A table's rows may be steps of a measure too, but they stand close and seldom reach nought.
	return box, n >= leastTicks && (nought || step != 1 && distance > 2*s.em && box.Height() > box.Width())
}
