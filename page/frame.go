package page

// Frame maps a straightened region of a scan back to the page as shown. The two pages
// of an open book have a frame each, side by side.
type Frame struct {
	// Region is the part of the straightened page that the frame holds for.
	Region Box `json:"region"`
	// Bend undoes page curl. Its rows and columns sample Region evenly, edge to
	// edge, and give the amount to add to y before Matrix is applied.
	Bend [][]float64 `json:"bend,omitempty"`
	// Sway undoes perspective. It is sampled as Bend is, and gives the amount to add to x.
	Sway [][]float64 `json:"sway,omitempty"`
	// Matrix takes (x, y) to (m0*x + m2*y + m4, m1*x + m3*y + m5).
	Matrix [6]float64 `json:"matrix"`
}

// Shown gives the least box that holds b on the page as a viewer shows it. The
// first frame whose region holds the centre of b applies.
func (p *Page) Shown(b Box) Box {
	for _, f := range p.Frames {
		if !f.Region.Contains(b.MidX(), b.MidY()) {
			continue
		}
		x, y := f.Shown(b.X0, b.Top)
		out := Box{x, y, x, y}
		for _, corner := range [][2]float64{{b.X1, b.Top}, {b.X0, b.Bottom}, {b.X1, b.Bottom}} {
			x, y = f.Shown(corner[0], corner[1])
			out = Box{min(out.X0, x), min(out.Top, y), max(out.X1, x), max(out.Bottom, y)}
		}
		return out
	}
	return b
}

// Shown takes a point of the straightened page to the page as shown.
func (f Frame) Shown(x, y float64) (float64, float64) {
	x, y = x+f.sample(f.Sway, x, y), y+f.sample(f.Bend, x, y)
	m := f.Matrix
	return m[0]*x + m[2]*y + m[4], m[1]*x + m[3]*y + m[5]
}

// Straight undoes [Frame.Shown]. It is not ok for a matrix that has no inverse.
func (f Frame) Straight(x, y float64) (sx, sy float64, ok bool) {
	m := f.Matrix
	det := m[0]*m[3] - m[1]*m[2]
	if det == 0 {
		return x, y, false
	}
	dx, dy := x-m[4], y-m[5]
	x, y = (m[3]*dx-m[2]*dy)/det, (m[0]*dy-m[1]*dx)/det
	// Bend and Sway change slowly, so each round comes several times nearer.
	sx, sy = x, y
	for range 8 {
		sx, sy = x-f.sample(f.Sway, sx, sy), y-f.sample(f.Bend, sx, sy)
	}
	return sx, sy, true
}

func (f Frame) sample(mesh [][]float64, x, y float64) float64 {
	if len(mesh) == 0 || f.Region.Area() == 0 {
		return 0
	}
	along := func(row []float64) float64 {
		if len(row) == 0 {
			return 0
		}
		left, right, share := between((x-f.Region.X0)/f.Region.Width(), len(row))
		return row[left] + (row[right]-row[left])*share
	}
	above, below, share := between((y-f.Region.Top)/f.Region.Height(), len(mesh))
	return along(mesh[above])*(1-share) + along(mesh[below])*share
}

// between finds the two of n even samples of 0..1 that lie around at.
func between(at float64, n int) (before, after int, share float64) {
	at = min(max(at, 0), 1) * float64(n-1)
	before = int(at)
	return before, min(before+1, n-1), at - float64(before)
}
