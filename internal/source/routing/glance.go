package routing

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// unseenShare is the share of the page from which a picture is read even though we
// cannot decode it for a glance.
const unseenShare = 0.2

// mayHoldTable glances at a picture in pure Go, so that a chart, a photograph or a
// logo costs no OCR.
func (s *sheet) mayHoldTable(in inset) bool {
	var glyphs []page.Box
	for _, img := range in.images {
		found, ok := s.file.glances.of(img, s.glyphsOf)
		if !ok && in.box.Area() >= unseenShare*boundsOf(s.content).Area() {
			return true
		}
		glyphs = append(glyphs, found...)
	}
	return isSeated(glyphs)
}

// glances remembers the pictures last looked at, since a letterhead is on every page.
type glances struct {
	mu     sync.Mutex
	recent []glance
}

type glance struct {
	img    pdf.Image
	glyphs func() ([]page.Box, bool)
}

func (g *glances) of(img pdf.Image, look func(pdf.Image) ([]page.Box, bool)) ([]page.Box, bool) {
	const remembered = 8
	g.mu.Lock()
	at := slices.IndexFunc(g.recent, func(earlier glance) bool { return earlier.img.Repeats(img) })
	if at < 0 {
		fresh := glance{img, sync.OnceValues(func() ([]page.Box, bool) { return look(img) })}
		g.recent = append(g.recent[max(len(g.recent)-remembered, 0):], fresh)
		at = len(g.recent) - 1
	}
	glyphs := g.recent[at].glyphs
	g.mu.Unlock()
	return glyphs()
}

// glyphsOf gives the places on the page of the image's blobs that may be letters.
func (s *sheet) glyphsOf(img pdf.Image) (glyphs []page.Box, ok bool) {
	pixels, err := s.doc.Glimpse(img)
	if err != nil {
		return nil, false
	}
	mask, ok := inkOf(pixels)
	if !ok {
		return nil, true
	}
	m := img.Matrix
	w, h := float64(mask.Rect.Dx()), float64(mask.Rect.Dy())
	for _, b := range ink.Blobs(mask) {
		if long := max(b.Box.Dx(), b.Box.Dy()); long < 5 || b.Area < 8 || long > 4*min(b.Box.Dx(), b.Box.Dy()) || b.Solidity() > 0.85 {
			continue
		}
		var xs, ys [2]float64
		for i, corner := range []image.Point{b.Box.Min, b.Box.Max} {
			u, v := float64(corner.X)/w, 1-float64(corner.Y)/h
			xs[i], ys[i] = m[0]*u+m[2]*v+m[4], m[1]*u+m[3]*v+m[5]
		}
		box := page.Box{X0: min(xs[0], xs[1]), Top: min(ys[0], ys[1]), X1: max(xs[0], xs[1]), Bottom: max(ys[0], ys[1])}
		if size := math.Max(box.Width(), box.Height()); size > 2 && size < 30 && img.Box.Contains(box.MidX(), box.MidY()) {
			glyphs = append(glyphs, box)
		}
	}
	return glyphs, true
}

// inkOf turns a picture into its mask, unless it has too little paper for print.
func inkOf(pixels *image.Gray) (*image.Gray, bool) {
	var sample []uint8
	for i := 0; i < len(pixels.Pix); i += 1 + len(pixels.Pix)/2000 {
		sample = append(sample, pixels.Pix[i])
	}
	slices.Sort(sample)
	if sample[len(sample)*4/5] < 100 {
		// It may be light type on a dark ground.
		for _, values := range [][]uint8{sample, pixels.Pix} {
			for i := range values {
				values[i] ^= 255
			}
		}
		slices.Reverse(sample)
	}
	paper := int(sample[len(sample)*4/5])
	if paper < 100 || int(sample[len(sample)*2/5]) < paper*7/10 {
		return nil, false
	}
	var inked [256]uint8
	for v := range paper * 65 / 100 {
		inked[v] = 255
	}
	for i, v := range pixels.Pix {
		pixels.Pix[i] = inked[v]
	}
	return pixels, true
}
