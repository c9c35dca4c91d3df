package layout

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// chart reports whether the words are the labels of a drawing.
func (r *region) chart(g *Grid, n census) bool {
	box, positions := g.Box(), len(r.cols)*len(r.rows)
	filled := 0
	for _, c := range g.Cells {
		if filled += c.ColSpan; c.Row < g.Header || r.framed() {
			filled += (c.RowSpan - 1) * c.ColSpan
		}
	}
	scales := 0
	for c := range r.cols {
		if r.axis(c) {
			scales++
		}
	}
	// Under headings, with every cell filled and nothing drawn, figures that fall by equal steps are a schedule.
	schedule := g.Header > 0 && filled == positions && !r.scanned && !r.bars(box) &&
		!slices.ContainsFunc(r.page.Drawings, func(d page.Box) bool { return d.Intersect(box).Area() > 0 }) && !r.underFigureCaption(box)
	if scales > 0 && !schedule && scales >= count(r.cols, column.numeric) && (g.Header == 0 || scales > 1 || 10*filled < 7*positions) {
		return true
	}
	if r.scraps() || r.scanned && (ticks(g) > 1 && r.underFigureCaption(box) || r.photograph(g)) {
		return true
	}
	if 10*filled >= 7*positions {
		return false
	}
	drawn := 0.0
	for _, d := range r.page.Drawings {
		if shared := d.Intersect(box); shared.Area() > 0 && d.Area() < 0.7*r.page.Width*r.page.Height && shared.Area() < 0.98*box.Area() && min(d.Width(), d.Height()) > 2*r.em {
			drawn += shared.Area()
		}
	}
	scattered := g.Header == 0 || scales > 0 || 3*n.full <= 2*len(r.rows) || !slices.ContainsFunc(r.cols, func(c column) bool { return 2*(c.filled-c.figures) > len(r.rows)-g.Header })
	// The fills of a table with a header, rules and figures that line up are its shading.
	booked := scales == 0 && n.rules >= 2 && g.Header > 0 && !r.framed() && count(r.cols[1:], column.numeric) == len(r.cols)-1 && !r.cols[0].numeric()
	// A ruled form may be mostly blank, but its entries run along rows.
	sparse := 4*filled < positions && n.full < len(r.rows)*2/3 && (!r.framed() || scales > 0 || n.busy < 3)
	return drawn > 0.15*box.Area() || scales > 0 && g.Header == 0 || scattered && (r.bars(box) && !booked || r.underFigureCaption(box)) || sparse
}

// ticks counts the round figures that have a stroke after them, as those of a scanned scale do.
func ticks(g *Grid) int {
	return count(g.Cells, func(c Cell) bool { return strings.HasSuffix(c.Text, "0 -") })
}

// photograph reports whether a small grid lies on a picture, and nothing in its body reads as a word or a number.
func (r *region) photograph(g *Grid) bool {
	box := g.Box()
	return len(r.rows)-g.Header < 3 && !slices.ContainsFunc(g.Cells, func(c Cell) bool { return c.Row >= g.Header && slices.ContainsFunc(c.Words, sound) }) &&
		slices.ContainsFunc(r.page.Drawings, func(d page.Box) bool { return d.Intersect(box).Area() > 0.05*box.Area() && d.Height() > 2*r.em })
}

// bars reports whether a box holds shaded rectangles of many lengths.
func (r *region) bars(box page.Box) bool {
	sizes := map[[2]int]bool{}
	for _, f := range r.page.Fills {
		if f.Grey < 0.985 && holds(box.Grow(2*r.em, 2*r.em), f.Box) && min(f.Box.Width(), f.Box.Height()) > 0.3*r.em {
			sizes[[2]int{int(f.Box.Width() / r.em * 3), int(f.Box.Height() / r.em * 3)}] = true
		}
	}
	return len(sizes) >= 5
}

// underFigureCaption reports whether the nearest caption over a box is a figure's.
func (r *region) underFigureCaption(box page.Box) bool {
	above := page.Box{X0: box.X0 - 12*r.em, X1: box.X1, Top: box.Top - 12*r.em, Bottom: box.Top}
	for _, l := range slices.Backward(r.scene.lines(inside(r.words, above))) {
		if text := l.text(); wording.Caption(text) || wording.FigureCaption(text) {
			return !wording.Caption(text)
		}
	}
	return false
}

// axis reports whether a column holds figures that fall by equal steps, as a chart's scale does.
func (r *region) axis(col int) bool {
	var values []float64
	for _, l := range r.lines[:min(len(r.lines), 30)] {
		for _, p := range l.phrases {
			if p.first != col || p.kind != figure {
				continue
			}
			if v, ok := wording.Plain(p.text); ok {
				values = append(values, v)
			}
		}
	}
	even := 0
	for i := 2; i < len(values); i++ {
		if step := values[i-1] - values[i]; step > 0 && abs(values[i-2]-values[i-1]-step) < step/100 {
			even++
		}
	}
	return even >= 2 && 2*(even+2) > len(values)
}

// scraps reports whether the body's rows are tall stacks of short marks, as the panels of a chart are.
func (r *region) scraps() bool {
	body, short, all := r.lines[r.head:], 0, 0
	for _, l := range body {
		short, all = short+count(l.phrases, func(p *phrase) bool { return len(p.text) <= 4 }), all+len(l.phrases)
	}
	return len(body) > 10 && len(body) > 3*len(r.rows) && 2*short > all
}
