package station

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/crop"
	"github.com/crossfoot/crossfoot/table"
)

// A whole page is first shown at pageDPI. Crops and zoomed pages get fineDPI.
const (
	pageDPI = 150
	fineDPI = 300
)

type pictureKey struct {
	id   string
	page int
	dpi  float64
}

// picture draws a page upright, or with ?box= a part of it.
func (s *Station) picture(w http.ResponseWriter, r *http.Request) error {
	id, query := r.PathValue("id"), r.URL.Query()
	doc, err := s.book(r.Context(), id)
	if err != nil {
		return err
	}
	number, _ := strconv.Atoi(r.PathValue("page"))
	p := crop.PageOf(doc.Machine(), number)
	if p.Page == 0 {
		return fs.ErrNotExist
	}
	dpi := float64(pageDPI)
	if query.Has("box") || query.Has("fine") {
		dpi = fineDPI
	}
	whole, err := s.render(r.Context(), pictureKey{id, number, crop.DPI(p, dpi)})
	if err != nil {
		return err
	}
	if crop.Whole(p).Area() == 0 {
		// A page that could not be read has no known size, and may yet be drawn.
		p = table.Page{Width: float64(whole.Rect.Dx()), Height: float64(whole.Rect.Dy())}
	}
	box := crop.Whole(p)
	if query.Has("box") {
		if _, err := fmt.Sscanf(query.Get("box"), "%g,%g,%g,%g", &box.X0, &box.Top, &box.X1, &box.Bottom); err != nil {
			return fault.New(fault.BadOption, "box is not x0,top,x1,bottom")
		}
	}
	part := crop.Cut(whole, p, box.Intersect(crop.Whole(p)))
	if part == nil {
		return fault.New(fault.BadOption, "the box lies outside the page")
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, part) // The client may have left.
	return nil
}

func (s *Station) render(ctx context.Context, key pictureKey) (*image.Gray, error) {
	// Other requests may be waiting for the same page, so one that leaves stops nothing.
	ctx = context.WithoutCancel(ctx)
	picture, done, err := s.pictures.use(key, func() (*image.Gray, error) {
		src, done, err := s.source(ctx, key.id)
		if err != nil {
			return nil, err
		}
		defer done()
		file, number := src.Locate(key.page)
		return s.config.Reader.Render(ctx, file, number, key.dpi)
	})
	if err == nil {
		done()
	}
	return picture, err
}
