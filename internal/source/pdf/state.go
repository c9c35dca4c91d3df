package pdf

import (
	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
)

// resources are the named objects of a page or a form, with what was made of them.
type resources struct {
	dict   object.Value
	outer  *resources
	fonts  map[string]*font.Font
	spaces map[string]*colourSpace
}

// find also looks where a form is used, as old files expect.
func (r *resources) find(kind string, name []byte) object.Value {
	for ; r != nil; r = r.outer {
		all := r.dict.Key(kind)
		for _, step := range [2]object.Value{r.dict, all} {
			if step.IsLost() {
				return step
			}
		}
		if v := all.Key(string(name)); !v.IsNull() || v.IsLost() {
			return v
		}
	}
	return object.Value{}
}

// setting finds a resource that the page can be read without, though perhaps not as it is shown.
func (in *interpreter) setting(kind string, name []byte) object.Value {
	v := in.resources.find(kind, name)
	if v.IsBroken() {
		in.doubtPage()
	}
	return v
}

func (in *interpreter) onState(op []byte, a []lex.Token) bool {
	switch string(op) {
	case "q":
		if in.saved = append(in.saved, in.state); len(in.saved) > mostSaved {
			in.fail(object.Damage("a page's content saves its state without end"))
		}
	case "Q":
		if last := len(in.saved) - 1; last >= in.savedFloor {
			in.state, in.saved = in.saved[last], in.saved[:last]
		}
	case "cm":
		if len(a) >= 6 {
			in.ctm = operandMatrix(a).then(in.ctm)
		}
	case "w":
		in.lineWidth = operand(a, 0).Num
	case "gs":
		in.setParameters(in.setting("ExtGState", operand(a, 0).Bytes))
	case "Do":
		in.showObject(in.resources.find("XObject", operand(a, 0).Bytes))
	case "sh":
		in.shade(in.resources.find("Shading", operand(a, 0).Bytes))
	case "BMC", "BDC":
		in.beginMark(a)
	case "EMC":
		in.endMarks(max(len(in.marks)-1, in.marksFloor))
	case "J":
		in.capped = operand(a, 0).Num != 0
	case "d":
		in.dashed = operand(a, 2).Kind == lex.Number
	case "j", "M", "ri", "i", "MP", "DP", "BI", "d0", "d1":
	default:
		return false
	}
	return true
}

func (in *interpreter) setParameters(dict object.Value) {
	in.lineWidth = dict.Key("LW").FloatOr(in.lineWidth)
	in.capped = in.capped || dict.Key("LC").Int() != 0
	in.dashed = in.dashed || dict.Key("D").At(0).Len() > 0
	in.fill.alpha = float32(dict.Key("ca").FloatOr(float64(in.fill.alpha)))
	in.stroke.alpha = float32(dict.Key("CA").FloatOr(float64(in.stroke.alpha)))
	for mode := range dict.Key("BM").Each() {
		switch mode.Name() {
		case "Normal", "Compatible":
			in.own.blend = normal
		case "Multiply", "Darken":
			in.own.blend = darkening
		default:
			in.own.blend = otherBlend
		}
		break
	}
	if mask := dict.Key("SMask"); !mask.IsNull() {
		in.own.masked = false
		in.noteMaskPictures(mask.Key("G"))
		in.own.masked = mask.IsDict()
	}
	if f := dict.Key("Font"); f.Len() == 2 {
		in.useFont(f.At(0))
		in.fontSize = f.At(1).Float()
	}
}

// mixing is how paint mixes with what lies under it.
type mixing struct {
	// alpha is kept here for groups only, since fills and strokes each have their own.
	alpha  float32
	blend  blend
	masked bool
}

type blend uint8

const (
	normal blend = iota
	darkening
	otherBlend
)

// Paint cannot be seen below the alpha faintest. It may hide print from dense on, and does from densest on.
const faintest, dense, densest = 0.02, 0.9, 0.98

// mixingOf takes the groups around a paint into account.
func (s *state) mixingOf(p paint) mixing {
	if p.space != nil && p.space.none {
		p.alpha = 0
	}
	return mixing{p.alpha * s.outer.alpha, max(s.own.blend, s.outer.blend), s.own.masked || s.outer.masked}
}

// group begins a transparency group, which is mixed in as a whole.
func (s *state) group() {
	s.outer, s.own = s.mixingOf(paint{alpha: s.fill.alpha}), mixing{}
	s.fill.alpha, s.stroke.alpha = 1, 1
}

// coverOf says whether a paint hides what lies under it.
func (s *state) coverOf(p paint) cover {
	switch m := s.mixingOf(p); {
	case m.alpha < dense, m.blend == darkening && !p.same(colour{}):
		return sheer
	case m.alpha < densest, m.masked, m.blend == otherBlend, p.colour == patterned && !isSolid(p.pattern), s.outline.isVague():
		return unknown
	}
	return opaque
}
