package vision

import (
	"image"
	"math"
	"slices"
)

type point struct{ x, y float64 }

func (p point) swapped() point        { return point{p.y, p.x} }
func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }

// glyph is a glyph's box in level coordinates.
type glyph struct{ left, right, bottom float64 }

func (g glyph) x() float64 { return (g.left + g.right) / 2 }

// leaf is how a page, or one of the two of an open book, lies in its picture. Level
// coordinates are the picture's pixels, turned so that the lines of type run across.
// Straight coordinates are level ones less the bend and the sway.
type leaf struct {
	// origin, xAxis and yAxis take level coordinates into the picture.
	origin, xAxis, yAxis point
	// bend moves lines down, and sway, which has x and y swapped, moves columns right.
	bend, sway spline
	// from and to bound the straight x that the leaf holds for.
	from, to float64
	// gutter is the breadth of the blank lane at which the leaf meets another.
	gutter float64
}

// newLeaf is turned about the picture's centre by quarter turns, and by a skew in radians.
func newLeaf(size image.Point, quarters int, skew float64) leaf {
	sin, cos := math.Sincos(skew)
	x, y := point{cos, sin}, point{-sin, cos}
	for range quarters {
		x, y = point{x.y, -x.x}, point{y.y, -y.x}
	}
	return leaf{origin: point{float64(size.X) / 2, float64(size.Y) / 2}, xAxis: x, yAxis: y, from: math.Inf(-1), to: math.Inf(1)}
}

func (l leaf) level(p point) point {
	p = p.plus(l.origin.times(-1))
	return point{p.dot(l.xAxis), p.dot(l.yAxis)}
}

func (l leaf) inPicture(level point) point {
	return l.origin.plus(l.xAxis.times(level.x)).plus(l.yAxis.times(level.y))
}

func (l leaf) offset(level point) point { return point{l.sway.at(level.swapped()), l.bend.at(level)} }

func (l leaf) straight(p point) point {
	level := l.level(p)
	return level.plus(l.offset(level).times(-1))
}

// shift is what takes straight coordinates back to level ones.
func (l leaf) shift(straight point) (by point) {
	for range 8 {
		by = l.offset(straight.plus(by))
	}
	return by
}

func (l leaf) isFlat() bool { return l.bend.values == nil && l.sway.values == nil }

func (l leaf) glyphs(boxes []image.Rectangle) (glyphs []glyph) {
	for _, box := range boxes {
		centre := l.level(point{float64(box.Min.X+box.Max.X) / 2, float64(box.Min.Y+box.Max.Y) / 2})
		w, h := float64(box.Dx()), float64(box.Dy())
		if math.Abs(l.xAxis.y) > math.Abs(l.xAxis.x) {
			w, h = h, w
		}
		if centre.x >= l.from && centre.x < l.to {
			glyphs = append(glyphs, glyph{centre.x - w/2, centre.x + w/2, centre.y + h/2})
		}
	}
	return glyphs
}

// lines gives the traced rules that run across the leaf, and, with x and y swapped, those that run down it.
func (l leaf) lines(traced [][]point) (across, down [][]point) {
	for _, rule := range traced {
		var line []point
		for _, p := range rule {
			if p = l.level(p); p.x >= l.from && p.x < l.to {
				line = append(line, p)
			}
		}
		if len(line) < 2 {
			continue
		}
		if first, last := line[0], line[len(line)-1]; math.Abs(last.x-first.x) > math.Abs(last.y-first.y) {
			across = append(across, line)
			continue
		}
		for i, p := range line {
			line[i] = p.swapped()
		}
		down = append(down, line)
	}
	return across, down
}

// flattened finds the perspective and the curl, from the page's own lines, columns and rules.
func (l leaf) flattened(f findings) leaf {
	glyphs := l.glyphs(f.glyphs)
	if len(glyphs) == 0 {
		return l
	}
	across, down := l.lines(f.rules)
	places := slices.Concat(feet(glyphs), slices.Concat(across...))
	for _, p := range slices.Concat(down...) {
		places = append(places, p.swapped())
	}
	from, to := bounds(places)
	// The rows of facing pages must meet where the pages do.
	anchor := (from.x + to.x) / 2
	if !math.IsInf(l.from, 0) {
		anchor = from.x
	} else if !math.IsInf(l.to, 0) {
		anchor = to.x
	}
	l.bend = findBend(cues{[][]point{feet(glyphs)}, 1, across, f.digit}, from, to, anchor)
	l.sway = findBend(cues{cellEdges(glyphs, f.digit), 0.25, down, f.digit}, from.swapped(), to.swapped(), (from.y+to.y)/2)
	return l
}

func bounds(points []point) (from, to point) {
	from, to = points[0], points[0]
	for _, p := range points {
		from, to = point{min(from.x, p.x), min(from.y, p.y)}, point{max(to.x, p.x), max(to.y, p.y)}
	}
	return from, to
}
