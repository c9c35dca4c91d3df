package pdf

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// marked is an open piece of marked content.
type marked struct {
	mark Mark
	// off says that it lies in a layer that is switched off.
	off bool
	// actual is its ActualText, for the glyphs from first on.
	actual string
	first  int
}

func (in *interpreter) switchedOff() bool { return in.marks[len(in.marks)-1].off }

func (in *interpreter) beginMark(a []lex.Token) {
	outer := in.marks[len(in.marks)-1]
	m := marked{mark: outer.mark, off: outer.off, first: len(in.glyphs)}
	if len(a) == 2 && a[1].Kind == lex.Name {
		properties := in.setting("Properties", a[1].Bytes)
		m.off = m.off || a[0].Is(lex.Name, "OC") && in.doc.layerOff(properties)
		m.actual = properties.Key("ActualText").Text()
		if id, ok := properties.Key("MCID").Number(); ok {
			m.mark = Mark{in.stream, int(id)}
		}
	}
	for i := 2; i+1 < len(a); i++ {
		switch value := a[i+1]; {
		case value.Kind == lex.Number && a[i].Is(lex.Name, "MCID"):
			m.mark = Mark{in.stream, int(value.Num)}
		case value.Kind == lex.String && a[i].Is(lex.Name, "ActualText"):
			m.actual = object.Text(value.Bytes)
		}
	}
	in.tagged = in.tagged || m.mark != Mark{}
	if in.marks = append(in.marks, m); len(in.marks) > mostSaved {
		in.fail(object.Damage("a page's marked content is nested without end"))
	}
}

// endMarks closes marked content until so many pieces are left open.
func (in *interpreter) endMarks(left int) {
	for _, m := range slices.Backward(in.marks[left:]) {
		if m.actual != "" {
			in.respell(m.first, m.actual)
		}
	}
	in.marks = in.marks[:left]
}

// respell puts the text that a producer states in place of a stretch of one line.
// What is plainly printed stays, unless it is a single glyph that is not a digit.
func (in *interpreter) respell(first int, actual string) {
	const longest = 256
	glyphs := in.glyphs[first:]
	if len(glyphs) == 0 || len(glyphs) > longest {
		return
	}
	whole, size, unmapped := glyphs[0], in.styles[glyphs[0].style].size, false
	for _, g := range glyphs {
		if max(g.base-whole.base, whole.base-g.base) > size/2 {
			return
		}
		whole.start, whole.end, unmapped = min(whole.start, g.start), max(whole.end, g.end), unmapped || g.Unmapped
	}
	spelt := font.Spell(actual[:min(len(actual), 4*longest)])
	if len(spelt) == 0 || !unmapped && (len(glyphs) > 1 || len(spelt) > 4 || strings.ContainsAny(whole.Text+actual, "0123456789") || whole.Space != spelt[0].Space) {
		return
	}
	in.glyphs = in.glyphs[:first]
	start, width := whole.start, (whole.end-whole.start)/float64(len(spelt))
	for i, g := range spelt {
		whole.Glyph, whole.start, whole.end = g, start+float64(i)*width, start+float64(i+1)*width
		in.glyphs = append(in.glyphs, whole)
	}
}

// noteFigure records that the open marked content paints a picture or a curve.
func (in *interpreter) noteFigure(box page.Box) {
	mark, c := in.marks[len(in.marks)-1].mark, in.content
	if mark == (Mark{}) {
		return
	}
	if c.Figures == nil {
		c.Figures = map[Mark]page.Box{}
	}
	c.Figures[mark] = c.Figures[mark].Union(box)
}
