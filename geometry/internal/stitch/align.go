package stitch

import (
	"math"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
)

const (
	// alignment is how far apart, in ems, the edges of one column may lie on two pages.
	alignment = 0.7
	// furthestShift is how far, in ems, a table may move from page to page: a
	// binding margin, or a sheet fed askew.
	furthestShift = 8.0
)

// alignColumns finds the shift to the right that lines most of the columns b up
// with columns of a, and reports whether that is nearly all of them. Among equal
// shifts it takes the nearest to the usual one.
func alignColumns(a, b []grids.Column, em, usual float64) (shift float64, aligned bool) {
	shifts := []float64{usual, 0}
	filled := 0
	for _, y := range b {
		if y.Filled == 0 {
			continue
		}
		// Every true shift lines up one of the first few columns.
		if filled++; filled > 3 {
			continue
		}
		for _, x := range a {
			for _, d := range []float64{y.Left - x.Left, y.Right - x.Right} {
				if x.Filled > 0 && math.Abs(d) <= furthestShift*em {
					shifts = append(shifts, d)
				}
			}
		}
	}
	best := 0
	for _, d := range shifts {
		if n := linedUp(a, b, d, em); n > best || n == best && math.Abs(d-usual) < math.Abs(shift-usual) {
			best, shift = n, d
		}
	}
	return shift, best >= 2 && best*4 >= filled*3 && best*5 >= len(a)*2
}

// linedUp counts the columns of b that share an edge and a kind with one of a.
func linedUp(a, b []grids.Column, shift, em float64) int {
	n, from := 0, 0
	for _, y := range b {
		for i := from; i < len(a) && y.Filled > 0; i++ {
			x := a[i]
			off := min(math.Abs(y.Left-shift-x.Left), math.Abs(y.Middle-shift-x.Middle), math.Abs(y.Right-shift-x.Right))
			underHeading := x.Filled == 0 && y.Ink.X0-shift < x.Ink.X1 && y.Ink.X1-shift > x.Ink.X0
			if underHeading || off <= alignment*em && !clash(x, y) {
				n, from = n+1, i+1
				break
			}
		}
	}
	return n
}

func clash(a, b grids.Column) bool {
	return min(a.Filled, b.Filled) > 2 && (a.Numeric() && b.Wordy() || a.Wordy() && b.Numeric())
}

// sameKinds reports whether figures and words stand in the same columns, and some are figures.
func sameKinds(a, b []grids.Column) bool {
	figures := false
	for c := range a {
		if a[c].Filled > 0 && b[c].Filled > 0 && a[c].Numeric() != b[c].Numeric() {
			return false
		}
		figures = figures || a[c].Numeric() && b[c].Numeric()
	}
	return figures
}

// within maps each column of b to the one column of a whose ink it overlaps, or
// whose place it takes. It fails if two share one, or one overlaps two.
func within(a []grids.Column, edges []float64, b []grids.Column, own []float64, shift float64) (to []int, ok bool) {
	for c, y := range b {
		x0, x1 := y.Ink.X0-shift, y.Ink.X1-shift
		if y.Ink.Width() == 0 {
			x0 = (own[c]+own[c+1])/2 - shift
			x1 = x0
		}
		at, overlaps := grids.ColumnAt(edges, (x0+x1)/2), 0
		for i, x := range a {
			if x.Ink.Width() > 0 && x0 < x.Ink.X1 && x1 > x.Ink.X0 {
				at, overlaps = i, overlaps+1
			}
		}
		if overlaps > 1 || c > 0 && at <= to[c-1] {
			return nil, false
		}
		to = append(to, at)
	}
	return to, true
}
