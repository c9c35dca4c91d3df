package routing

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// mayHoldTable glances at a picture, so that a chart, a photograph or a logo costs no OCR.
func (s *sheet) mayHoldTable(in inset) (bool, error) {
	// The least size, in points, holds two lines of small type in two columns.
	const narrowest, lowest = 50, 16
	if in.box.Width() < narrowest || in.box.Height() < lowest {
		return false, nil
	}
	glyphs, err := s.glyphsIn(in)
	if err != nil || len(glyphs) == 0 {
		return false, err
	}
	// A form may be a picture of which some columns are typed over it.
	typed := indexWords(slices.DeleteFunc(slices.Clone(s.content.Page.Words), func(w page.Word) bool { return !in.box.Contains(w.Box.MidX(), w.Box.MidY()) }))
	return isSeated(slices.DeleteFunc(glyphs, func(g page.Box) bool { return len(typed.at(g)) > 0 }), typed.words), nil
}

// glyphsIn gives the places of the blobs that may be letters. It runs no native code unless an image needs it.
func (s *sheet) glyphsIn(in inset) (glyphs []page.Box, err error) {
	for _, img := range in.images {
		found, ok := s.file.glances.of(img, s.glyphsOf)
		if glyphs = append(glyphs, found...); ok {
			continue
		}
		whole, err := s.drawn(glanceDPI)
		if err != nil {
			return nil, err
		}
		part, box := cutOut(whole, in.box)
		pixels := image.NewGray(image.Rectangle{Max: part.Pixels.Rect.Size()})
		draw.Draw(pixels, pixels.Rect, part.Pixels, part.Pixels.Rect.Min, draw.Src)
		return blobsOf(pixels, pdf.Image{Box: box, Matrix: [6]float64{box.Width(), 0, 0, -box.Height(), box.X0, box.Bottom}}), nil
	}
	return glyphs, nil
}

// glances remembers the pictures last looked at, since a letterhead is on every page.
type glances struct {
	mu     sync.Mutex
	recent []glance
}

type glance struct {
	of     pdf.Placement
	glyphs func() ([]page.Box, bool)
}

func (g *glances) of(img pdf.Image, look func(pdf.Image) ([]page.Box, bool)) ([]page.Box, bool) {
	const remembered = 8
	g.mu.Lock()
	at := slices.IndexFunc(g.recent, func(earlier glance) bool { return earlier.of == img.Placement() })
	if at < 0 {
		fresh := glance{img.Placement(), sync.OnceValues(func() ([]page.Box, bool) { return look(img) })}
		g.recent = append(g.recent[max(len(g.recent)-remembered, 0):], fresh)
		at = len(g.recent) - 1
	}
	glyphs := g.recent[at].glyphs
	g.mu.Unlock()
	return glyphs()
}

func (s *sheet) glyphsOf(img pdf.Image) (glyphs []page.Box, ok bool) {
	pixels, err := s.doc.Glimpse(img)
	if err != nil {
		return nil, false
	}
	return blobsOf(pixels, img), true
}

// blobsOf places the pixels as the image is.
func blobsOf(pixels *image.Gray, img pdf.Image) (glyphs []page.Box) {
	if pixels.Rect.Empty() {
		return nil
	}
	m := img.Matrix
	width := math.Hypot(m[0], m[1])
	mask, ok := inkOf(pixels, 72*float64(pixels.Rect.Dx())/width)
	if !ok {
		return nil
	}
	w, h := float64(mask.Rect.Dx()), float64(mask.Rect.Dy())
	// What is both under 3.3 points and under 9 pixels is no type that could be read, but hatching.
	least := int(min(math.Round(3.3*w/width), 9))
	for _, b := range ink.Blobs(mask) {
		long, short := max(b.Box.Dx(), b.Box.Dy()), min(b.Box.Dx(), b.Box.Dy())
		// Letters of a few pixels run together into words.
		isWord := short >= max(least, 4) && short <= 12 && long <= 15*short && b.Solidity() > 0.3
		if long < max(least, 5) || b.Area < 8 || long > 4*short && !isWord || b.Solidity() > 0.85 {
			continue
		}
		var xs, ys [2]float64
		for i, corner := range []image.Point{b.Box.Min, b.Box.Max} {
			u, v := float64(corner.X)/w, 1-float64(corner.Y)/h
			xs[i], ys[i] = m[0]*u+m[2]*v+m[4], m[1]*u+m[3]*v+m[5]
		}
		box := page.Box{X0: min(xs[0], xs[1]), Top: min(ys[0], ys[1]), X1: max(xs[0], xs[1]), Bottom: max(ys[0], ys[1])}
		if size := max(box.Width(), box.Height()); size > 2 && (size < 30 || isWord && box.Height() < 15) && img.Box.Contains(box.MidX(), box.MidY()) {
			glyphs = append(glyphs, box)
		}
	}
	return glyphs
}

// inkOf gives a picture's mask, unless it has too little paper for print. A fine one is thinned out.
func inkOf(pixels *image.Gray, dpi float64) (*image.Gray, bool) {
	const enoughDPI, screenDPI = 200, 130
	var sample []uint8
	for i := 0; i < len(pixels.Pix); i += 1 + len(pixels.Pix)/2000 {
		sample = append(sample, pixels.Pix[i])
	}
	slices.Sort(sample)
	flip := 0
	if sample[len(sample)*4/5] < 100 {
		// It may be light type on a dark ground.
		flip = 255
		slices.Reverse(sample)
	}
	paper := int(sample[len(sample)*4/5]) ^ flip
	if paper < 100 || int(sample[len(sample)*2/5])^flip < paper*7/10 {
		return nil, false
	}
	// The strokes of a screen's type are thinner than a pixel, and so never black.
	darkest := paper * 65 / 100
	if dpi < screenDPI {
		darkest = paper * 77 / 100
	}
	var inked [256]uint8
	for v := range darkest {
		inked[v^flip] = 255
	}
	step := max(min(int(dpi/enoughDPI), pixels.Rect.Dx(), pixels.Rect.Dy()), 1)
	mask := image.NewGray(image.Rectangle{Max: pixels.Rect.Size().Div(step)})
	for y := range mask.Rect.Dy() {
		from, to := pixels.Pix[y*step*pixels.Stride:], mask.Pix[y*mask.Stride:][:mask.Stride]
		for x := range to {
			to[x] = inked[from[x*step]]
		}
	}
	return mask, true
}
