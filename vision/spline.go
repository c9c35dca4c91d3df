package vision

import "math"

// spline is a smooth function of a place in a rectangle: a quadratic B-spline both ways.
type spline struct {
	corner, span point
	// across and down count the coefficients, which go row by row.
	across, down int
	values       []float64
}

// term is a coefficient's share in a value.
type term struct {
	index int
	share float64
}

// newSpline is zero all over a rectangle, and can bend about once in each span.
func newSpline(from, to point, span float64) spline {
	const mostSpans = 12
	across, down := min(int((to.x-from.x)/span)+1, mostSpans), min(int((to.y-from.y)/span)+1, mostSpans)
	return spline{
		corner: from, span: point{(to.x - from.x + 1) / float64(across), (to.y - from.y + 1) / float64(down)},
		across: across + 2, down: down + 2, values: make([]float64, (across+2)*(down+2)),
	}
}

// basis goes on in a straight line beyond the ends.
func basis(at float64, coefficients int) (first int, shares [3]float64) {
	first = min(max(int(math.Floor(at)), 0), coefficients-3)
	switch t := at - float64(first); {
	case t < 0:
		return first, [3]float64{0.5 - t, 0.5 + t, 0}
	case t > 1:
		return first, [3]float64{0, 1.5 - t, t - 0.5}
	default:
		return first, [3]float64{(1 - t) * (1 - t) / 2, 0.5 + t*(1-t), t * t / 2}
	}
}

func (s spline) terms(p point) (terms [9]term) {
	i, xs := basis((p.x-s.corner.x)/s.span.x, s.across)
	j, ys := basis((p.y-s.corner.y)/s.span.y, s.down)
	for row, y := range ys {
		for col, x := range xs {
			terms[3*row+col] = term{(j+row)*s.across + i + col, x * y}
		}
	}
	return terms
}

// at is zero everywhere for the zero spline.
func (s spline) at(p point) (sum float64) {
	if s.values == nil {
		return 0
	}
	for _, t := range s.terms(p) {
		sum += t.share * s.values[t.index]
	}
	return sum
}

// system holds the normal equations of a least-squares fit.
type system struct {
	n           int
	left, right []float64
}

func newSystem(n int) system { return system{n, make([]float64, n*n), make([]float64, n)} }

// want asks that the terms, whose indices rise, add up to a value. Only the upper half of the
// equations is kept, since they are symmetric.
func (e system) want(value, weight float64, terms ...term) {
	for i, a := range terms {
		row, scaled := e.left[a.index*e.n:][:e.n], weight*a.share
		for _, b := range terms[i:] {
			row[b.index] += scaled * b.share
		}
		e.right[a.index] += scaled * value
	}
}

// solve needs no pivoting, because the system is positive definite.
func (e system) solve() []float64 {
	for p := range e.n {
		pivot := e.left[p*e.n:][:e.n]
		// Only coefficients that are near each other share an equation.
		for pivot[len(pivot)-1] == 0 && len(pivot) > p+1 {
			pivot = pivot[:len(pivot)-1]
		}
		for r := p + 1; r < len(pivot); r++ {
			if pivot[r] == 0 {
				continue
			}
			factor, row := pivot[r]/pivot[p], e.left[r*e.n:][:len(pivot)]
			for c := r; c < len(pivot); c++ {
				row[c] -= factor * pivot[c]
			}
			e.right[r] -= factor * e.right[p]
		}
	}
	for r := e.n - 1; r >= 0; r-- {
		for c := r + 1; c < e.n; c++ {
			e.right[r] -= e.left[r*e.n+c] * e.right[c]
		}
		e.right[r] /= e.left[r*e.n+r]
	}
	return e.right
}

// smoothness gives the equations that hold a spline straight, and at zero down the line x = anchor.
func (s spline) smoothness(stiffness, anchor float64) system {
	e := newSystem(len(s.values))
	first, shares := basis((anchor-s.corner.x)/s.span.x, s.across)
	for j := range s.down {
		at := j*s.across + first
		e.want(0, 1e3, term{at, shares[0]}, term{at + 1, shares[1]}, term{at + 2, shares[2]})
		for i := range s.across {
			at := j*s.across + i
			if i+1 < s.across {
				// This holds the page flat where there is nothing to say otherwise.
				e.want(0, 1e-4, term{at, 1}, term{at + 1, -1})
			}
			if i+2 < s.across {
				e.want(0, stiffness, term{at, 1}, term{at + 1, -2}, term{at + 2, 1})
			}
			if j+2 < s.down {
				e.want(0, 4*stiffness, term{at, 1}, term{at + s.across, -2}, term{at + 2*s.across, 1})
			}
			if i+1 < s.across && j+1 < s.down {
				// Perspective is a twist, and common, so it costs little.
				e.want(0, 0.01, term{at, 1}, term{at + 1, -1}, term{at + s.across, -1}, term{at + s.across + 1, 1})
			}
		}
	}
	return e
}
