package pdf

import (
	"bytes"
	"slices"

	"github.com/crossfoot/crossfoot/internal/limit"
	"github.com/crossfoot/crossfoot/internal/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// formCost is what running a form costs beyond its length, counted as bytes.
const formCost = 1024

// form is a form XObject, decoded once for a page.
type form struct {
	data      []byte
	resources *resources
}

func (in *interpreter) showObject(v object.Value) {
	switch kind := v.Key("Subtype").Name(); {
	case in.switchedOff() || in.doc.layerOff(v.Key("OC")):
	case kind == "Form":
		in.showForm(v)
	case kind == "Image":
		solid := !v.Key("ImageMask").Bool() && v.Key("SMask").IsNull() && v.Key("Mask").IsNull() && v.Key("SMaskInData").Int() == 0
		in.showImage(Image{Width: v.Key("Width").Int(), Height: v.Key("Height").Int(), stream: v}, solid)
	case kind != "PS":
		in.fail(object.Damage("a picture or a part of a page is missing"))
	}
}

func (in *interpreter) showForm(v object.Value) {
	f := in.loadForm(v)
	if f == nil {
		return
	}
	before, outer, text, line := in.state, in.scope, in.text, in.line
	in.ctm = matrixOf(v.Key("Matrix")).then(in.ctm)
	if box := v.Key("BBox"); box.Len() == 4 {
		in.clip = in.clip.Intersect(in.ctm.box(rectangle(box)))
	}
	if v.Key("Group").IsDict() {
		in.veiled = !in.opaque()
	}
	in.scope = scope{resources: f.resources, stream: outer.stream, savedFloor: len(in.saved), marksFloor: len(in.marks)}
	if !v.Key("StructParents").IsNull() {
		in.stream = v.ID()
	}
	in.forms = append(in.forms, v.ID())
	in.interpret(f.data)
	in.endMarks(in.marksFloor)
	in.forms, in.saved = in.forms[:len(in.forms)-1], in.saved[:in.savedFloor]
	in.state, in.scope, in.text, in.line = before, outer, text, line
}

// loadForm gives nil for a form that is not to be run.
func (in *interpreter) loadForm(v object.Value) *form {
	limits := in.doc.file.Limits
	if slices.Contains(in.forms, v.ID()) {
		// A form that draws itself: viewers too draw it once.
		return nil
	}
	if len(in.forms) >= limits.Nesting {
		in.fail(limit.Exceeded("the page's forms are nested too deep", limits.Nesting, "--max-nesting"))
		return nil
	}
	f := in.decoded[v.ID()]
	if f == nil {
		data, err := v.Data()
		if err != nil {
			in.fail(err)
			return nil
		}
		f = &form{data, &resources{dict: v.Key("Resources"), outer: in.resources}}
		in.decoded[v.ID()] = f
	}
	if in.work += len(f.data) + formCost; in.work > limits.StreamMB<<20 {
		in.fail(in.doc.file.TooLarge())
		return nil
	}
	return f
}

func (in *interpreter) showImage(img Image, solid bool) {
	whole := in.ctm.box(unitSquare)
	box := whole.Intersect(in.clip)
	if !meets(box) || in.switchedOff() {
		return
	}
	if isThin(whole) {
		// Some producers stretch a pixel or a dot pattern into each rule.
		in.addRule(whole, patterned)
		return
	}
	img.Box, img.Matrix = box.Round(), in.ctm
	in.content.Images = append(in.content.Images, img)
	in.addArea(area{box: box, covers: solid && in.opaque() && in.ctm.upright()})
	in.addDrawing(box)
}

// showInlineImage takes the image's entries as operands, and moves s past its data.
func (in *interpreter) showInlineImage(s *lex.Scanner, entries []lex.Token) {
	var img Image
	bits, components, filtered := 1, 1, false
	for i := 0; i+1 < len(entries); i++ {
		switch value := entries[i+1]; string(entries[i].Bytes) {
		case "W", "Width":
			img.Width = int(value.Num)
		case "H", "Height":
			img.Height = int(value.Num)
		case "BPC", "BitsPerComponent":
			bits = int(value.Num)
		case "F", "Filter":
			filtered = true
		case "CS", "ColorSpace":
			if bytes.HasSuffix(value.Bytes, []byte("RGB")) {
				components = 3
			}
		}
	}
	// The length of unfiltered data is known at least, so "EI" within it is harmless.
	from := s.Pos
	if least := float64((img.Width*bits*components+7)/8) * float64(img.Height); !filtered && least > 0 && least < float64(len(s.Data)-from) {
		from += int(least)
	}
	if s.Pos = endOfInlineImage(s.Data, from); s.Pos < 0 {
		s.Pos, s.Cut = len(s.Data), true
	}
	in.showImage(img, false)
}

// endOfInlineImage finds the "EI" that plain text follows.
func endOfInlineImage(data []byte, from int) int {
	for {
		at := bytes.Index(data[from:], []byte("EI"))
		if at < 0 {
			return -1
		}
		from += at + 2
		after := data[from:min(from+12, len(data))]
		after, _, _ = bytes.Cut(after, []byte("("))
		binary := slices.ContainsFunc(after, func(c byte) bool { return c > '~' || c == 0 || c < ' ' && !lex.IsSpace(c) })
		if from == len(data) || lex.IsSpace(data[from]) && !binary && startsContent(data[from:]) {
			return from
		}
	}
}

// startsContent tells content from the rest of an image in ASCII, by the length of its first keyword.
func startsContent(data []byte) bool {
	s := lex.Scanner{Data: data[:min(len(data), 64)]}
	t := s.Next()
	return t.Kind != lex.Keyword || len(t.Bytes) <= 3
}

// Bits of an annotation's F that keep it off the screen.
const annotationHidden, annotationNoView = 1 << 1, 1 << 5

// showAnnotations draws what people have typed on the page: form fields, text boxes and stamps.
func (in *interpreter) showAnnotations(list object.Value, view matrix, sheet page.Box) {
	for note := range list.Each() {
		kind := note.Key("Subtype").Name()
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
			continue
		}
		x, y := to.Width()/from.Width(), to.Height()/from.Height()
		in.state = initialState(matrix{x, 0, 0, y, to.X0 - x*from.X0, to.Top - y*from.Top}.then(view), sheet)
		in.resources = &resources{dict: in.doc.Catalog().Key("AcroForm").Key("DR")}
		in.showForm(look)
	}
}
