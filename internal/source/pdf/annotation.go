package pdf

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// Bits of an annotation's F that keep it off the screen.
const annotationHidden, annotationNoView = 1 << 1, 1 << 5

// showAnnotations draws what people have put on the page. What they typed is read like the page's
// own text. What they drew may hide or strike out text, but is never a rule or a fill of a table.
func (in *interpreter) showAnnotations(list object.Value, view matrix) {
	for note := range list.Each() {
		if note.IsBroken() {
			in.fail(object.Damage("a form field or a note is missing"))
		}
		kind := note.Key("Subtype").Name()
		if kind == "Link" || note.Key("F").Int()&(annotationHidden|annotationNoView) != 0 || in.doc.layerOff(note.Key("OC")) {
			continue
		}
		in.state, in.base = initialState(view, in.paper), view
		in.resources = &resources{dict: in.doc.Catalog().Key("AcroForm").Key("DR")}
		in.marks = append(in.marks[:1], marked{mark: Mark{note.ID(), WholeObject}})
		in.marksFloor, in.tagged = len(in.marks), in.tagged || !note.Key("StructParent").IsNull()
		switch kind {
		case "Widget":
			in.showField(note)
			in.content.HasFields = true
		case "FreeText":
			if !in.showAppearance(note) {
				in.paintMarkup(note, rectangleOf(note, note.Key("C")))
				in.showTyped(note, textOfNote(note), typing{look: note.Key("DA").Text(), align: note.Key("Q").Int(), wraps: true})
			}
		case "Stamp", "Watermark":
			in.showAppearance(note)
		case "Square", "Circle", "Polygon", "PolyLine", "Line", "Ink", "Highlight", "StrikeOut", "Underline", "Squiggly", "Redact":
			if in.markup = true; kind == "Highlight" {
				in.outer.blend = darkening
			}
			if first := len(in.areas); !in.showAppearance(note) {
				in.paintMarkup(note, usualLook(note, kind))
				in.noteBlots(kind, in.areas[first:])
			}
		}
	}
}

// noteBlots lists the shapes that PDFium draws only if they have an appearance.
func (in *interpreter) noteBlots(kind string, areas []area) {
	for _, a := range areas {
		if a.flat && (kind == "Line" || strings.HasPrefix(kind, "Poly")) {
			covers := func(x, y float64) bool { return a.coverAt(point{x, y}) == opaque }
			in.content.Blots = append(in.content.Blots, Blot{a.box, a.ink.grey(), covers})
		}
	}
}

// textOfNote takes the rich text where there is no plain one.
func textOfNote(note object.Value) string {
	if plain := note.Key("Contents").Text(); plain != "" {
		return plain
	}
	rich, err := note.Key("RC").Data()
	if err != nil {
		rich = note.Key("RC").Bytes()
	}
	var text strings.Builder
	tokens := xml.NewDecoder(strings.NewReader(object.Text(rich)))
	tokens.Strict, tokens.Entity = false, xml.HTMLEntity
	for token, err := tokens.RawToken(); err == nil; token, err = tokens.RawToken() {
		switch t := token.(type) {
		case xml.CharData:
			text.Write(t)
		case xml.StartElement:
			if t.Name.Local == "p" || t.Name.Local == "br" {
				text.WriteByte('\n')
			}
		}
	}
	return text.String()
}

// showAppearance is false of an annotation that leaves its look to the viewer.
func (in *interpreter) showAppearance(note object.Value) bool {
	look := note.Key("AP").Key("N")
	if !look.IsStream() {
		look = look.Key(note.Key("AS").Name())
	}
	m := matrixOf(look.Key("Matrix"))
	from, to := m.box(rectangle(look.Key("BBox"))), rectangle(note.Key("Rect"))
	if !look.IsStream() || from.Area() == 0 {
		return false
	}
	x, y := to.Width()/from.Width(), to.Height()/from.Height()
	in.runForm(look, m.then(matrix{x, 0, 0, y, to.X0 - x*from.X0, to.Top - y*from.Top}).then(in.ctm))
	return true
}

// paintMarkup runs content that stands in for an annotation's appearance.
func (in *interpreter) paintMarkup(note object.Value, content string) {
	before := in.state
	in.markup = true
	in.fill.alpha = float32(note.Key("CA").FloatOr(1))
	in.stroke.alpha, in.lineWidth = in.fill.alpha, note.Key("BS").Key("W").Or(note.Key("Border").At(2)).FloatOr(1)
	in.interpret([]byte(content))
	in.state = before
}

// usualLook spells what viewers draw for a shape without an appearance. A redaction that is
// only proposed shows as a frame, and hides nothing.
func usualLook(note object.Value, kind string) string {
	pen, inside := strings.ToUpper(inkOf(note.Key("C"))), inkOf(note.Key("IC"))
	var content strings.Builder
	switch box := rectangle(note.Key("Rect")); {
	case kind == "Square":
		return rectangleOf(note, note.Key("IC"))
	case kind == "Circle" && inside != "":
		const k = 0.5523
		fmt.Fprintf(&content, "%f 0 0 %f %f %f cm 1 0 m ", box.Width()/2, box.Height()/2, box.MidX(), box.MidY())
		content.WriteString(strings.Repeat(fmt.Sprintf("1 %f %f 1 0 1 c 0 1 -1 0 0 0 cm ", k, k), 4) + inside + "f")
	case kind == "Polygon" && inside != "":
		return inside + polyline(note.Key("Vertices").Floats()) + "f"
	case kind == "Highlight" || kind == "StrikeOut":
		for _, quad := range quadsOf(note) {
			if kind == "StrikeOut" {
				fmt.Fprintf(&content, "%s%sS ", pen, polyline([]float64{quad.X0, quad.MidY(), quad.X1, quad.MidY()}))
			} else if pen != "" {
				fmt.Fprintf(&content, "%s%f %f %f %f re f ", strings.ToLower(pen), quad.X0, quad.Top, quad.Width(), quad.Height())
			}
		}
	case pen != "":
		content.WriteString(pen + polyline(note.Key("L").Or(note.Key("Vertices")).Floats()))
		for line := range note.Key("InkList").Each() {
			content.WriteString(polyline(line.Floats()))
		}
		content.WriteString("S")
	}
	return content.String()
}

// rectangleOf spells the fill of an annotation's whole box, if it has a colour.
func rectangleOf(note, colour object.Value) string {
	box, ink := rectangle(note.Key("Rect")), inkOf(colour)
	if ink == "" {
		return ""
	}
	return fmt.Sprintf("%s%f %f %f %f re f", ink, box.X0, box.Top, box.Width(), box.Height())
}

// inkOf spells the operator that sets a fill colour, or "" for none.
func inkOf(colour object.Value) (content string) {
	op, ok := map[int]string{1: "g ", 3: "rg ", 4: "k "}[colour.Len()]
	for i := 0; ok && i < colour.Len(); i++ {
		content += fmt.Sprintf("%f ", colour.At(i).Float())
	}
	return content + op
}

func polyline(xy []float64) string {
	var content strings.Builder
	for op := "m"; len(xy) >= 2; xy, op = xy[2:], "l" {
		fmt.Fprintf(&content, "%f %f %s ", xy[0], xy[1], op)
	}
	return content.String()
}

// quadsOf gives the boxes of the lines of text that an annotation marks.
func quadsOf(note object.Value) (quads []page.Box) {
	for q := note.Key("QuadPoints").Floats(); len(q) >= 8; q = q[8:] {
		quads = append(quads, bounds(point{q[0], q[1]}, point{q[2], q[3]}, point{q[4], q[5]}, point{q[6], q[7]}))
	}
	if quads == nil {
		return []page.Box{rectangle(note.Key("Rect"))}
	}
	return quads
}
