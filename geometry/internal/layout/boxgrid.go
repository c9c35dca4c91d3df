package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// seam is the walls of boxes that make one boundary between columns. Its place is that of the most.
type seam struct {
	extent
	at    float64
	walls int
}

// takeBoxes makes the boxes the cells, and sets the columns, rows and header by them. It gives the header's rows, and
// changes nothing if the boxes make no grid.
func (r *region) takeBoxes(boxes []*compartment) (cells []*block, header int, ok bool) {
	seams, tops := r.seams(boxes), r.boxTops(boxes)
	// The bars of a chart end each at its own place.
	if len(seams) < 3 || len(tops) < 2 || !r.framed() && slices.ContainsFunc(seams, func(s seam) bool { return s.length() > padding*r.em }) {
		return nil, 0, false
	}
	slack, taken := graze*r.em, make([]bool, len(seams)*len(tops))
	rowAt := func(y float64) int { at, _ := slices.BinarySearch(tops, y); return max(at-1, 0) }
	for _, c := range boxes {
		c.first, c.last = seamAt(seams, c.walls.X0), seamAt(seams, c.walls.X1)-1
		c.top, c.bottom = rowAt(c.walls.Top+slack), rowAt(c.walls.Bottom-slack)
		if c.last < c.first || c.bottom < c.top {
			return nil, 0, false
		}
		for row := c.top; row <= c.bottom; row++ {
			own := taken[row*len(seams):][c.first : c.last+1]
			if slices.Contains(own, true) {
				return nil, 0, false
			}
			copy(own, slices.Repeat([]bool{true}, len(own)))
		}
	}
	r.cols, r.rows = make([]column, len(seams)-1), make([]row, len(tops))
	for c := range r.cols {
		r.cols[c] = column{extent: extent{seams[c].at, seams[c+1].at}, ruled: c > 0, walled: c > 0, odds: sure}
	}
	for _, c := range boxes {
		for _, p := range c.phrases {
			p.first, p.last = c.first, c.last
		}
		if cells = append(cells, &c.block); c.top == c.bottom {
			r.rows[c.top].extent = r.rows[c.top].union(down(c.box))
		}
	}
	slices.SortFunc(cells, func(a, b *block) int { return cmp.Or(a.top-b.top, a.first-b.first) })
	for _, l := range r.lines {
		own := &r.rows[rowAt(l.mid())]
		own.lines = append(own.lines, l)
	}
	for i := range r.rows {
		if r.rows[i].extent == (extent{}) {
			r.rows[i].extent = extent{tops[i] + slack, tops[i] + slack + hair}
		}
	}
	header = r.boxedRows(cells)
	r.measureInk()
	r.measureColumns()
	return cells, header, true
}

// boxedRows counts the rows whose lines are mostly headings, and those that their boxes reach down into. It makes all their lines the header.
func (r *region) boxedRows(cells []*block) (header int) {
	lines, reach := 0, 0
	for ; header+1 < len(r.rows); header++ {
		own := r.rows[header].lines
		heads := min(max(r.head-lines, 0), len(own))
		amounts := slices.ContainsFunc(own[heads:], func(l *line) bool { return slices.ContainsFunc(l.phrases, (*phrase).stated) })
		if amounts || heads == 0 && header >= reach {
			break
		}
		lines += len(own)
		for _, c := range cells {
			reach = max(reach, (c.bottom+1)*one(c.top == header))
		}
	}
	r.head = lines
	return header
}

// boxTops lists the heights at which boxes start.
func (r *region) boxTops(boxes []*compartment) []float64 {
	tops := make([]float64, len(boxes))
	for i, c := range boxes {
		tops[i] = c.walls.Top
	}
	slices.Sort(tops)
	return slices.CompactFunc(tops, func(a, b float64) bool { return abs(a-b) < graze*r.em })
}

// seams gives the fewest boundaries that keep the boxes of each row apart, as the rows of a form have walls at different places.
func (r *region) seams(boxes []*compartment) []seam {
	walls, widths := map[float64]int{}, map[extent]bool{}
	for _, box := range r.withBlanks(boxes) {
		walls[box.X0]++
		walls[box.X1]++
		widths[across(box)] = true
	}
	var seams []seam
	for x, n := range walls {
		seams = append(seams, seam{extent{x, x}, x, n})
	}
	slices.SortFunc(seams, func(a, b seam) int { return cmp.Compare(a.at, b.at) })
	for {
		apart, best := make([]bool, len(seams)), -1
		for w := range widths {
			if at := seamAt(seams, w.from); seamAt(seams, w.to) == at+1 {
				apart[at] = true
			}
		}
		for i := range seams[1:] {
			if !apart[i] && (best < 0 || seams[i+1].at-seams[i].at < seams[best+1].at-seams[best].at) {
				best = i
			}
		}
		if best < 0 {
			return seams
		}
		a, b := seams[best], seams[best+1]
		most := slices.MaxFunc([]seam{a, b}, func(x, y seam) int { return x.walls - y.walls })
		seams = slices.Replace(seams, best, best+2, seam{extent{a.from, b.to}, most.at, most.walls})
	}
}

// withBlanks lists the boxes, and the empty ones in their rows that are wide enough for a column.
func (r *region) withBlanks(boxes []*compartment) []page.Box {
	var all []page.Box
	seen := map[page.Box]bool{}
	for _, c := range boxes {
		all, seen[c.walls] = append(all, c.walls), true
	}
	step := graze * r.em
	for _, c := range boxes[:len(boxes)*one(r.framed())] {
		for _, beyond := range []func(page.Box) float64{func(b page.Box) float64 { return b.X0 - step }, func(b page.Box) float64 { return b.X1 + step }} {
			for box := c.walls; across(r.frame).has(beyond(box)); {
				if box = r.wallsAround(beyond(box), c.box.MidY()); seen[box] {
					break
				}
				if seen[box] = true; box.Width() >= narrowestBlank*r.em {
					all = append(all, box)
				}
			}
		}
	}
	return all
}

func seamAt(seams []seam, x float64) int {
	at, _ := slices.BinarySearchFunc(seams, x, func(s seam, x float64) int { return cmp.Compare(s.to, x) })
	return at
}
