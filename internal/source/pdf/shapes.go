package pdf

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// mostCorners bounds the outlines that are cut into rectangles.
const mostCorners = 400

func (in *interpreter) strokePath() {
	m := &in.ctm
	halfX, halfY := math.Abs(in.lineWidth)*math.Hypot(m[0], m[2])/2, math.Abs(in.lineWidth)*math.Hypot(m[1], m[3])/2
	defer in.coverByPen(min(halfX, halfY))
	for i := range in.path.starts {
		o := in.path.outline(i)
		in.noteScrap(o, max(halfX, 0.05), in.stroke.colour)
		straight, bent := 0.0, 0.0
		for k := 1; k < len(o.points); k++ {
			a, b := o.points[k-1], o.points[k]
			if length := math.Abs(a.x-b.x) + math.Abs(a.y-b.y); o.curved[k] || !aligned(a, b) {
				bent += length
			} else {
				straight += length
			}
		}
		// The corners of a rounded frame are no drawing, and the level bits of a curve no rules.
		if bent > straight/2 {
			box := bounds(o.points...).Grow(halfX, halfY).Intersect(in.clip)
			if in.addDrawing(box); 2*min(halfX, halfY) > thickestRule {
				in.addArea(area{box: box})
			} else if len(o.points) == 2 && box.Height() < largestTickBox && box.Width() > box.Height() {
				in.slashes = append(in.slashes, stroke{box: box, ink: in.stroke.colour, order: in.order})
			}
			continue
		}
		for k := 1; k < len(o.points); k++ {
			a, b := o.points[k-1], o.points[k]
			switch box := bounds(a, b); {
			case o.curved[k] || !aligned(a, b):
			case box.Width() >= box.Height():
				in.addRectangle(box.Grow(0, max(halfY, 0.05)), in.stroke, sheer)
			default:
				in.addRectangle(box.Grow(max(halfX, 0.05), 0), in.stroke, sheer)
			}
		}
	}
}

// coverByPen notes what a broad pen, or a scribble, hides.
func (in *interpreter) coverByPen(reach float64) {
	const finestScribble, fewestTurns = 1.5, 6
	scribbled := in.markup || len(in.path.points) > fewestTurns*len(in.path.starts) && !in.path.outline(0).square()
	if in.dashed || 2*reach <= thickestRule && (2*reach < finestScribble || !scribbled) {
		return
	}
	r := in.path.region(false, in.outline)
	r.reach, r.capped = reach, in.capped
	in.addPaint(bounds(in.path.points...).Grow(reach, reach), r, in.stroke)
}

// addPaint notes paint that is no rectangle.
func (in *interpreter) addPaint(box page.Box, r *region, p paint) {
	if c := in.coverOf(p); c != sheer && !r.isVague() {
		in.addArea(area{box: box.Intersect(in.clip), region: r, ink: p.colour, flat: c == opaque && !p.rough, cover: c})
	}
}

func (in *interpreter) fillPath(evenOdd bool) {
	// smallestCover, in points, hides the smallest type that people print.
	const smallestCover = 5
	p := &in.path
	for i := range p.starts {
		in.noteScrap(p.outline(i), 0, in.fill.colour)
	}
	if boxes, ok := p.rectangles(evenOdd); ok {
		for _, box := range boxes {
			in.addRectangle(box, in.fill, in.coverOf(in.fill))
		}
		return
	}
	for i := range p.starts {
		o := p.outline(i)
		box := bounds(o.points...)
		switch fullness := o.fullness(box); {
		case len(o.points) < 2:
		case isThin(box) && fullness > 0.45 && (len(o.points) <= 7 && !slices.Contains(o.curved, true) || max(box.Width(), box.Height()) > 20):
			// The mitred edge of a frame, or a bar with round ends.
			in.addRule(stroke{box: box, ink: in.fill.colour})
		case fullness > 0.93 && (len(p.starts) == 1 || o.square()) && min(box.Width(), box.Height()) > 8:
			in.addRectangle(box, in.fill, sheer)
		default:
			in.addArea(area{box: box.Intersect(in.clip)})
			in.addDrawing(box.Intersect(in.clip))
		}
	}
	if box := bounds(p.points...); min(box.Width(), box.Height()) >= smallestCover {
		in.addPaint(box, p.region(evenOdd, in.outline), in.fill)
	}
}

// rectangles cuts a filled path of level and upright lines into rectangles. So a
// frame, painted as one rectangle less another, becomes its four sides.
func (p *path) rectangles(evenOdd bool) (boxes []page.Box, ok bool) {
	plain := true
	for i := range p.starts {
		o := p.outline(i)
		if !o.square() {
			return nil, false
		}
		box := bounds(o.points...)
		plain = plain && o.fullness(box) > 0.98 && (i == 0 || isThin(box) || !holds(boxes[0], box) && !holds(box, boxes[0]))
		boxes = append(boxes, box)
	}
	if plain || len(p.points) > mostCorners {
		return boxes, plain
	}
	return p.slabs(evenOdd), true
}

type edge struct {
	x, top, bottom float64
	winding        int
}

// slabs sweeps down the path, and lengthens each rectangle while its sides go on.
func (p *path) slabs(evenOdd bool) (boxes []page.Box) {
	var edges []edge
	var levels []float64
	for i := range p.starts {
		points := p.outline(i).points
		for k, b := range points {
			if a := points[(k+len(points)-1)%len(points)]; math.Abs(a.y-b.y) > math.Abs(a.x-b.x) {
				edges = append(edges, edge{a.x, min(a.y, b.y), max(a.y, b.y), cmp.Compare(a.y, b.y)})
				levels = append(levels, a.y, b.y)
			}
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.x, b.x) })
	slices.Sort(levels)
	levels = slices.Compact(levels)
	open := map[[3]float64]int{}
	for i := 1; i < len(levels); i++ {
		top, bottom, winding, left := levels[i-1], levels[i], 0, 0.0
		for _, e := range edges {
			if e.top > top || e.bottom < bottom {
				continue
			}
			if winding == 0 {
				left = e.x
			}
			if winding += e.winding; evenOdd {
				winding &= 1
			}
			if winding != 0 || e.x == left {
				continue
			}
			at, goesOn := open[[3]float64{left, e.x, top}]
			if !goesOn {
				at, boxes = len(boxes), append(boxes, page.Box{X0: left, Top: top, X1: e.x})
			}
			boxes[at].Bottom, open[[3]float64{left, e.x, bottom}] = bottom, at
		}
	}
	return boxes
}

func (in *interpreter) addRectangle(box page.Box, p paint, c cover) {
	box = box.Intersect(in.clip)
	switch {
	case !meets(box):
	case isThin(box):
		in.addRule(stroke{box: box, ink: p.colour, cover: in.stripCover(p)})
	default:
		if in.alterImages(box); !in.markup {
			grey := 1 - (1-p.grey())*float64(unit(in.mixingOf(p).alpha))
			in.content.Page.Fills = append(in.content.Page.Fills, page.Fill{Box: box.Round(), Grey: hundredths(grey)})
		}
		in.addArea(area{box: box, region: in.outline, ink: p.colour, flat: c == opaque && !p.rough, cover: c})
	}
}

// stripCover is what a thin piece of paint would hide together with others beside it.
func (in *interpreter) stripCover(p paint) cover {
	if in.dashed || in.outline != nil {
		return min(in.coverOf(p), unknown)
	}
	return in.coverOf(p)
}

// addDrawing joins a drawing to the one before it where they touch, since a chart or a map has thousands.
func (in *interpreter) addDrawing(box page.Box) {
	if in.alterImages(box); !meets(box) || in.markup {
		return
	}
	in.noteFigure(box)
	p := &in.content.Page
	if n := len(p.Drawings); n > 0 && meets(p.Drawings[n-1].Intersect(box.Grow(1, 1))) {
		p.Drawings[n-1] = p.Drawings[n-1].Union(box).Round()
		return
	}
	p.Drawings = append(p.Drawings, box.Round())
	in.countShapes()
}

func (in *interpreter) countShapes() {
	if len(in.strokes)+len(in.slashes)+len(in.areas)+len(in.content.Page.Drawings) > shapesPerWord*in.doc.file.Limits.Words {
		in.fail(in.tooManyWords())
	}
}
