package read

import (
	"context"

	"github.com/crossfoot/crossfoot/internal/pdf"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

const (
	// scanCover is the share of a page that images cover if it is a scan.
	scanCover = 0.5
	// stampWords is the most real text that a scan gets from a stamp or a footer.
	stampWords = 25
)

func (f *pdfFile) read(ctx context.Context, number int, opts pipeline.ReadOptions) (page.Page, error) {
	parsed, content, err := f.content(number)
	if err != nil {
		return page.Page{}, err
	}
	scan := isScan(content)
	switch {
	case scan && opts.OCR == pipeline.OCRNever:
		return page.Page{}, scanWithoutOCR()
	case scan || opts.OCR == pipeline.OCRAlways:
		picture, err := f.picture(parsed.doc, number, content)
		if err != nil {
			return page.Page{}, err
		}
		return readScan(ctx, picture, opts)
	}
	parsed.tags.Tag(number, content)
	return content.Page, nil
}

func isScan(content *pdf.Content) bool {
	sheet := sheetOf(content)
	covered := 0.0
	for _, img := range content.Images {
		covered += img.Box.Intersect(sheet).Area()
	}
	words := len(content.Page.Words)
	return covered > 0 && words == 0 || covered >= scanCover*sheet.Area() && words <= stampWords
}

func sheetOf(content *pdf.Content) page.Box {
	return page.Box{X1: content.Page.Width, Bottom: content.Page.Height}
}
