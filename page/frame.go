package page

// Frame maps a straightened region of a scan back to the page as shown.
type Frame struct {
	// Region is the part of the straightened page that the frame holds for.
	Region Box `json:"region"`
	// Bend undoes page curl. Its rows and columns sample Region evenly, edge to
	// edge, and give the amount to add to y before Matrix is applied.
	Bend [][]float64 `json:"bend,omitempty"`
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
		x, y := f.shown(b.X0, b.Top)
		out := Box{x, y, x, y}
		for _, corner := range [][2]float64{{b.X1, b.Top}, {b.X0, b.Bottom}, {b.X1, b.Bottom}} {
			x, y = f.shown(corner[0], corner[1])
			out = Box{min(out.X0, x), min(out.Top, y), max(out.X1, x), max(out.Bottom, y)}
		}
		return out
	}
	return b
}

func (f Frame) shown(x, y float64) (float64, float64) {
	y += f.bendAt(x, y)
	m := f.Matrix
	return m[0]*x + m[2]*y + m[4], m[1]*x + m[3]*y + m[5]
}

func (f Frame) bendAt(x, y float64) float64 {
	if len(f.Bend) == 0 || f.Region.Area() == 0 {
		return 0
	}
	along := func(row []float64) float64 {
		if len(row) == 0 {
			return 0
		}
		left, right, share := between((x-f.Region.X0)/f.Region.Width(), len(row))
		return row[left] + (row[right]-row[left])*share
	}
	above, below, share := between((y-f.Region.Top)/f.Region.Height(), len(f.Bend))
	return along(f.Bend[above])*(1-share) + along(f.Bend[below])*share
}

// between finds the two of n even samples of 0..1 that lie around at.
func between(at float64, n int) (before, after int, share float64) {
	at = min(max(at, 0), 1) * float64(n-1)
	before = int(at)
	return before, min(before+1, n-1), at - float64(before)
}
