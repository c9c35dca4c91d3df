package ink

import (
	"image"
	"math"
	"slices"
)

// axis is the line that some ink lies along.
type axis struct {
	blobs []*Blob
	// dx and dy are one step up the line.
	dx, dy float64
	// along and across bound the ink, measured up the line and to its right.
	along, across [2]float64
}

func axisOf(blobs []*Blob) axis {
	var n, sx, sy, sxx, syy, sxy float64
	for _, b := range blobs {
		for _, run := range b.Runs {
			w, x, y := float64(run.Length()), float64(run.X0+run.X1)/2, float64(run.Y)
			n, sx, sy, sxx, syy, sxy = n+w, sx+w*x, sy+w*y, sxx+w*(x*x+w*w/12), syy+w*y*y, sxy+w*x*y
		}
	}
	dy, dx := math.Sincos(math.Atan2(2*(sxy-sx*sy/n), sxx-sx*sx/n-syy+sy*sy/n) / 2)
	if dy > 0 {
		dx, dy = -dx, -dy
	}
	return measuredAlong(blobs, dx, dy)
}

func measuredAlong(blobs []*Blob, dx, dy float64) axis {
	a := axis{blobs, dx, dy, [2]float64{math.Inf(1), math.Inf(-1)}, [2]float64{math.Inf(1), math.Inf(-1)}}
	for _, b := range blobs {
		for _, run := range b.Runs {
			for _, x := range [2]float64{float64(run.X0), float64(run.X1)} {
				u, v := x*dx+float64(run.Y)*dy, float64(run.Y)*dx-x*dy
				a.along, a.across = [2]float64{min(a.along[0], u), max(a.along[1], u)}, [2]float64{min(a.across[0], v), max(a.across[1], v)}
			}
		}
	}
	return a
}

func (a axis) length() float64  { return a.along[1] - a.along[0] }
func (a axis) breadth() float64 { return a.across[1] - a.across[0] }

// isSlanted is true from about 25 to 72 degrees.
func (a axis) isSlanted() bool { return a.dy < -0.42 && a.dy > -0.95 }

// at is the place on the sheet so far up the line and to its right.
func (a axis) at(u, v float64) (x, y float64) { return u*a.dx - v*a.dy, u*a.dy + v*a.dx }

// takeSlanted finds a row of headings that are set at one slant, and drops the rules between them.
// Each becomes a turned piece that stands where the heading has its foot, over its column.
func (s *Sheet) takeSlanted(blobs []*Blob) (pieces []*Piece, rest []*Blob) {
	const fewest = 3
	isRule := func(b *Blob) bool {
		return min(width(b.Box), height(b.Box)) > 1.3*s.Digit && b.Solidity() < 0.2 && axisOf([]*Blob{b}).breadth() < 0.5*s.Digit
	}
	letters := slices.DeleteFunc(slices.Clone(blobs), isRule)
	reach := func(b *Blob) image.Rectangle { return b.Box.Inset(-int(0.1*s.Digit) - 1) }
	var words []axis
	for _, group := range cluster(letters, blobBox, reach, 3*s.Digit, func(_, _ *Blob) bool { return true }) {
		if box := Bounds(group); min(width(box), height(box)) > 1.7*s.Digit {
			if a := axisOf(group); a.isSlantedWord(s.Digit) {
				words = append(words, a)
			}
		}
	}
	if words = inOneRow(words); len(words) < fewest {
		return nil, blobs
	}
	slices.SortStableFunc(words, func(a, b axis) int { return int(math.Round(1000 * (a.dx - b.dx))) })
	usual := words[len(words)/2]
	if words = slices.DeleteFunc(words, func(a axis) bool { return math.Abs(a.dx-usual.dx) > 0.16 }); len(words) < fewest {
		return nil, blobs
	}
	var band image.Rectangle
	taken, all := map[*Blob]bool{}, newGrid(letters, blobBox, int(3*s.Digit))
	for _, word := range words {
		if slices.ContainsFunc(word.blobs, func(b *Blob) bool { return taken[b] }) {
			continue
		}
		a := s.growAlong(measuredAlong(word.blobs, usual.dx, usual.dy), letters, all, taken)
		box := Bounds(a.blobs)
		x, _ := a.at(a.along[0]+a.breadth()/2, (a.across[0]+a.across[1])/2)
		foot := image.Rect(int(x-a.breadth()/2), box.Min.Y, int(x+a.breadth()/2), box.Max.Y).Intersect(s.Dark.Rect)
		pieces, band = append(pieces, &Piece{Kind: Turned, Blobs: a.blobs, Box: foot, Height: s.Digit, slant: &a}), band.Union(box)
	}
	return pieces, slices.DeleteFunc(blobs, func(b *Blob) bool { return taken[b] || b.Box.Overlaps(band.Inset(-int(2*s.Digit))) && isRule(b) })
}

// isSlantedWord asks more length of writing, whose letters hang together and reach further, as do figures that touch the next row's.
func (a axis) isSlantedWord(digit float64) bool {
	printed := len(a.blobs) >= 3 && a.breadth() < 2*digit && a.length() > 2.2*a.breadth()
	joinedUp := slices.ContainsFunc(a.blobs, func(b *Blob) bool { return len(b.Runs) > 2*b.Box.Dy() })
	written := (joinedUp || len(a.blobs) >= 3) && a.breadth() < 2.6*digit && a.length() > max(2*a.breadth(), 3.8*digit)
	return a.isSlanted() && a.breadth() > 0.6*digit && (printed || written)
}

// inOneRow keeps the words that are level with two others, or that go on from one which is.
func inOneRow(words []axis) []axis {
	const most = 400
	boxes := make([]image.Rectangle, min(len(words), most))
	for i := range boxes {
		boxes[i] = Bounds(words[i].blobs)
	}
	var rows []image.Rectangle
	for _, box := range boxes {
		if level := slices.DeleteFunc(slices.Clone(boxes), func(other image.Rectangle) bool { return gapY(box, other) >= 0 }); len(level) > 2 {
			rows = append(rows, box)
		}
	}
	return slices.DeleteFunc(words, func(a axis) bool {
		box := Bounds(a.blobs)
		return !slices.ContainsFunc(rows, func(row image.Rectangle) bool { return gapY(box, row) < height(row) })
	})
}

// growAlong gathers a heading's other words, which lie in its lane with no rule between.
func (s *Sheet) growAlong(a axis, letters []*Blob, all *grid, taken map[*Blob]bool) axis {
	// A written capital stands well out of the lane of its word.
	lane := a.across
	inLane := func(one axis) bool {
		out := max(lane[0]-one.across[0], one.across[1]-lane[1])
		return out <= 0.35*s.Digit || out <= min(0.9*s.Digit, 0.4*one.breadth())
	}
	for _, b := range a.blobs {
		taken[b] = true
	}
	for count := 0; count < len(a.blobs); {
		count = len(a.blobs)
		box := Bounds(a.blobs)
		for i := range all.over(box.Inset(-int(s.Digit))) {
			b := letters[i]
			one, both := measuredAlong([]*Blob{b}, a.dx, a.dy), box.Union(b.Box)
			ruled := slices.ContainsFunc(s.Rules, func(r image.Rectangle) bool {
				return r.Dx() > r.Dy() && r.Overlaps(both) && (midY(r) > midY(box)) != (midY(r) > midY(b.Box))
			})
			if !taken[b] && !ruled && inLane(one) && max(one.along[0]-a.along[1], a.along[0]-one.along[1]) < 0.8*s.Digit {
				a.blobs, taken[b] = append(a.blobs, b), true
			}
		}
		a = measuredAlong(a.blobs, a.dx, a.dy)
	}
	return a
}

// stoodUp redraws a picture of the sheet, whose corner lies at origin, so that the axis is upright.
func (a axis) stoodUp(src *image.Gray, origin image.Point) *image.Gray {
	const margin = 2
	dst := image.NewGray(image.Rect(0, 0, int(a.breadth())+2*margin, int(a.length())+2*margin))
	for i := range dst.Pix {
		x, y := a.at(a.along[1]+margin-float64(i/dst.Stride), a.across[0]-margin+float64(i%dst.Stride))
		left, top := math.Floor(x), math.Floor(y)
		row := func(down int) float64 {
			at := image.Pt(int(left), int(top)+down).Sub(origin)
			return float64(src.GrayAt(at.X, at.Y).Y)*(1-(x-left)) + float64(src.GrayAt(at.X+1, at.Y).Y)*(x-left)
		}
		dst.Pix[i] = uint8(row(0)*(1-(y-top)) + row(1)*(y-top) + 0.5)
	}
	return dst
}
