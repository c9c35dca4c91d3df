package pdf

import (
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// formCost is what running a form costs beyond its length, counted as bytes.
const formCost = 1024

// largestSwatch is the most pixels of an image that is tried for being one plain colour.
const largestSwatch = 40_000

// form is a form XObject, decoded once for a page.
type form struct {
	data      []byte
	resources *resources
}

func (in *interpreter) showObject(v object.Value) {
	switch kind := v.Key("Subtype").Name(); {
	case in.switchedOff() && !in.masking || in.doc.layerOff(v.Key("OC")):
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

// noteMaskPictures lists the images of a soft mask, since plain paint seen through one shows its picture.
func (in *interpreter) noteMaskPictures(group object.Value) {
	if in.masking || in.switchedOff() || group.Key("Resources").Key("XObject").Entries() == 0 {
		return
	}
	in.masking, in.marks = true, append(in.marks, marked{off: true})
	in.runForm(group, matrixOf(group.Key("Matrix")).then(in.ctm))
	in.masking, in.marks = false, in.marks[:len(in.marks)-1]
}

func (in *interpreter) showImage(img Image, stencil bool) {
	whole := in.ctm.box(unitSquare)
	box := whole.Intersect(in.clip)
	if !meets(box) || in.switchedOff() && !in.masking || in.mixingOf(paint{alpha: in.fill.alpha}).alpha <= faintest {
		return
	}
	a := area{box: box, region: in.outline, cover: in.coverOf(paint{colour: white, alpha: in.fill.alpha})}
	masked := stencil || img.IsMasked() || img.stream.Key("SMaskInData").Int() != 0
	img.Box, img.Matrix = box.Round(), in.ctm
	img.Altered = a.cover != opaque || in.outline != nil || stencil && in.fill.grey() > 0.5 || in.masking
	switch m := &in.ctm; {
	case in.masking:
		in.content.Images = append(in.content.Images, img)
		return
	case isThin(whole):
		// Some producers stretch a pixel or a dot pattern into each rule, and some cut a picture into strips.
		if masked {
			a.cover = min(a.cover, unknown)
		}
		in.addRule(stroke{box: whole, ink: patterned, cover: a.cover, images: []Image{img}})
		return
	case !m.upright():
		a.region = (&path{points: []point{m.point(0, 0), m.point(1, 0), m.point(1, 1), m.point(0, 1)}, curved: make([]bool, 4), starts: []int{0}}).region(false, in.outline)
	}
	if a.cover == opaque && masked {
		a.alphaAt = in.alphaAt(img)
	} else if a.cover == opaque && img.Width*img.Height <= largestSwatch {
		a.evenGrey = sync.OnceValues(func() (float64, bool) { return in.doc.evenGrey(img) })
	}
	in.addArea(a)
	in.addDrawing(box)
	in.content.Images = append(in.content.Images, img)
}

// alterImages notes paint that lies over the latest images, and is more than a frame around them.
func (in *interpreter) alterImages(box page.Box) {
	const latest, frame = 32, 2
	images := in.content.Images
	for i := max(len(images)-latest, 0); i < len(images); i++ {
		images[i].Altered = images[i].Altered || images[i].Box.Grow(-frame, -frame).Intersect(box).Area() > 0
	}
}
