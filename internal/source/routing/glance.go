package routing

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/page"
)

// mayHoldTable glances at a picture, so that a chart, a photograph or a logo costs no OCR.
func (s *visit) mayHoldTable(in inset) (bool, error) {
	const widestColumn = 150
	if in.box.Width() < narrowestTable || in.box.Height() < lowestTable {
		return false, nil
	}
	glyphs, err := s.glyphsIn(in)
	if err != nil || len(glyphs) == 0 {
		return false, err
	}
	// A form may be a picture of which some columns are typed over it, and a column a picture in a typed table.
	around := in.box
	if in.box.Width() < widestColumn {
		around = in.box.Grow(widestColumn, 0)
	}
	typed := indexWords(slices.DeleteFunc(slices.Clone(s.content.Page.Words), func(w page.Word) bool {
		return !around.Contains(w.Box.MidX(), w.Box.MidY()) || !in.box.Contains(w.Box.MidX(), w.Box.MidY()) && !figure.Like(w.Text)
	}))
	return isSeated(slices.DeleteFunc(glyphs, func(g page.Box) bool { return len(typed.at(g)) > 0 }), typed.words), nil
}

// glyphsIn gives the places of the blobs that may be letters. It runs no native code unless an image needs it.
func (s *visit) glyphsIn(in inset) (glyphs []page.Box, err error) {
	if pixels, ok := s.mosaic(in); ok {
		return blobsOf(pixels, uprightIn(in.box)), nil
	}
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
		return blobsOf(pixels, uprightIn(box)), nil
	}
	return glyphs, nil
}

func uprightIn(box page.Box) pdf.Image {
	return pdf.Image{Box: box, Matrix: [6]float64{box.Width(), 0, 0, -box.Height(), box.X0, box.Bottom}}
}

// mosaic puts together a picture that was cut into strips or tiles, whose edges run through its letters.
func (s *visit) mosaic(in inset) (*image.Gray, bool) {
	const fewest, largestPiece, finestDPI, mostPixels = 3, 40, 200, 20e6
	pieces, dpi := 0, 0.0
	for _, img := range in.images {
		if min(img.Box.Width(), img.Box.Height()) < largestPiece {
			pieces, dpi = pieces+1, max(dpi, img.DPI())
		}
	}
	if pieces < fewest || 2*pieces < len(in.images) {
		return nil, false
	}
	scale := min(min(dpi, finestDPI)/72, math.Sqrt(mostPixels/in.box.Area()))
	whole := image.NewGray(image.Rect(0, 0, int(in.box.Width()*scale), int(in.box.Height()*scale)))
	for i := range whole.Pix {
		whole.Pix[i] = 255
	}
	for _, img := range in.images {
		pixels, err := s.doc.Glimpse(img)
		if err != nil {
			return nil, false
		}
		m, box := img.Matrix, moved(img.Box, -in.box.X0, -in.box.Top)
		det := m[0]*m[3] - m[1]*m[2]
		r := image.Rect(int(box.X0*scale), int(box.Top*scale), int(box.X1*scale)+1, int(box.Bottom*scale)+1).Intersect(whole.Rect)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				dx, dy := in.box.X0+(float64(x)+0.5)/scale-m[4], in.box.Top+(float64(y)+0.5)/scale-m[5]
				if u, v := (m[3]*dx-m[2]*dy)/det, 1-(m[0]*dy-m[1]*dx)/det; u >= 0 && u < 1 && v >= 0 && v < 1 {
					whole.Pix[y*whole.Stride+x] = pixels.Pix[int(v*float64(pixels.Rect.Dy()))*pixels.Stride+int(u*float64(pixels.Rect.Dx()))]
				}
			}
		}
	}
	return whole, true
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

func (s *visit) glyphsOf(img pdf.Image) (glyphs []page.Box, ok bool) {
	pixels, err := s.doc.Glimpse(img)
	if err != nil {
		return nil, false
	}
	return blobsOf(pixels, img), true
}
