package ocr

import (
	"cmp"
	"context"
	"slices"

	"github.com/crossfoot/crossfoot/ocr/internal/tesseract"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// Options steer [Read]. The zero value is the default.
type Options struct {
	// Lang is Tesseract's list of languages, such as "eng+deu". Empty is "eng".
	Lang string
	// Area, as shown, is read in full even where it looks like prose.
	Area page.Box
	// Upright leaves the page as it lies: it was drawn, not scanned.
	Upright bool
}

// Read gives the words, rules and fills of a scan. It is safe for concurrent use.
func Read(ctx context.Context, scan vision.Scan, opts Options) (page.Page, error) {
	opts.Lang = cmp.Or(opts.Lang, "eng")
	if err := tesseract.CheckLanguages(opts.Lang); err != nil {
		return page.Page{}, err
	}
	tried, err := upright(scan, opts)
	if err != nil {
		return page.Page{}, err
	}
	p := outline(tried.sheet)
	pieces := wanted(tried.sheet, &p, opts.Area)
	r := reader{ctx: ctx, sheet: tried.sheet, lang: opts.Lang, usage: usage{vocabulary: newVocabulary(opts.Lang), digit: tried.sheet.Digit}}
	if err := r.read(pieces, tried.firstLines(pieces)); err != nil {
		return page.Page{}, err
	}
	r.deliver(&p)
	return p, nil
}

// Check gives Tesseract's version, or says which of the languages is missing.
func Check(lang string) (version string, err error) {
	return tesseract.Version(), tesseract.CheckLanguages(cmp.Or(lang, "eng"))
}

// reader is the work on one page.
type reader struct {
	ctx   context.Context
	sheet *ink.Sheet
	lang  string
	words []*word
	usage usage
	// asked counts the calls to Tesseract, and answered those that it was sure of.
	asked, answered int
}

// read starts from the net's first reading of each piece.
func (r *reader) read(pieces []*ink.Piece, first []*line) error {
	leaning := leaningToHand(first)
	r.usage.learnSigns(first)
	for i, own := range first {
		for _, l := range r.lines(pieces[i], own) {
			l.byHand = l.Kind == ink.Type && l.hand+leaning > 0
			words, err := r.split(l)
			if err != nil {
				return err
			}
			r.words = append(r.words, words...)
		}
	}
	r.lookAgain()
	r.findSpellings()
	r.weighAll()
	r.findColumns()
	r.markBlurred()
	r.findLostPoints()
	r.findMarks()
	r.findTraces()
	r.markRuled()
	r.compareShapes()
	r.weighAll()
	if err := r.rereadDoubtful(); err != nil {
		return err
	}
	r.findColumns()
	r.weighAll()
	r.findClosingSpecks()
	r.markShaky()
	r.findMissingDigit()
	r.markReversible()
	r.markBlotted()
	r.markOvergrown()
	r.markBesideTurned()
	return nil
}

// outline is the page without its words.
func outline(sheet *ink.Sheet) page.Page {
	p := page.Page{Source: page.SourceOCR, Width: sheet.Size[0], Height: sheet.Size[1], Rules: sheet.PageRules()}
	p.Frames = sheet.Frames
	for _, fill := range sheet.Fills {
		p.Fills = append(p.Fills, page.Fill{Box: sheet.Points(fill.Box), Grey: round(fill.Grey)})
	}
	for _, drawing := range sheet.Drawings {
		p.Drawings = append(p.Drawings, sheet.Points(drawing))
	}
	return p
}

// wanted gives the pieces to read, and lists the paragraphs left unread in p.
func wanted(sheet *ink.Sheet, p *page.Page, area page.Box) (pieces []*ink.Piece) {
	for _, piece := range sheet.Pieces {
		box := sheet.Points(piece.Box)
		if piece.Paragraph == 0 || p.Shown(box).Intersect(area).Area() > 0 {
			pieces = append(pieces, piece)
			continue
		}
		for len(p.Prose) < piece.Paragraph {
			p.Prose = append(p.Prose, page.Box{})
		}
		p.Prose[piece.Paragraph-1] = p.Prose[piece.Paragraph-1].Union(box)
	}
	p.Prose = slices.DeleteFunc(p.Prose, func(b page.Box) bool { return b == page.Box{} })
	return pieces
}
