package routing

import (
	"context"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/page"
)

// inset is a picture on a page of text: one image, or strips and layers that touch.
type inset struct {
	box    page.Box
	images []pdf.Image
}

// insetsOf groups the page's images.
func insetsOf(content *pdf.Content) (insets []inset) {
	// A page of more separate pictures than the most is a map, whose smallest are passed over.
	// An image that is both narrow and coarser than the coarsest is a tint or a gradient.
	const most, coarsest = 500, 50
	for _, img := range content.Images {
		if max(img.Width, img.Height) < 6 && !img.IsMasked() || img.DPI() < coarsest && min(img.Width, img.Height) < 6 || len(insets) > most && img.Box.Width() < 25 {
			continue
		}
		merged := inset{img.Box, []pdf.Image{img}}
		insets = slices.DeleteFunc(insets, func(other inset) bool {
			touches := other.box.Intersect(merged.box.Grow(1, 1)).Area() > 0
			if touches {
				merged = inset{other.box.Union(merged.box), append(other.images, merged.images...)}
			}
			return touches
		})
		insets = append(insets, merged)
	}
	return insets
}

// sortPictures parts those that may hold a table from the others.
func (s *visit) sortPictures() (tables, others []inset, err error) {
	for _, in := range insetsOf(s.content) {
		may, err := s.mayHoldTable(in)
		switch {
		case err != nil:
			return nil, nil, err
		case may:
			tables = append(tables, in)
		default:
			others = append(others, in)
		}
	}
	if box, ok := outlinedTable(&s.content.Page); ok {
		tables = append(tables, inset{box: box})
	}
	return tables, others, nil
}

// readInsets adds what the pictures of tables on a page of text show.
func (s *visit) readInsets(ctx context.Context, insets []inset) error {
	p, opts := &s.content.Page, s.opts
	for _, in := range insets {
		picture, box, err := s.pictureOf(in)
		if err != nil {
			return err
		}
		opts.Area = moved(s.opts.Area, -box.X0, -box.Top)
		scan, err := readScan(ctx, picture, opts)
		if err != nil {
			return err
		}
		if isIllegible(&scan) && !slices.Contains(p.Doubts, page.UnreadPicture) {
			p.Doubts = append(p.Doubts, page.UnreadPicture)
		}
		typed := indexWords(p.Words)
		// The page's own text is drawn over the picture, and was read a second time.
		scan.Words = slices.DeleteFunc(scan.Words, func(w page.Word) bool { return len(typed.at(moved(scan.Shown(w.Box), box.X0, box.Top))) > 0 })
		p.Drawings = slices.DeleteFunc(p.Drawings, func(d page.Box) bool { return d.Intersect(box).Area() > 0.9*d.Area() })
		paste(p, &scan, box)
	}
	return nil
}

// isIllegible is true of a picture whose print is mostly past reading, so that a table in it may go unfound.
func isIllegible(scan *page.Page) bool {
	if len(scan.Words) == 0 {
		return len(scan.Prose) == 0
	}
	legible := 0
	for _, w := range scan.Words {
		if w.Text != "" && !slices.Contains(w.Doubts, page.Unreadable) {
			legible++
		}
	}
	return 2*legible <= len(scan.Words)
}

// pictureOf takes an image's own pixels where they are all that shows, which spares starting PDFium.
func (s *visit) pictureOf(in inset) (raster.Picture, page.Box, error) {
	if len(in.images) == 1 && !s.isPainted(in) {
		whole := in.images[0].Uncropped()
		picture, ok, err := s.stored(whole, whole.Box)
		if ok && in.box != whole.Box {
			picture, box := cutOut(picture, moved(in.box, -whole.Box.X0, -whole.Box.Top))
			return picture, moved(box, whole.Box.X0, whole.Box.Top), nil
		}
		if ok || err != nil {
			return picture, in.box, err
		}
	}
	drawn, err := s.drawn(printDPI)
	if err != nil {
		return raster.Picture{}, page.Box{}, err
	}
	picture, box := cutOut(drawn, in.box)
	return picture, box, nil
}

// isPainted passes over the ground of the whole picture, unless that shows through and may be dark.
func (s *visit) isPainted(in inset) bool {
	const light = 0.8
	p, inner, sheer := &s.content.Page, in.box.Grow(-edgeSlack, -edgeSlack), in.images[0].IsMasked()
	isGround := func(b page.Box) bool { return b.Union(inner) == b }
	if sheer && slices.ContainsFunc(p.Drawings, func(d page.Box) bool { return isGround(d) && d.Area() > 1.1*in.box.Area() }) {
		return true
	}
	return slices.ContainsFunc(p.Fills, func(f page.Fill) bool {
		return f.Box.Intersect(inner).Area() > 0 && (!isGround(f.Box) || sheer && f.Grey < light)
	})
}

// cutOut gives the pixels within a box, and their exact place.
func cutOut(whole raster.Picture, box page.Box) (raster.Picture, page.Box) {
	x, y := float64(whole.Pixels.Rect.Dx())/whole.Width, float64(whole.Pixels.Rect.Dy())/whole.Height
	r := image.Rect(int(box.X0*x), int(box.Top*y), int(math.Ceil(box.X1*x)), int(math.Ceil(box.Bottom*y))).Intersect(whole.Pixels.Rect)
	box = page.Box{X0: float64(r.Min.X) / x, Top: float64(r.Min.Y) / y, X1: float64(r.Max.X) / x, Bottom: float64(r.Max.Y) / y}
	pixels := &image.Gray{Pix: whole.Pixels.Pix[whole.Pixels.PixOffset(r.Min.X, r.Min.Y):], Stride: whole.Pixels.Stride, Rect: r}
	part := raster.Picture{Bitmap: bitmap.Bitmap{Pixels: pixels, Damaged: whole.Damaged}, Width: box.Width(), Height: box.Height()}
	if c := whole.Colour; c != nil {
		step := whole.Pixels.Rect.Dx() / c.Rect.Dx()
		part.Colour = image.NewRGBA(image.Rectangle{Max: r.Size().Div(step)})
		draw.Draw(part.Colour, part.Colour.Rect, c, r.Min.Div(step), draw.Src)
	}
	return part, box
}

// paste puts a straightened picture's content where the picture lies. One that was
// turned on its side would cover the text there, and goes below all else.
func paste(p, scan *page.Page, place page.Box) {
	dx, dy := place.X0, place.Top
	if math.Abs(scan.Width-place.Width()) > 1 {
		dx, dy = 0, p.Height
		for _, f := range p.Frames {
			dy = max(dy, f.Region.Bottom)
		}
		dy += 0.1 * scan.Width
	}
	follow(p, scan, place, dx, dy)
	for _, w := range scan.Words {
		w.Box = moved(w.Box, dx, dy)
		if slices.Contains(scan.Doubts, page.PoorScan) && len(w.Doubts) == 0 {
			w.Doubts = []page.Doubt{page.DamagedPrint}
		}
		p.Words = append(p.Words, w)
	}
	if slices.Contains(scan.Doubts, page.DamagedPage) {
		p.Doubts = slices.Compact(append(p.Doubts, page.DamagedPage))
	}
	for _, r := range scan.Rules {
		p.Rules = append(p.Rules, page.Rule{Box: moved(r.Box, dx, dy)})
	}
	for _, f := range scan.Fills {
		p.Fills = append(p.Fills, page.Fill{Box: moved(f.Box, dx, dy), Grey: f.Grey})
	}
	for _, b := range scan.Drawings {
		p.Drawings = append(p.Drawings, moved(b, dx, dy))
	}
	for _, b := range scan.Prose {
		p.Prose = append(p.Prose, moved(b, dx, dy))
	}
	for _, f := range scan.Frames {
		m := &f.Matrix
		m[4], m[5] = m[4]+place.X0-m[0]*dx-m[2]*dy, m[5]+place.Top-m[1]*dx-m[3]*dy
		f.Region = moved(f.Region, dx, dy)
		p.Frames = append(p.Frames, f)
	}
}

// follow moves what is typed or drawn over a picture as the picture was moved in straightening it.
func follow(p, scan *page.Page, place page.Box, dx, dy float64) {
	move := func(b page.Box, turn int) (page.Box, int) {
		if len(scan.Frames) == 0 || b.Intersect(place).Area() < 0.9*b.Area() {
			return b, turn
		}
		b, turn = straightened(scan, moved(b, -place.X0, -place.Top), turn)
		return moved(b, dx, dy), turn
	}
	for i := range p.Words {
		w := &p.Words[i]
		w.Box, w.Turn = move(w.Box, w.Turn)
	}
	for i := range p.Rules {
		p.Rules[i].Box, _ = move(p.Rules[i].Box, 0)
	}
}

func moved(b page.Box, dx, dy float64) page.Box {
	return page.Box{X0: b.X0 + dx, Top: b.Top + dy, X1: b.X1 + dx, Bottom: b.Bottom + dy}.Round()
}
