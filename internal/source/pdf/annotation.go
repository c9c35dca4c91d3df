package pdf

import (
	"cmp"

	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// Bits of an annotation's F that keep it off the screen, and of a field's Ff that masks its text.
const annotationHidden, annotationNoView, fieldPassword = 1 << 1, 1 << 5, 1 << 13

// showAnnotations draws what people have typed on the page: form fields, text boxes and stamps.
func (in *interpreter) showAnnotations(list object.Value, view matrix) {
	for note := range list.Each() {
		kind := note.Key("Subtype").Name()
		if note.IsBroken() {
			in.fail(object.Damage("a form field or a note is missing"))
		}
		if kind != "Widget" && kind != "FreeText" && kind != "Stamp" ||
			note.Key("F").Int()&(annotationHidden|annotationNoView) != 0 || in.doc.layerOff(note.Key("OC")) {
			continue
		}
		look := note.Key("AP").Key("N")
		if !look.IsStream() {
			look = look.Key(note.Key("AS").Name())
		}
		m := matrixOf(look.Key("Matrix"))
		from, to := m.box(rectangle(look.Key("BBox"))), rectangle(note.Key("Rect"))
		if !look.IsStream() || from.Area() == 0 {
			in.showValue(note, view.box(to))
			continue
		}
		x, y := to.Width()/from.Width(), to.Height()/from.Height()
		in.state = initialState(matrix{x, 0, 0, y, to.X0 - x*from.X0, to.Top - y*from.Top}.then(view), in.sheet)
		in.resources = &resources{dict: in.doc.Catalog().Key("AcroForm").Key("DR")}
		in.showForm(look)
	}
}

// showValue sets the text of a field that a program has filled in and left to the viewer to draw.
func (in *interpreter) showValue(field object.Value, box page.Box) {
	const usualSize, pitch, margin = 10, 0.5, 2
	inherited := func(key string) object.Value { return field.Key(key).Or(field.Key("Parent").Key(key)) }
	spelt := font.Spell(inherited("V").Text())
	if kind := inherited("FT").Name(); kind != "Tx" && kind != "Ch" || inherited("Ff").Int()&fieldPassword != 0 ||
		len(spelt) == 0 || box.Width() <= 2*margin || box.Height() <= margin {
		return
	}
	size := min(usualSize, box.Height())
	width := min(pitch*size, (box.Width()-2*margin)/float64(len(spelt)))
	// Q is 0, 1 or 2 for text set left, centred or right.
	spare := box.Width() - 2*margin - width*float64(len(spelt))
	start := box.X0 + margin + spare*float64(min(max(inherited("Q").Int(), 0), 2))/2
	in.runs++
	in.styles = append(in.styles, style{font: &font.Font{}, size: size, em: cmp.Or(width/pitch, size), along: point{1, 0}, clip: in.sheet, ink: patterned, order: in.order})
	for _, g := range spelt {
		in.glyphs = append(in.glyphs, glyph{
			Glyph: g, start: start, end: start + width, base: box.MidY() + (ascent-descent)/2*size, style: int32(len(in.styles) - 1), run: in.runs,
		})
		start += width
	}
	in.hasRoom(0)
}
