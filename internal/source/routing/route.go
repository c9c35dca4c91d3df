package routing

import (
	"context"
	"slices"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// scanCover is the share of a page that images cover if it is a scan.
	scanCover = 0.8
	// stampWords is the most real text that a scan gets from a stamp or a footer.
	stampWords = 25
	// outlinedWords is the fewest word-sized drawings that are taken for type.
	outlinedWords = 20
)

func (f *pdfFile) read(ctx context.Context, number int, opts pipeline.ReadOptions) (page.Page, error) {
	parsed, content, err := f.content(number)
	if err != nil {
		return page.Page{}, err
	}
	s := newVisit(f, parsed.doc, number, content, opts)
	scan := isScan(content) || isOutlined(content)
	switch {
	case scan && opts.OCR == pipeline.OCRNever:
		return page.Page{}, scanWithoutOCR()
	case scan || opts.OCR == pipeline.OCRAlways:
		return s.readAsScan(ctx)
	}
	if err := s.dropUnseen(); err != nil {
		return page.Page{}, err
	}
	if err := parsed.tags.Tag(content); err != nil {
		return page.Page{}, err
	}
	tables, others, err := s.sortPictures()
	if err != nil {
		return page.Page{}, err
	}
	if err := s.readDoubted(ctx, s.patches(others), tables); err != nil {
		return page.Page{}, err
	}
	if len(tables) > 0 && opts.OCR == pipeline.OCRNever {
		content.Page.Doubts, tables = append(content.Page.Doubts, page.UnreadPicture), nil
	}
	err = s.readInsets(ctx, tables)
	return content.Page, err
}

// visit is the work on one page of a PDF.
type visit struct {
	file    *pdfFile
	doc     *pdf.Document
	number  int
	content *pdf.Content
	opts    pipeline.ReadOptions
	// drawings holds the page as PDFium drew it, by resolution.
	drawings map[float64]raster.Picture
}

func newVisit(f *pdfFile, doc *pdf.Document, number int, content *pdf.Content, opts pipeline.ReadOptions) *visit {
	return &visit{file: f, doc: doc, number: number, content: content, opts: opts, drawings: map[float64]raster.Picture{}}
}

func (s *visit) readAsScan(ctx context.Context) (page.Page, error) {
	if err := s.dropUnseen(); err != nil {
		return page.Page{}, err
	}
	picture, err := s.picture()
	if err != nil {
		return page.Page{}, err
	}
	p, err := readScan(ctx, picture, s.opts)
	p.Lang, p.Doubts = s.content.Page.Lang, slices.Compact(append(p.Doubts, s.content.Page.Doubts...))
	suggestHidden(&p, s.content.Hidden)
	if s.opts.OCR != pipeline.OCRAlways {
		preferTyped(&p, s.content.Page.Words)
	}
	return p, err
}

func isScan(content *pdf.Content) bool {
	bounds := boundsOf(content)
	covered := 0.0
	for _, img := range content.Images {
		covered += img.Box.Intersect(bounds).Area()
	}
	words := len(content.Page.Words)
	return covered > 0 && words == 0 || covered >= scanCover*bounds.Area() && words <= stampWords
}

// isOutlined is true of a page whose type was turned into curves, as some printer
// drivers do. A chart has many small drawings too, but also labels.
func isOutlined(content *pdf.Content) bool {
	words, small := len(content.Page.Words), 0
	if words > stampWords {
		return false
	}
	for _, d := range content.Page.Drawings {
		if d.Height() >= 3 && d.Height() <= 30 {
			small++
		}
	}
	return small >= outlinedWords+4*words
}

func boundsOf(content *pdf.Content) page.Box {
	return page.Box{X1: content.Page.Width, Bottom: content.Page.Height}
}
