package pdf

import (
	"math"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/page"
)

// path is the current path, on the page. A curve is kept as its control points.
type path struct {
	points []point
	// curved says of each point that a curve leads to it.
	curved []bool
	// starts holds the index of each subpath's first point.
	starts []int
}

// outline is one subpath.
type outline struct {
	points []point
	curved []bool
}

func (p *path) reset() { p.points, p.curved, p.starts = p.points[:0], p.curved[:0], p.starts[:0] }

func (p *path) move(to point) {
	if n := len(p.starts); n > 0 && p.starts[n-1] == len(p.points)-1 {
		p.points[len(p.points)-1] = to
		return
	}
	p.starts = append(p.starts, len(p.points))
	p.points, p.curved = append(p.points, to), append(p.curved, false)
}

func (p *path) line(to point, curved bool) {
	if len(p.starts) == 0 {
		p.starts = append(p.starts, 0)
	}
	p.points, p.curved = append(p.points, to), append(p.curved, curved)
}

func (p *path) close() {
	if n := len(p.starts); n > 0 && p.points[p.starts[n-1]] != p.points[len(p.points)-1] {
		p.line(p.points[p.starts[n-1]], false)
	}
}

func (p *path) outline(i int) outline {
	end := len(p.points)
	if i+1 < len(p.starts) {
		end = p.starts[i+1]
	}
	return outline{p.points[p.starts[i]:end], p.curved[p.starts[i]:end]}
}

// twiceArea is signed by the way the outline runs.
func (o outline) twiceArea() (sum float64) {
	first := o.points[0]
	for i := 2; i < len(o.points); i++ {
		a, b := o.points[i-1], o.points[i]
		sum += (a.x-first.x)*(b.y-first.y) - (b.x-first.x)*(a.y-first.y)
	}
	return sum
}

// fullness is the share of its box that the outline encloses.
func (o outline) fullness(box page.Box) float64 {
	if box.Area() == 0 {
		return 1
	}
	return math.Abs(o.twiceArea()) / 2 / box.Area()
}

// square is true of an outline of level and upright lines only.
func (o outline) square() bool {
	previous := o.points[len(o.points)-1]
	for i, p := range o.points {
		if o.curved[i] || !aligned(previous, p) {
			return false
		}
		previous = p
	}
	return true
}

// aligned is true of a line that runs across or down the page.
func aligned(a, b point) bool {
	dx, dy := math.Abs(a.x-b.x), math.Abs(a.y-b.y)
	return min(dx, dy) <= min(0.05+0.01*max(dx, dy), 1.5)
}

func (in *interpreter) onPath(op []byte, a []lex.Token) bool {
	p := &in.path
	at := func(n int) point { return in.ctm.point(operand(a, 2*n+1).Num, operand(a, 2*n).Num) }
	switch string(op) {
	case "m":
		p.move(at(0))
	case "l":
		p.line(at(0), false)
	case "c":
		p.line(at(2), true)
		p.line(at(1), true)
		p.line(at(0), true)
	case "v":
		if len(p.points) > 0 {
			p.line(p.points[len(p.points)-1], true)
		}
		p.line(at(1), true)
		p.line(at(0), true)
	case "y":
		p.line(at(1), true)
		p.line(at(0), true)
		p.line(at(0), true)
	case "h":
		p.close()
	case "re":
		x, y, w, h := operand(a, 3).Num, operand(a, 2).Num, operand(a, 1).Num, operand(a, 0).Num
		p.move(in.ctm.point(x, y))
		for _, corner := range [4]point{{x + w, y}, {x + w, y + h}, {x, y + h}, {x, y}} {
			p.line(in.ctm.point(corner.x, corner.y), false)
		}
	case "W", "W*":
		in.clipping, in.clipsEvenOdd = true, len(op) == 2
	case "n", "f", "F", "f*", "S", "s", "B", "B*", "b", "b*":
		in.paintPath(op[0], len(op) == 2)
	default:
		return false
	}
	if len(p.points) > glyphsPerWord*in.doc.file.Limits.Words {
		in.fail(in.tooManyWords())
	}
	return true
}

func (in *interpreter) paintPath(op byte, evenOdd bool) {
	p := &in.path
	if op == 's' || op == 'b' {
		p.close()
	}
	if len(p.points) > 1 && op != 'n' && !in.switchedOff() {
		if op != 'S' && op != 's' && in.mixingOf(in.fill).alpha > faintest && !in.fillWithTiles(evenOdd) {
			in.fillPath(evenOdd)
		}
		if op != 'f' && op != 'F' && in.mixingOf(in.stroke).alpha > faintest {
			in.strokePath()
		}
	}
	if in.clipping && len(p.points) > 0 {
		in.clipTo(in.clipsEvenOdd)
	}
	in.clipping = false
	p.reset()
}

func (in *interpreter) clipTo(evenOdd bool) {
	p := &in.path
	box := bounds(p.points...)
	if len(p.starts) > 1 || p.outline(0).fullness(box) < 0.99 {
		in.outline = p.region(evenOdd, in.outline)
	}
	in.clip = in.clip.Intersect(box)
}
