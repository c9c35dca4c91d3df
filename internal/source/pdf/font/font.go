// Package font turns the bytes of a shown string into glyphs with text and width.
//
// A glyph's text comes from ToUnicode, else from the encoding's glyph name, else
// from the font program. Any of them can lie, so the text is held against the
// outline where there is one (trust.go). A glyph that nothing maps, or whose text
// is not believed, is Unmapped and has to be read from the picture.
package font

import (
	"strings"
	"sync"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

// Glyph is what one character code shows. A font has one Glyph for each code.
type Glyph struct {
	// Text is U+FFFD for an unmapped glyph of which nothing is claimed.
	Text string
	// Width is the advance in units of the type size.
	Width float64
	// Space is true of a glyph that leaves a blank.
	Space bool
	// Stretches is true of the one-byte code 32, which takes the word spacing.
	Stretches bool
	Unmapped  bool
	// LikeDigit is true of a letter that may be a digit with a wrong map. Only its word can tell.
	LikeDigit bool
	// ShapedAsDigit asks the same of its shape alone, which tells only among digits. It is nil where there is none to go by.
	ShapedAsDigit func() bool
	// Accent is the combining form of an accent that is set over another glyph.
	Accent rune
}

// Font is safe for concurrent use.
type Font struct {
	Bold, Italic, Mono bool
	// Vertical fonts advance downwards.
	Vertical bool
	// Em is the type size that a font size of 1 gives. Only Type 3 fonts differ from 1.
	Em float64
	// Damaged says that an object which the font refers to is missing from the file.
	Damaged bool
	// Refusal is the error of a stream of the font that is past the limit.
	Refusal error
	// MapLost says that the stream which tells the text of the codes is broken.
	MapLost bool

	// codes cuts strings into codes. It is nil where each byte is a code.
	codes     *cmap
	toUnicode *cmap
	describe  func(code uint32) description
	program   *program.Program
	// private reads the codes that a symbol font puts at U+F000.
	private func(code byte) string
	// scrambled says that the outlines belie the text, and vouched that they bear it out.
	scrambled, vouched bool
	// easternDigits says that the font is Arabic, and may draw any digit in that script's shape.
	easternDigits bool
	// digitWidth is the commonest width of a digit, and claims counts the codes sent to each.
	digitWidth float64
	claims     [10]int

	mu     sync.Mutex
	low    [256]*Glyph
	others map[uint32]*Glyph
}

// description is what a font dictionary says of a code, apart from ToUnicode.
type description struct {
	width float64
	// text comes from the encoding. It is stated if a name was given for this very code.
	text   string
	stated bool
	// guessed says that it has an encoding of its own, which is not known.
	guessed bool
	// glyph is the index in the program, or 0.
	glyph int
}

// Bits of a font descriptor's Flags.
const (
	flagSymbolic  = 1 << 2
	flagItalic    = 1 << 6
	flagForceBold = 1 << 18
)

// Load reads a font dictionary. Of a null one it makes a font that maps nothing.
func Load(dict object.Value) *Font {
	f := &Font{Em: 1, program: &program.Program{}, others: map[uint32]*Glyph{}}
	if !dict.IsDict() {
		f.describe = func(uint32) description { return description{width: 0.5} }
		return f
	}
	base := dict
	for descendant := range dict.Key("DescendantFonts").Each() {
		base = descendant
	}
	descriptor := base.Key("FontDescriptor")
	name := base.Key("BaseFont").Or(descriptor.Key("FontName")).Name()
	if _, rest, subset := strings.Cut(name, "+"); subset {
		name = rest
	}
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	f.readStyle(name, descriptor)
	f.readStreams(dict, descriptor)
	for _, v := range []object.Value{base, dict.Key("DescendantFonts"), dict.Key("Encoding"), base.Key("Widths"), base.Key("W")} {
		f.Damaged = f.Damaged || v.IsLost()
	}
	if dict.Key("Subtype").Name() == "Type0" {
		f.readComposite(dict, base, name)
	} else {
		f.readSimple(dict, name)
	}
	f.survey()
	return f
}

func (f *Font) data(stream object.Value) ([]byte, error) {
	data, err := stream.Data()
	if fault.KindOf(err) == fault.OverLimit {
		f.Refusal = err
	}
	return data, err
}

// broken tells, from the error of decoding it, a damaged stream from one that is left out.
func broken(v object.Value, err error) bool { return v.IsLost() || v.IsDict() && err != nil }

func (f *Font) readStreams(dict, descriptor object.Value) {
	file := descriptor.Key("FontFile2").Or(descriptor.Key("FontFile3")).Or(descriptor.Key("FontFile"))
	data, err := f.data(file)
	if err == nil {
		f.program = program.Parse(data)
	}
	f.MapLost = broken(file, err) && (dict.Key("Encoding").IsNull() || strings.HasPrefix(dict.Key("Encoding").Name(), "Identity"))
	if data, err = f.data(dict.Key("ToUnicode")); err == nil {
		f.toUnicode, f.MapLost = parseCMap(data), false
	}
	f.MapLost = f.MapLost || broken(dict.Key("ToUnicode"), err)
}

func (f *Font) readStyle(name string, descriptor object.Value) {
	flags := descriptor.Key("Flags").Int()
	f.Bold = flags&flagForceBold != 0 || descriptor.Key("FontWeight").Int() >= 600 && !containsAny(name, "regular", "roman", "book", "light") ||
		containsAny(name, "bold", "black", "heavy", "demi", "-bd", "-medi-", "l-medi", "cmbx", "cmb10", "sfbx", "ssbx", "sfsx", "cmmib") ||
		strings.HasSuffix(name, ".b") || strings.HasSuffix(name, "-b")
	f.Italic = flags&flagItalic != 0 || descriptor.Key("ItalicAngle").Int() != 0 || containsAny(name, "ital", "obli", "cmti", "cmmi")
	f.Mono = containsAny(name, "courier", "cmtt", "consolas") || strings.Contains(name, "mono") && !strings.Contains(name, "monotype")
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// Decode appends the glyphs of a shown string.
func (f *Font) Decode(glyphs []*Glyph, s []byte) []*Glyph {
	f.mu.Lock()
	defer f.mu.Unlock()
	for len(s) > 0 {
		code, size := uint32(s[0]), 1
		if f.codes != nil {
			code, size = f.codes.next(s)
		}
		s = s[size:]
		var g *Glyph
		if code < 256 {
			g = f.low[code]
		} else {
			g = f.others[code]
		}
		if g == nil {
			g = f.learn(code, size)
		}
		glyphs = append(glyphs, g)
	}
	return glyphs
}

func (f *Font) learn(code uint32, size int) *Glyph {
	g := f.judge(code)
	g.Stretches = code == ' ' && size == 1
	if code < 256 {
		f.low[code] = g
	} else {
		f.others[code] = g
	}
	return g
}

// Spell makes glyphs of no width for a text that is stated, not drawn. It gives
// none if some of the text is not printable.
func Spell(text string) []*Glyph {
	var glyphs []*Glyph
	var plain Font
	for _, r := range text {
		printed := plain.printable(string(r))
		if printed == "" {
			return nil
		}
		glyphs = append(glyphs, &Glyph{Text: printed, Space: isBlank(printed)})
	}
	return glyphs
}
