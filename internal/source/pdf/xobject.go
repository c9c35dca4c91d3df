package pdf

import (
	"image"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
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
		in.runForm(v, matrixOf(v.Key("Matrix")).then(in.ctm))
	case kind == "Image":
		in.showImage(imageOf(v), v.Key("ImageMask").Bool())
	case v.IsLost():
		in.fail(object.Damage("a picture or a part of a page is missing"))
	case kind != "PS":
		in.doubtPage()
	}
}

// runForm takes the matrix from the form's space to the page.
func (in *interpreter) runForm(v object.Value, ctm matrix) {
	f := in.loadForm(v)
	if f == nil {
		return
	}
	before, outer, text, line := in.state, in.scope, in.text, in.line
	in.ctm = ctm
	if box := v.Key("BBox"); box.Len() == 4 {
		in.clip = in.clip.Intersect(in.ctm.box(rectangle(box)))
	}
	if v.Key("Group").IsDict() {
		in.group()
	}
	in.scope = scope{resources: f.resources, base: ctm, stream: outer.stream, savedFloor: len(in.saved), marksFloor: len(in.marks)}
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

func (in *interpreter) showImage(img Image, stencil bool) {
	whole := in.ctm.box(unitSquare)
	box := whole.Intersect(in.clip)
	if !meets(box) || in.switchedOff() || in.mixingOf(paint{alpha: in.fill.alpha}).alpha <= faintest {
		return
	}
	if isThin(whole) {
		// Some producers stretch a pixel or a dot pattern into each rule.
		in.addRule(stroke{box: whole, ink: patterned, pictured: true})
		return
	}
	a := area{box: box, region: in.outline}
	if m := &in.ctm; !m.upright() {
		a.region = (&path{points: []point{m.point(0, 0), m.point(1, 0), m.point(1, 1), m.point(0, 1)}, curved: make([]bool, 4), starts: []int{0}}).region(false, in.outline)
	}
	a.cover = in.coverOf(paint{colour: white, alpha: in.fill.alpha})
	img.Box, img.Matrix = box.Round(), in.ctm
	img.Altered = a.cover != opaque || in.outline != nil || stencil && in.fill.grey() > 0.5
	if a.cover == opaque && (stencil || img.IsMasked() || img.stream.Key("SMaskInData").Int() != 0) {
		a.alphaAt = in.alphaAt(img)
	}
	in.addArea(a)
	in.addDrawing(box)
	in.content.Images = append(in.content.Images, img)
}

// alphaAt looks into an image's mask, which is decoded only if text lies under it.
func (in *interpreter) alphaAt(img Image) func(point) cover {
	doc, inverse := in.doc, in.ctm.inverse()
	mask := sync.OnceValue(func() *image.Gray { return doc.mask(img) })
	return func(p point) cover {
		alpha, at := mask(), inverse.point(p.x, p.y)
		switch {
		case alpha == nil:
			return unknown
		case alpha.GrayAt(int(at.x*float64(alpha.Rect.Dx())), int((1-at.y)*float64(alpha.Rect.Dy()))).Y < 250:
			return sheer
		}
		return opaque
	}
}

// mask keeps the last that it decoded, since a watermark is on every page. It is nil for one that needs a renderer.
func (d *Document) mask(img Image) *image.Gray {
	if last := d.lastMask.Load(); last != nil && last.of.Is(img.stream) {
		return last.alpha
	}
	alpha, _ := d.alphaOf(img)
	d.lastMask.Store(&decodedMask{img.stream, alpha})
	return alpha
}

type decodedMask struct {
	of    object.Value
	alpha *image.Gray
}

// alterImages notes paint that lies over the latest images, and is more than a frame around them.
func (in *interpreter) alterImages(box page.Box) {
	const latest, frame = 32, 2
	images := in.content.Images
	for i := max(len(images)-latest, 0); i < len(images); i++ {
		images[i].Altered = images[i].Altered || images[i].Box.Grow(-frame, -frame).Intersect(box).Area() > 0
	}
}
