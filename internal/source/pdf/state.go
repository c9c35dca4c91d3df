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
		in.addArea(area{box: in.clip})
	case "BMC", "BDC":
		in.beginMark(a)
	case "EMC":
		in.endMarks(max(len(in.marks)-1, in.marksFloor))
	case "J", "j", "M", "d", "ri", "i", "MP", "DP", "BI", "d0", "d1":
	default:
		return false
	}
	return true
}

func (in *interpreter) setParameters(dict object.Value) {
	in.lineWidth = dict.Key("LW").FloatOr(in.lineWidth)
	in.fill.alpha = float32(dict.Key("ca").FloatOr(float64(in.fill.alpha)))
	in.stroke.alpha = float32(dict.Key("CA").FloatOr(float64(in.stroke.alpha)))
	for mode := range dict.Key("BM").Each() {
		in.blended = mode.Name() != "Normal" && mode.Name() != "Compatible"
		break
	}
	if mask := dict.Key("SMask"); !mask.IsNull() {
		in.masked = mask.IsDict()
	}
	if f := dict.Key("Font"); f.Len() == 2 {
		in.useFont(f.At(0))
		in.fontSize = f.At(1).Float()
	}
}

// opaque reports whether a fill now hides all that lies under its box.
func (s *state) opaque() bool {
	return s.fill.alpha >= 1 && !s.blended && !s.masked && !s.veiled && !s.shaped
}
