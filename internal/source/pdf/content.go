package pdf

import (
	"image"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// Content is what one page shows.
type Content struct {
	Page page.Page
	// Hidden is text that lies on the page but cannot be seen, such as a scanner's OCR layer.
	Hidden []page.Word
	// Unsure bounds each glyph that a soft mask or a pattern may hide. Only drawing the page would tell.
	Unsure []page.Box
	// Typed are the lines of fields and text boxes that the file leaves to the viewer to draw.
	Typed []page.Word
	// Blots are the opaque lines and polygons that it leaves so.
	Blots     []Blot
	HasFields bool
	Images    []Image
	// ID is the number of the page's object, by which the structure tree names it.
	ID int
	// Parts cut the words of a tagged page where their marked content changes, in the order of the words.
	Parts []Part
	// Figures bound what each piece of marked content paints, apart from text.
	Figures map[Mark]page.Box
}

// Blot is paint of one lightness, from 0 to 1, within a box.
type Blot struct {
	Box    page.Box
	Grey   float64
	Covers func(x, y float64) bool
}

// Mark names a piece of marked content. The zero Mark is none.
type Mark struct {
	// Stream is the number of the page's object, or of the form that holds the content.
	Stream int
	MCID   int
}

// WholeObject is the MCID of an annotation, which the structure tree names by its number alone.
const WholeObject = -1

// Part is the stretch of a word that lies in one piece of marked content.
type Part struct {
	// Word is an index into Page.Words.
	Word int
	Mark Mark
	Text string
	Box  page.Box
}

// Image is a picture placed on the page.
type Image struct {
	// Box bounds the part that is not clipped away.
	Box page.Box
	// Matrix takes the unit square to the page. The first row of pixels lies at y = 1.
	Matrix [6]float64
	// Width and Height are in pixels.
	Width, Height int
	// Altered says that the page shows other than its stored pixels: they are blended, cut out or painted over.
	Altered bool

	// stream is null for an inline image.
	stream object.Value
	// glimpsed keeps the pixels of a background that was searched for rules.
	glimpsed *image.Gray
}

// Uncropped is the image as it would lie with nothing clipped away.
func (img Image) Uncropped() Image {
	m := matrix(img.Matrix)
	img.Box = m.box(unitSquare).Round()
	return img
}

// Coding names the last filter of the image's data, and gives the length of that in the file.
func (img Image) Coding() (filter string, length int) {
	for f := range img.stream.Key("Filter").Each() {
		filter = f.Name()
	}
	return filter, img.stream.Key("Length").Int()
}

// Placement is equal for the same picture in the same place, on whichever page.
type Placement struct {
	stream int
	box    page.Box
	matrix [6]float64
}

// Placement is that of no stream for an inline image.
func (img Image) Placement() Placement { return Placement{img.stream.ID(), img.Box, img.Matrix} }

// DropWords takes words off the page, with their parts.
func (c *Content) DropWords(unwanted func(*page.Word) bool) {
	kept, parts, rest := c.Page.Words[:0], c.Parts[:0], c.Parts
	for i := range c.Page.Words {
		drop := unwanted(&c.Page.Words[i])
		for ; len(rest) > 0 && rest[0].Word == i; rest = rest[1:] {
			if rest[0].Word = len(kept); !drop {
				parts = append(parts, rest[0])
			}
		}
		if !drop {
			kept = append(kept, c.Page.Words[i])
		}
	}
	c.Page.Words, c.Parts = kept, parts
}

// respell gives a word another text.
func (c *Content) respell(word int, text string) {
	c.Page.Words[word].Text = text
	if at := slices.IndexFunc(c.Parts, func(p Part) bool { return p.Word == word }); at >= 0 {
		c.Parts[at].Text = text
	}
}

// Page reads a page, counted from 1.
func (d *Document) Page(number int) (*Content, error) {
	if number < 1 || number > len(d.pages) {
		return nil, fault.New(fault.BadOption, "there is no page %d; the file has %d", number, len(d.pages))
	}
	c, err := d.interpret(number)
	return c, d.file.Explain(err)
}

func (d *Document) interpret(number int) (*Content, error) {
	s := d.pages[number-1]
	data, err := s.contents(d.file)
	if err != nil {
		return nil, err
	}
	view, box := s.view()
	c := &Content{ID: s.dict.ID(), Page: page.Page{
		Version: page.Version, Number: number, Width: box.X1, Height: box.Bottom, Source: page.SourceText, Lang: d.lang,
	}}
	in := newInterpreter(d, c, view, box)
	defer in.release()
	if d.distrusted || s.looksGarbled() {
		in.doubtPage()
	}
	in.run(data, s.resources)
	in.showAnnotations(s.dict.Key("Annots"), view)
	if in.err != nil {
		return nil, in.err
	}
	return c, in.finish()
}

// contents joins the page's streams. They may break between any two tokens.
func (s pageNode) contents(file *object.File) ([]byte, error) {
	if s.dict.Key("Contents").IsNull() && s.dict.Key("Type").Name() != "Page" {
		return nil, object.Damage("a page is missing")
	}
	var all []byte
	for stream := range s.dict.Key("Contents").Each() {
		data, err := stream.Data()
		switch {
		case err != nil:
			return nil, err
		case all == nil:
			// The data may be part of the file, which append must not write to.
			all = data[:len(data):len(data)]
		case len(all)+len(data) > file.Limits.StreamMB<<20:
			return nil, file.TooLarge()
		default:
			all = append(append(all, '\n'), data...)
		}
	}
	return all, nil
}

// looksGarbled is true of a page whose size makes no sense, or that has fonts or
// pictures and no content to use them.
func (s pageNode) looksGarbled() bool {
	if (!s.mediaBox.IsNull() || s.mediaBox.IsLost()) && rectangle(s.mediaBox).Area() == 0 {
		return true
	}
	return s.dict.Key("Contents").IsNull() && s.resources.Key("Font").Entries()+s.resources.Key("XObject").Entries() > 0
}

// finish turns what was painted into the page.
func (in *interpreter) finish() error {
	c, p := in.content, &in.content.Page
	in.settleStrips()
	layers := newLayers(in.areas, in.paper)
	seen, hidden := in.sortOut(layers)
	p.Words, c.Parts = in.toWords(in.foldOverprint(seen), in.tagged)
	c.Hidden, _ = in.toWords(hidden, false)
	if len(p.Words)+len(c.Hidden) > in.doc.file.Limits.Words {
		return in.tooManyWords()
	}
	p.Rules = visibleRules(in.readCrossings(layers), layers)
	in.readTickBoxes(layers)
	p.Rules = append(p.Rules, in.doc.picturedRules(c)...)
	p.Blank = len(p.Words)+len(p.Rules)+len(p.Drawings)+len(c.Images) == 0
	for _, fill := range p.Fills {
		p.Blank = p.Blank && fill.Grey == 1
	}
	return nil
}
