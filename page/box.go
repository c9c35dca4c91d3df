package page

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
)

// Box is an upright rectangle. Its JSON form is [x0, top, x1, bottom].
type Box struct {
	X0, Top, X1, Bottom float64
}

// Width is the box's extent from left to right.
func (b Box) Width() float64 { return b.X1 - b.X0 }

// Height is the box's extent from top to bottom.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Area is zero for an empty box.
func (b Box) Area() float64 { return max(b.Width(), 0) * max(b.Height(), 0) }

// MidX is the horizontal centre.
func (b Box) MidX() float64 { return (b.X0 + b.X1) / 2 }

// MidY is the vertical centre.
func (b Box) MidY() float64 { return (b.Top + b.Bottom) / 2 }

// Contains reports whether the point lies in the box or on its edge.
func (b Box) Contains(x, y float64) bool {
	return x >= b.X0 && x <= b.X1 && y >= b.Top && y <= b.Bottom
}

// Union is the least box that holds both. The zero box counts as no box.
func (b Box) Union(o Box) Box {
	switch {
	case b == Box{}:
		return o
	case o == Box{}:
		return b
	}
	return Box{min(b.X0, o.X0), min(b.Top, o.Top), max(b.X1, o.X1), max(b.Bottom, o.Bottom)}
}

// Intersect is the part that both boxes share. Where they do not meet, its
// width or height is negative: the gap between them.
func (b Box) Intersect(o Box) Box {
	return Box{max(b.X0, o.X0), max(b.Top, o.Top), min(b.X1, o.X1), min(b.Bottom, o.Bottom)}
}

// Grow moves the left and right edges out by dx, and the other two by dy.
func (b Box) Grow(dx, dy float64) Box {
	return Box{b.X0 - dx, b.Top - dy, b.X1 + dx, b.Bottom + dy}
}

// Round keeps hundredths of a point, which is finer than any scanner sees.
func (b Box) Round() Box {
	// Adding zero turns -0 into 0.
	round := func(v float64) float64 { return math.Round(v*100)/100 + 0 }
	return Box{round(b.X0), round(b.Top), round(b.X1), round(b.Bottom)}
}

// MarshalJSON writes the four edges without loss.
func (b Box) MarshalJSON() ([]byte, error) {
	edges := [4]float64{b.X0, b.Top, b.X1, b.Bottom}
	text := make([]byte, 0, 32)
	for _, edge := range edges {
		// Nearly all edges are whole hundredths, which are far quicker to write than any float.
		hundredths := math.Round(edge * 100)
		if hundredths/100 != edge || math.Signbit(edge) || edge > 1e9 {
			return json.Marshal(edges)
		}
		text = appendHundredths(append(text, ','), int64(hundredths))
	}
	text[0] = '['
	return append(text, ']'), nil
}

func appendHundredths(text []byte, n int64) []byte {
	text = strconv.AppendInt(text, n/100, 10)
	if n%100 != 0 {
		text = append(text, '.', byte('0'+n/10%10))
	}
	if n%10 != 0 {
		text = append(text, byte('0'+n%10))
	}
	return text
}

// UnmarshalJSON reads [x0, top, x1, bottom].
func (b *Box) UnmarshalJSON(data []byte) error {
	edges, ok := plainEdges(data)
	if !ok {
		other := new([4]float64)
		if err := json.Unmarshal(data, other); err != nil {
			return err
		}
		edges = *other
	}
	*b = Box{edges[0], edges[1], edges[2], edges[3]}
	return nil
}

// plainEdges reads what MarshalJSON writes. A decoder for each box makes more garbage than the rest of a result.
func plainEdges(data []byte) (edges [4]float64, ok bool) {
	rest, ok := bytes.CutPrefix(data, []byte("["))
	for i, end := range []byte(",,,]") {
		n := bytes.IndexByte(rest, end)
		if n < 0 {
			return edges, false
		}
		edge, err := strconv.ParseFloat(string(rest[:n]), 64)
		edges[i], rest, ok = edge, rest[n+1:], ok && err == nil
	}
	return edges, ok
}
