package routing

import (
	"image"
	"sync"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/structtree"
)

// pdfFile is an open PDF. What is damaged in it is read from a copy that PDFium
// has repaired, page by page, so that no page depends on which came before it.
type pdfFile struct {
	data []byte
	shed func()
	file pipeline.File
	pure bool

	parsed   *parsedPDF
	repaired func() (*parsedPDF, error)
	glances  glances
}

type parsedPDF struct {
	doc  *pdf.Document
	tags *structtree.Tree
}

func openPDF(c *content, file pipeline.File, pure bool) (document, error) {
	f := &pdfFile{data: c.bytes, shed: c.shed, file: file, pure: pure}
	f.repaired = sync.OnceValues(f.repair)
	var err error
	if f.parsed, err = f.parse(c.bytes); fault.KindOf(err) == fault.Damaged {
		f.parsed, err = f.repaired()
	}
	return f, err
}

func (f *pdfFile) parse(data []byte) (*parsedPDF, error) {
	doc, err := pdf.Open(data, f.file.Passwords, f.file.Limits, f.shed)
	if err != nil {
		return nil, err
	}
	return &parsedPDF{doc, structtree.New(doc)}, nil
}

func (f *pdfFile) repair() (*parsedPDF, error) {
	data, err := withPDFium(f, (*raster.PDF).Repaired)
	if err != nil {
		return nil, err
	}
	parsed, err := f.parse(data)
	if err == nil {
		// PDFium drops what it cannot parse, and the copy shows no trace of that.
		parsed.doc.Distrust()
	}
	return parsed, err
}

// withPDFium opens the file anew for each use. That takes a few milliseconds, and
// keeps PDFium's memory from growing with the pages it has seen.
func withPDFium[T any](f *pdfFile, work func(*raster.PDF) (T, error)) (T, error) {
	var none T
	if f.pure {
		return none, pipeline.ErrNeedsNative
	}
	doc, err := raster.OpenPDF(f.data, object.Spellings(f.file.Passwords), f.file.Limits)
	if err != nil {
		return none, err
	}
	defer doc.Close()
	return work(doc)
}

// content interprets a page, and names the copy of the file that it came from.
func (f *pdfFile) content(number int) (*parsedPDF, *pdf.Content, error) {
	content, err := f.parsed.doc.Page(number)
	if fault.KindOf(err) != fault.Damaged {
		return f.parsed, content, err
	}
	repaired, repairErr := f.repaired()
	if repairErr != nil && fault.KindOf(repairErr) == "" {
		return nil, nil, repairErr
	}
	if repairErr != nil || repaired.doc.PageCount() != f.count() {
		return nil, nil, err
	}
	content, err = repaired.doc.Page(number)
	return repaired, content, err
}

func (f *pdfFile) count() int { return f.parsed.doc.PageCount() }

func (f *pdfFile) render(number int, dpi float64) (*image.Gray, error) {
	picture, err := withPDFium(f, func(doc *raster.PDF) (raster.Picture, error) {
		size, err := doc.Measure(number)
		if err != nil {
			return raster.Picture{}, err
		}
		// A sheet is drawn no larger than A2.
		return doc.Render(size, dpi*min(24*72/max(size.Width, size.Height), 1))
	})
	if err != nil {
		return nil, err
	}
	// A page that we cannot interpret is still worth seeing.
	if content, unread := f.parsed.doc.Page(number); unread == nil {
		picture.Width, picture.Height = content.Page.Width, content.Page.Height
		paintBlots(picture, content)
		err = picture.Type(content.Typed)
	}
	return picture.Pixels, err
}
