package font

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

// simple is a font whose codes are single bytes: Type 1, TrueType or Type 3.
type simple struct {
	program     *program.Program
	differences map[byte]string
	// base is the encoding that the dictionary names, and usual the one to fall back on.
	base, usual        func(code byte) string
	symbolic, dingbats bool
	type3, embedded    bool
	widths             object.Value
	first              int
	missing            float64
	scale              float64
	standard           func() *metrics
}

func (f *Font) readSimple(dict object.Value, name string) {
	descriptor, encoding := dict.Key("FontDescriptor"), dict.Key("Encoding")
	s := &simple{
		program:     f.program,
		differences: readDifferences(encoding.Key("Differences")),
		base:        namedEncoding(cmp.Or(encoding.Name(), encoding.Key("BaseEncoding").Name())),
		usual:       standardEncoding,
		symbolic:    descriptor.Key("Flags").Int()&flagSymbolic != 0,
		dingbats:    isDingbats(name),
		type3:       dict.Key("Subtype").Name() == "Type3",
		embedded:    !descriptor.Key("FontFile").Or(descriptor.Key("FontFile2")).Or(descriptor.Key("FontFile3")).IsNull(),
		widths:      dict.Key("Widths"),
		first:       dict.Key("FirstChar").Int(),
		missing:     descriptor.Key("MissingWidth").Float(),
		scale:       0.001,
		standard:    standardMetrics(name, f.Bold, f.Italic),
	}
	if dict.Key("Subtype").Name() == "TrueType" {
		s.usual = winAnsi
	}
	if f.private = privateEncoding(name); f.private != nil {
		s.base, s.usual = nil, f.private
	}
	if s.type3 {
		s.scale = dict.Key("FontMatrix").At(0).FloatOr(0.001)
		f.Em = type3Em(s.widths.Floats(), s.scale)
		f.program = program.FromProcedures(func(glyph int) []byte {
			// A procedure that cannot be read has no sketch.
			data, _ := dict.Key("CharProcs").Key(s.differences[byte(glyph-1)]).Data()
			return data
		}, math.Copysign(1, dict.Key("FontMatrix").At(3).Float()))
	}
	if f.Mono && s.widths.Len() == 0 {
		s.missing, s.standard = 600, nil
	}
	f.describe = s.describe
}

// type3Em guesses the type size from the widths, since a Type 3 font may use any unit.
func type3Em(widths []float64, scale float64) float64 {
	sum, count := 0.0, 0.0
	for _, w := range widths {
		if w != 0 {
			sum, count = sum+math.Abs(w*scale), count+1
		}
	}
	if mean := sum / max(count, 1); mean > 1.5 || mean > 0 && mean < 0.15 {
		return mean / 0.53
	}
	return 1
}

func readDifferences(array object.Value) map[byte]string {
	names, code := map[byte]string{}, 0
	for element := range array.Each() {
		if n, ok := element.Number(); ok {
			code = int(n)
			continue
		}
		if code >= 0 && code < 256 {
			names[byte(code)] = element.Name()
		}
		code++
	}
	return names
}

func (s *simple) describe(wide uint32) description {
	var d description
	code := byte(wide)
	name, stated := s.differences[code]
	if !stated && s.base == nil {
		name = s.program.Encoding[code]
	}
	switch {
	case s.dingbats && dingbat(name) != "":
		d.text, d.stated = dingbat(name), stated
	case name != "":
		d.text = textOfName(name)
		d.stated = stated && d.text != "" && !s.type3
		if d.text == "" || s.type3 && spellsCode(name, code) {
			d.text = s.textOfNumberedName(name, code)
		}
	case s.base != nil:
		d.text = s.base(code)
	default:
		d.text, d.guessed = s.usual(code), s.embedded
	}
	d.glyph = s.glyph(code, name, d.text)
	d.width = s.widths.At(int(code) - s.first).FloatOr(s.missing)
	if s.widths.Len() == 0 && s.standard != nil {
		d.width = cmp.Or(s.standard().widths[d.text], 500)
	}
	d.width *= s.scale
	return d
}

// textOfNumberedName reads a name such as "a65", "c65" or "G41" that only repeats its code.
func (s *simple) textOfNumberedName(name string, code byte) string {
	switch {
	case !spellsCode(name, code):
		return ""
	case s.type3 && name[0] == 'a':
		return texEncoding(code)
	case s.type3 && name[0] == 'g':
		// Browsers number the glyphs of a Type 3 font so, whatever they show.
		return ""
	}
	return s.usual(code)
}

func spellsCode(name string, code byte) bool {
	if n, err := strconv.Atoi(strings.TrimLeft(name, "acCGhr#")); err == nil && n == int(code) {
		return true
	}
	n, err := strconv.ParseUint(name[max(len(name)-2, 0):], 16, 8)
	return err == nil && len(name) == 3 && byte(n) == code
}

// glyph finds the outline that a viewer would draw.
func (s *simple) glyph(code byte, name, text string) int {
	if s.type3 {
		return int(code) + 1
	}
	r, _ := utf8.DecodeRuneInString(text)
	if name == "" {
		name = nameOfText(text)
	}
	byCode := s.program.ByCode(code)
	if byCode != 0 && s.symbolic {
		return byCode
	}
	if glyph := cmp.Or(s.program.ByRune(r), s.program.ByName(name)); glyph != 0 || r != rune(code) || r > '~' {
		return glyph
	}
	return byCode
}
