package ink

import (
	"image"
	"math"
)

// Strip is one piece cut out of its sheet and turned so that it reads from left to
// right. Its piece's blobs and lines are in the strip's own pixels.
type Strip struct {
	*Piece
	// Dark holds the piece's ink and no other.
	Dark *image.Gray
	// Peak is the darkness of the darkest ink.
	Peak uint8
	// Quarters is how often the piece was turned clockwise.
	Quarters int

	from image.Rectangle
	// columns are those of from that the strip has, or nil if it has them all.
	columns []int
	// fitted says that the strip was redrawn, and only stands for from.
	fitted bool
}

// Strip cuts a piece out, closes up spaced digits, and gives it the quarter turns clockwise.
func (s *Sheet) Strip(p *Piece, quarters int) *Strip {
	from := p.Box.Union(Bounds(p.Blobs)).Inset(-2)
	mask := image.NewGray(image.Rectangle{Max: from.Size()})
	for _, b := range p.Blobs {
		b.Paint(mask, from.Min, 0, 255)
	}
	strip := &Strip{Dark: s.cut(p.Blobs, from), Peak: s.Darkest(p.Blobs...), Quarters: quarters, from: from}
	if p.slant != nil {
		strip.Dark, mask, strip.from, strip.fitted = p.slant.stoodUp(strip.Dark, from.Min), p.slant.stoodUp(mask, from.Min), p.Box, true
		for i, v := range mask.Pix {
			mask.Pix[i] = v / 128 * 255
		}
	}
	if strip.columns = s.closedUp(p, from); p.widening > 0 {
		strip.columns = make([]int, int(float64(from.Dx())*(1+p.widening)))
		for x := range strip.columns {
			strip.columns[x] = int(float64(x) / (1 + p.widening))
		}
	}
	if strip.columns != nil {
		strip.Dark, mask = onlyColumns(strip.Dark, strip.columns), onlyColumns(mask, strip.columns)
	}
	for range quarters {
		strip.Dark, mask = turned(strip.Dark), turned(mask)
	}
	strip.Piece = newPiece(Blobs(mask), s.Digit)
	if quarters == 0 {
		strip.Baseline, strip.Height, strip.Kind = p.Baseline-float64(from.Min.Y), p.Height, p.Kind
	}
	return strip
}

func turned(src *image.Gray) *image.Gray {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	dst := image.NewGray(image.Rect(0, 0, h, w))
	for y := range h {
		for x, v := range src.Pix[y*src.Stride:][:w] {
			dst.Pix[x*h+h-1-y] = v
		}
	}
	return dst
}

// OnSheet maps a box of the strip back.
func (s *Strip) OnSheet(r image.Rectangle) image.Rectangle {
	size := s.Dark.Rect.Size()
	for range s.Quarters {
		r, size = image.Rect(r.Min.Y, size.X-r.Max.X, r.Max.Y, size.X-r.Min.X), image.Pt(size.Y, size.X)
	}
	if s.fitted {
		r = image.Rect(r.Min.X*s.from.Dx()/size.X, r.Min.Y*s.from.Dy()/size.Y, r.Max.X*s.from.Dx()/size.X, r.Max.Y*s.from.Dy()/size.Y)
	}
	if s.columns != nil {
		column := func(x int) int {
			within := min(max(x, 0), len(s.columns)-1)
			return s.columns[within] + x - within
		}
		r.Min.X, r.Max.X = column(r.Min.X), column(r.Max.X-1)+1
	}
	return r.Add(s.from.Min)
}

// Window says how to sample a strip: a picture of Width by Height whose corner lies
// at X and Y, with Step pixels of the strip for each of its own.
type Window struct {
	X, Y, Step    float64
	Width, Height int
	// From and To bound the columns of the strip that are shown.
	From, To int
}

// Sample gives the window's picture, with the darkest ink at 255.
func (s *Strip) Sample(w Window) *image.Gray {
	out := image.NewGray(image.Rect(0, 0, w.Width, w.Height))
	from, to := max(w.From, 0), min(w.To, s.Dark.Rect.Dx())
	if from >= to {
		return out
	}
	columns := make([]taps, w.Width)
	weights := make([]float32, 0, w.Width*(int(2*max(w.Step, 1))+2))
	for x := range columns {
		columns[x], weights = tapsAt(w.X+(float64(x)+0.5)*w.Step, w.Step, from, to, weights)
	}
	row, gain := make([]float32, to-from), 255/float32(max(s.Peak, 1))
	var down taps
	var store []float32
	for y := range w.Height {
		clear(row)
		down, store = tapsAt(w.Y+(float64(y)+0.5)*w.Step, w.Step, 0, s.Dark.Rect.Dy(), store[:0])
		if len(down.weights) == 0 {
			continue
		}
		for i, weight := range down.weights {
			for x, v := range s.Dark.Pix[(down.first+i)*s.Dark.Stride:][from:to] {
				row[x] += weight * float32(v)
			}
		}
		for x, across := range columns {
			var sum float32
			for i, weight := range across.weights {
				sum += weight * row[across.first+i-from]
			}
			out.Pix[y*w.Width+x] = uint8(min(sum*gain+0.5, 255))
		}
	}
	return out
}

// taps are the weights of a run of pixels.
type taps struct {
	first   int
	weights []float32
}

// tapsAt is a triangle filter over the pixels from..to, with paper beyond them. Its
// weights are appended to store.
func tapsAt(centre, step float64, from, to int, store []float32) (taps, []float32) {
	reach := max(0.8*step, 1)
	first, last := int(math.Ceil(centre-0.5-reach)), int(math.Floor(centre-0.5+reach))
	weight := func(i int) float64 { return 1 - math.Abs(float64(i)+0.5-centre)/reach }
	total, start := 0.0, len(store)
	for i := first; i <= last; i++ {
		total += weight(i)
	}
	for i := max(first, from); i <= min(last, to-1); i++ {
		store = append(store, float32(weight(i)/total))
	}
	return taps{max(first, from), store[start:]}, store
}
