package program

import "math"

// Shape is the outline of a glyph in brief. Lengths are in ems, upwards from the baseline.
type Shape struct {
	Known bool
	// Contours is 0 for a blank glyph, and -1 for one made of other glyphs.
	Contours int
	// Holes counts the contours that run against the largest one and lie within it.
	Holes int
	// Solid is true where the largest contour fills most of its box, as a disc or a square does.
	Solid                    bool
	Left, Bottom, Right, Top float64
}

// Inked is true of a glyph that is known to draw something.
func (s Shape) Inked() bool { return s.Known && s.Contours != 0 }

// Blank is true of a glyph that is known to draw nothing.
func (s Shape) Blank() bool { return s.Known && s.Contours == 0 }

type point struct{ x, y float64 }

type contour struct {
	low, high, first, last point
	// area is twice the signed area of the polygon of control points.
	area float64
	// start and count place its points among the pen's.
	start, count int
}

// pen gathers contours from their control points.
type pen struct {
	contours []contour
	// points are noted only by a pen that keeps them.
	points []point
	keeps  bool
}

// wiped readies the pen for another glyph.
func (p *pen) wiped(keeps bool) *pen {
	*p = pen{p.contours[:0], p.points[:0], keeps}
	return p
}

func (p *pen) move(to point) {
	p.contours = append(p.contours, contour{low: to, high: to, first: to, last: to, start: len(p.points)})
	p.line(to)
}

func (p *pen) line(to point) {
	if len(p.contours) == 0 {
		p.move(point{})
	}
	c := &p.contours[len(p.contours)-1]
	c.area += (c.last.x-c.first.x)*(to.y-c.first.y) - (to.x-c.first.x)*(c.last.y-c.first.y)
	c.low = point{min(c.low.x, to.x), min(c.low.y, to.y)}
	c.high = point{max(c.high.x, to.x), max(c.high.y, to.y)}
	if c.last = to; p.keeps {
		p.points, c.count = append(p.points, to), c.count+1
	}
}

func (p *pen) shape(scale float64) Shape {
	s := Shape{Known: true}
	var low, high point
	var outer contour
	for _, c := range p.contours {
		if c.area == 0 {
			continue
		}
		if s.Contours++; s.Contours == 1 {
			low, high = c.low, c.high
		}
		low = point{min(low.x, c.low.x), min(low.y, c.low.y)}
		high = point{max(high.x, c.high.x), max(high.y, c.high.y)}
		if c.area*c.area > outer.area*outer.area {
			outer = c
		}
	}
	for _, c := range p.contours {
		if c.area*outer.area < 0 && c.low.x > outer.low.x && c.high.x < outer.high.x && c.low.y > outer.low.y && c.high.y < outer.high.y {
			s.Holes++
		}
	}
	s.Solid = math.Abs(outer.area)/2 > 0.7*(outer.high.x-outer.low.x)*(outer.high.y-outer.low.y)
	s.Left, s.Bottom, s.Right, s.Top = low.x*scale, low.y*scale, high.x*scale, high.y*scale
	return s
}
