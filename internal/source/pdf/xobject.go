package pdf

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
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
		in.showImage(imageOf(v), solid)
	case v.IsLost():
		in.fail(object.Damage("a picture or a part of a page is missing"))
	case kind != "PS":
		in.doubtPage()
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
		in.fail(limit.Exceeded("the page's forms, repeats included, come to too many MB", limits.StreamMB, "--max-stream-mb"))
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
		in.addRule(stroke{box: whole, ink: patterned, pictured: true})
		return
	}
	img.Box, img.Matrix = box.Round(), in.ctm
	in.content.Images = append(in.content.Images, img)
	in.addArea(area{box: box, covers: solid && in.opaque() && in.ctm.upright()})
	in.addDrawing(box)
}
