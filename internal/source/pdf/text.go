package pdf

import (
	"math"

	"github.com/crossfoot/crossfoot/internal/source/pdf/font"
	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/page"
)

// A word's box reaches this share of the type size above and below the baseline.
const ascent, descent = 0.8, 0.2

// longestCode is the most bytes that one glyph takes in a string.
const longestCode = 4

// levelDegrees is how far text may slope and still count as level.
const levelDegrees = 3

// glyph is a glyph on the page, in the frame of its own direction of writing: it
// runs from start to end, and base grows from one line to the next.
type glyph struct {
	*font.Glyph
	start, end, base float64
	style            int32
	// run counts the operators that show text.
	run int32
	// clipped says that a clip has cut this glyph or its neighbour, and doubled that it was struck twice.
	clipped, doubled bool
	// disputed is true in the appearance of a field whose value is another, and where figures are printed over each other.
	disputed bool
}

// style is what the glyphs shown in one go have in common.
type style struct {
	font *font.Font
	size float64
	// em is the type size along the line, which condensed type shortens.
	em float64
	// along is the direction of writing on the page, and turn its angle.
	along   point
	turn    int
	clip    page.Box
	outline *region
	ink     colour
	mark    Mark
	order   int32
	// stroked glyphs are outlined as well as filled, which makes them bold.
	stroked, invisible bool
	// masked glyphs are shown through a soft mask, and so perhaps not at all.
	masked bool
	// solid glyphs are filled with opaque ink, and not outlined.
	solid bool
	// window glyphs have no ink: they clip the paint that follows.
	window bool
}

// box gives the upright box around a stretch of a line.
func (s *style) box(start, end, top, bottom float64) page.Box {
	if s.turn == 0 {
		return page.Box{X0: start, Top: top, X1: end, Bottom: bottom}
	}
	m := matrix{s.along.x, s.along.y, -s.along.y, s.along.x}
	return m.box(page.Box{X0: start, Top: top, X1: end, Bottom: bottom})
}

func (in *interpreter) onText(op []byte, a []lex.Token) bool {
	last := operand(a, 0).Num
	switch string(op) {
	case "Tj", "TJ":
		in.show(a)
	case "Td":
		in.newLine(operand(a, 1).Num, last)
	case "TD":
		in.leading = -last
		in.newLine(operand(a, 1).Num, last)
	case "Tm":
		in.line = operandMatrix(a)
		in.text = in.line
	case "T*":
		in.newLine(0, -in.leading)
	case `"`:
		in.wordSpace, in.charSpace = operand(a, 2).Num, operand(a, 1).Num
		fallthrough
	case "'":
		in.newLine(0, -in.leading)
		in.show(a[max(len(a)-1, 0):])
	case "BT":
		in.text, in.line = identity, identity
	case "ET":
	case "Tf":
		in.setFont(operand(a, 1).Bytes)
		in.fontSize = last
	case "Tc":
		in.charSpace = last
	case "Tw":
		in.wordSpace = last
	case "Tz":
		in.stretch = last / 100
	case "TL":
		in.leading = last
	case "Ts":
		in.rise = last
	case "Tr":
		in.renderMode = int(last)
	default:
		return false
	}
	return true
}

func (in *interpreter) newLine(x, y float64) {
	in.line.shift(x, y)
	in.text = in.line
}

func (in *interpreter) setFont(name []byte) {
	r := in.resources
	if in.font = r.fonts[string(name)]; in.font != nil {
		return
	}
	dict := r.find("Font", name)
	if r.fonts == nil {
		r.fonts = map[string]*font.Font{}
	}
	in.useFont(dict)
	r.fonts[string(name)] = in.font
}

func (in *interpreter) useFont(dict object.Value) {
	switch in.font = in.doc.font(dict); {
	case in.font.Refusal != nil:
		in.fail(in.font.Refusal)
	case dict.IsLost() || in.font.Damaged:
		in.fail(object.Damage("a font is missing"))
	case in.font.MapLost:
		in.doubtPage()
	}
}

// hasRoom fails the page unless it can take so many more glyphs.
func (in *interpreter) hasRoom(glyphs int) bool {
	if max(len(in.glyphs)+glyphs, len(in.styles)) > glyphsPerWord*in.doc.file.Limits.Words {
		in.fail(in.tooManyWords())
	}
	return in.err == nil
}

// show places the strings among the operands, and moves by the numbers between them.
func (in *interpreter) show(a []lex.Token) {
	if in.font == nil {
		in.setFont(nil)
	}
	m := in.text.then(in.ctm)
	// step is where one unit of advance leads on the page.
	step, stretch := point{m[0], m[1]}, in.stretch
	if in.font.Vertical {
		step, stretch = point{-m[2], -m[3]}, 1
	}
	s := in.styleOf(&m, step, stretch)
	origin := m.point(0, in.rise)
	start, base := origin.x*s.along.x+origin.y*s.along.y, origin.y*s.along.x-origin.x*s.along.y
	forward, drift := (step.x*s.along.x+step.y*s.along.y)*stretch, (step.y*s.along.x-step.x*s.along.y)*stretch
	if in.font.Vertical {
		base += (ascent - descent) / 2 * s.size
	}
	if n := len(in.styles); n == 0 || in.styles[n-1] != s {
		in.styles = append(in.styles, s)
	}
	in.runs++
	in.own.masked = in.own.masked || s.window
	first, at, inArray := len(in.glyphs), 0.0, false
	for i := range a {
		switch t := &a[i]; {
		case t.Kind == lex.ArrayOpen:
			inArray = true
		case t.Kind == lex.Number && inArray && in.font.Vertical:
			at += t.Num / 1000 * in.fontSize
		case t.Kind == lex.Number && inArray:
			at -= t.Num / 1000 * in.fontSize
		case t.Kind == lex.String && in.hasRoom(len(t.Bytes)/longestCode):
			in.shown = in.font.Decode(in.shown[:0], t.Bytes)
			for _, g := range in.shown {
				width := g.Width * in.fontSize
				if in.font.Vertical {
					width = in.fontSize
				}
				from, to := start+at*forward, start+(at+width)*forward
				in.glyphs = append(in.glyphs, glyph{
					Glyph: g, start: min(from, to), end: max(from, to), base: base + at*drift,
					style: int32(len(in.styles) - 1), run: in.runs,
				})
				if at += width + in.charSpace; g.Stretches {
					at += in.wordSpace
				}
			}
		}
	}
	if in.font.Vertical {
		in.text.shift(0, -at)
	} else {
		in.text.shift(at*stretch, 0)
	}
	// A size that is not a number fails both comparisons.
	if in.switchedOff() || !(s.size > 0.01 && s.size < 1e6) {
		in.glyphs = in.glyphs[:first]
	}
	in.addBlocks(in.glyphs[first:], &s)
	in.hasRoom(0)
}

func (in *interpreter) styleOf(m *matrix, step point, stretch float64) style {
	length, size := math.Sqrt(step.x*step.x+step.y*step.y), math.Abs(in.fontSize)*in.font.Em
	s := style{
		font: in.font, size: size * math.Abs(m[0]*m[3]-m[1]*m[2]) / length, em: size * length * math.Abs(stretch),
		along: point{1, 0}, clip: in.clip, outline: in.outline, mark: in.marks[len(in.marks)-1].mark, order: in.order,
	}
	if in.fontSize*stretch < 0 {
		step = point{-step.x, -step.y}
	}
	if step.y != 0 || step.x < 0 {
		s.along, s.turn = direction(step)
	}
	ink := in.fill
	switch in.renderMode % 4 {
	case 1:
		ink = in.stroke
	case 2:
		s.stroked = true
		ink.rough = ink.rough || !in.fill.same(in.stroke.colour)
	case 3:
		s.invisible, s.window = in.renderMode == 3, in.renderMode == 7
	}
	mix := in.mixingOf(ink)
	if s.stroked {
		mix.alpha = max(mix.alpha, in.mixingOf(in.stroke).alpha)
	}
	s.ink, s.invisible, s.masked = ink.colour, s.invisible || mix.alpha < faintest, mix.masked
	s.invisible = s.invisible || mix.blend == darkening && ink.colour == white
	s.ink.rough = s.ink.rough || mix.blend != normal
	s.solid = in.renderMode%4 == 0 && in.coverOf(ink) == opaque
	return s
}

// direction rounds to whole degrees, and to a quarter turn where that is near.
func direction(step point) (along point, turn int) {
	degrees := math.Atan2(-step.y, step.x) * 180 / math.Pi
	if quarter := math.Round(degrees / 90); math.Abs(degrees-90*quarter) <= levelDegrees {
		n := (int(quarter) + 4) % 4
		return [4]point{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}[n], 90 * n
	}
	turn = (int(math.Round(degrees))%360 + 360) % 360
	sin, cos := math.Sincos(float64(turn) * math.Pi / 180)
	return point{cos, -sin}, turn
}
