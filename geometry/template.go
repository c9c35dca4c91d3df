package geometry

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

// TemplateColumn is a column that every page of a series has.
type TemplateColumn struct {
	// Width is in points on the page that it was taken from. Other pages may have another size.
	Width   float64 `json:"width"`
	Figures bool    `json:"figures,omitempty"`
	// Facing says that it is the first on the right of two facing pages.
	Facing bool `json:"facing,omitempty"`
}

type template []TemplateColumn

// fit cuts a page's main table at the template's columns, where it was found with others
// and its words allow it. A page that does not fit stays as it was found.
func (t template) fit(leaf *grids.Leaf, found []*grids.Part) []*grids.Part {
	halves := []template{t}
	if at := slices.IndexFunc(t, func(c TemplateColumn) bool { return c.Facing }); at > 0 {
		halves = []template{t[:at], t[at:]}
	}
	if len(t) == 0 || len(leaf.Parts) > 0 || slices.ContainsFunc(found, func(p *grids.Part) bool {
		return p.Turn != 0 || slices.ContainsFunc(halves, func(half template) bool { return half.suitsPart(p) })
	}) {
		return found
	}
	for _, area := range candidateAreas(leaf, found) {
		for _, half := range halves {
			edges := half.place(recordsIn(leaf, area))
			if edges == nil {
				continue
			}
			area := page.Box{X0: edges[0], Top: area.Top, X1: edges[len(half)], Bottom: area.Bottom}
			if p := leaf.Within(area, edges); p != nil && p.Cols() == len(half) {
				p.Remarks = append(p.Remarks, "its columns were cut as the profile has them")
				return append(slices.DeleteFunc(found, func(old *grids.Part) bool { return area.Contains(old.Box.MidX(), old.Box.MidY()) }), p)
			}
		}
	}
	return found
}

func (t template) suitsPart(p *grids.Part) bool {
	lines := recordsIn(p.Leaf, p.Box)
	return p.Cols() == len(t) && (len(lines) == 0 || t.suits(lines, p.Edges))
}

// candidateAreas gives the largest table with all that stands beside it, and then alone.
func candidateAreas(leaf *grids.Leaf, found []*grids.Part) []page.Box {
	whole := grids.Bound(leaf.Words)
	if len(found) == 0 {
		return []page.Box{grids.Bound(slices.Concat(recordsIn(leaf, whole)...))}
	}
	main := slices.MaxFunc(found, func(a, b *grids.Part) int { return len(a.Rows)*a.Cols() - len(b.Rows)*b.Cols() }).Box
	return []page.Box{{X0: whole.X0, Top: main.Top, X1: whole.X1, Bottom: main.Bottom}, main}
}

// recordsIn gives some of an area's lines that have figures, without their leaders. Headings
// and titles are left out, since they run across columns.
func recordsIn(leaf *grids.Leaf, area page.Box) (lines [][]*packed.Word) {
	const enough = 40
	inside := slices.DeleteFunc(slices.Clone(leaf.Words), func(w *packed.Word) bool { return !grids.Inside(w, area) || leader(w.Text) || w.Turn != 0 })
	for _, line := range grids.Lines(inside) {
		figures := 0
		for _, w := range line.Words {
			figures += btoi(figure.Like(w.Text))
		}
		if 3*figures >= len(line.Words) && len(line.Words) > 1 && len(lines) < enough {
			lines = append(lines, line.Words)
		}
	}
	return lines
}

func btoi(is bool) int {
	if is {
		return 1
	}
	return 0
}

// place finds the shift and the scale at which the columns cut the lines best, or gives nil.
// The first column must hold the leftmost words, and the last ones may be empty.
func (t template) place(lines [][]*packed.Word) (best []float64) {
	const fewestLines, steps, leastFilled, scaleCost = 3, 80, 0.6, 4
	if len(lines) < fewestLines {
		return nil
	}
	var width float64
	for _, column := range t {
		width += column.Width
	}
	ink, least, edges := grids.Bound(slices.Concat(lines...)), math.Inf(1), make([]float64, len(t)+1)
	for i := range steps / 4 {
		edges[0] = ink.X0 - 1 - ink.Width()*t[0].Width/width*float64(i)/(steps/3)
		for k := range steps {
			scale := (ink.X1 + 1 - edges[0]) / width / (1 - (1-leastFilled)*float64(k)/steps)
			for col, column := range t {
				edges[col+1] = edges[col] + scale*column.Width
			}
			faults, _, _ := t.faults(lines, edges)
			if cost := float64(faults) + scaleCost*math.Abs(scale-1)/max(scale, 1); cost < least {
				best, least = slices.Clone(edges), cost
			}
		}
	}
	if best == nil || !t.suits(lines, best) {
		return nil
	}
	return best
}

func (t template) suits(lines [][]*packed.Word, edges []float64) bool {
	faults, words, filled := t.faults(lines, edges)
	return 20*faults <= words && 3*filled >= 2*len(t)
}

// faults counts the words that an edge runs through, and in a column of figures those that
// are none or stand apart from another in their cell. filled counts the columns with a word.
func (t template) faults(lines [][]*packed.Word, edges []float64) (faults, words, filled int) {
	const overhang, apart, shortest = 0.3, 0.8, 4 // in ems, but for the letters of a word that is no mark or unit
	seen := make([]bool, len(t))
	for _, line := range lines {
		before := -1
		for i, w := range line {
			col, em := grids.ColumnAt(edges, w.Box.MidX()), w.Box.Height()
			cut := edges[col]-w.Box.X0 > overhang*em || w.Box.X1-edges[col+1] > overhang*em
			second := col == before && w.Box.X0-line[i-1].Box.X1 > apart*em && figure.Like(line[i-1].Text)
			faults += btoi(cut || t[col].Figures && (second || len(w.Text) >= shortest && !figure.Like(w.Text)))
			words, filled, seen[col], before = words+1, filled+btoi(!seen[col]), true, col
		}
	}
	return faults, words, filled
}
