package pdf

import (
	"math"

	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// matrix takes (x, y) to (m0*x + m2*y + m4, m1*x + m3*y + m5).
type matrix [6]float64

type point struct{ x, y float64 }

var (
	identity   = matrix{1, 0, 0, 1, 0, 0}
	unitSquare = page.Box{X1: 1, Bottom: 1}
)

func matrixOf(v object.Value) matrix {
	if v.Len() != 6 {
		return identity
	}
	return matrix(v.Floats())
}

// then is m followed by n.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m *matrix) point(x, y float64) point {
	return point{m[0]*x + m[2]*y + m[4], m[1]*x + m[3]*y + m[5]}
}

// inverse is full of infinities for a matrix that flattens the plane.
func (m *matrix) inverse() matrix {
	det := m[0]*m[3] - m[1]*m[2]
	return matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, (m[2]*m[5] - m[3]*m[4]) / det, (m[1]*m[4] - m[0]*m[5]) / det}
}

// shift moves the origin to (x, y).
func (m *matrix) shift(x, y float64) {
	p := m.point(x, y)
	m[4], m[5] = p.x, p.y
}

func (m *matrix) box(b page.Box) page.Box {
	return bounds(m.point(b.X0, b.Top), m.point(b.X1, b.Top), m.point(b.X0, b.Bottom), m.point(b.X1, b.Bottom))
}

// upright is true where rectangles stay parallel to the page's edges.
func (m *matrix) upright() bool {
	straight, crossed := math.Abs(m[0])+math.Abs(m[3]), math.Abs(m[1])+math.Abs(m[2])
	return min(straight, crossed) < 0.02*max(straight, crossed)
}

func bounds(points ...point) page.Box {
	b := page.Box{X0: points[0].x, Top: points[0].y, X1: points[0].x, Bottom: points[0].y}
	for _, p := range points[1:] {
		b = page.Box{X0: min(b.X0, p.x), Top: min(b.Top, p.y), X1: max(b.X1, p.x), Bottom: max(b.Bottom, p.y)}
	}
	return b
}

// meets is false of an empty intersection, and of one that is not a number.
func meets(b page.Box) bool { return b.X1 >= b.X0 && b.Bottom >= b.Top }

func holds(outer, inner page.Box) bool {
	return outer.X0 <= inner.X0 && outer.X1 >= inner.X1 && outer.Top <= inner.Top && outer.Bottom >= inner.Bottom
}

func hundredths(v float64) float64 { return math.Round(v*100) / 100 }
