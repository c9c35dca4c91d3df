package font

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

const unknown = "\ufffd"

// judge settles what a code shows, from what is claimed of it and from its outline.
func (f *Font) judge(code uint32) *Glyph {
	d := f.describe(code)
	shape := f.program.Shape(d.glyph)
	claim, mapped := f.toUnicode.lookUp(code)
	text := f.printable(claim.text)
	inkedSpace := isBlank(text) && (shape.Inked() || d.stated && !isBlank(d.text) && !shape.Blank())
	if text == "" || inkedSpace {
		if text = f.printable(d.text); text == "" {
			text = f.programText(d.glyph)
		}
		// Where ToUnicode is nonsense, a base encoding is likely to be so too.
		if mapped && !d.stated && f.codes == nil && f.private == nil && claim.text != "" && !isPrivate(firstRune(claim.text)) && !shape.Inked() && !isBlank(text) {
			text = ""
		}
	}
	if named := f.printable(d.text); d.stated && len(named) > len(text) && len(text) == 1 && strings.HasSuffix(named, text) {
		// Some producers keep only the last letter of a ligature.
		text = named
	}
	g := &Glyph{Text: text, Width: d.width}
	switch {
	case isBar(shape) && !isDash(text):
		g.Text = barText(shape)
	case isBlank(text) && !shape.Known && f.showsDigit(d.glyph):
		g.Text, g.Unmapped = unknown, true
	case shape.Blank() && (text == "" || f.scrambled), isBlank(text) && !shape.Inked():
		g.Text, g.Space = " ", true
	case text == "" && isBullet(shape):
		g.Text = "•"
	case text == "" || isBlank(text):
		g.Text, g.Unmapped = unknown, true
	case f.scrambled || f.MapLost || f.liesOfDigit(text, d, shape) || f.liesOfStop(text, d):
		g.Unmapped = true
	default:
		g.Text, g.Accent = asShown(text), combining(text)
		f.holdAgainstDigits(g, d, shape)
	}
	return g
}

func (f *Font) programText(glyph int) string {
	if text := f.printable(textOfName(f.program.Name(glyph))); text != "" || glyph == 0 {
		return text
	}
	if code, ok := f.program.Code(glyph); ok && f.private != nil {
		return f.printable(f.private(code))
	}
	return f.printable(string(f.program.Rune(glyph)))
}

// asShown puts the letters of an Arabic or Hebrew ligature from left to right, like the glyphs around it.
func asShown(text string) string {
	if r := firstRune(text); r < 0x590 || r > 0x8ff {
		return text
	}
	letters := []rune(text)
	slices.Reverse(letters)
	return string(letters)
}

// printable gives text as it is printed, or "" if it says nothing of the print.
func (f *Font) printable(text string) string {
	if len(text) == 1 && text[0] >= ' ' && text[0] <= '~' {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r >= 0xf020 && r <= 0xf0ff && f.private != nil:
			out.WriteString(f.private(byte(r)))
		case r == 0xf0b7 || r == 0xf0a7:
			out.WriteRune('•')
		case r >= 0xf730 && r <= 0xf77a:
			// Adobe's old-style figures and small capitals.
			out.WriteRune(r - 0xf700)
		case unicode.Is(unicode.Variation_Selector, r):
		case r == 0xad || r == 0x2010 || r == 0x2011:
			out.WriteByte('-')
		case unicode.IsSpace(r) && r != 0x85 || unicode.Is(unicode.Cf, r):
			out.WriteByte(' ')
		case unicode.IsControl(r) || isPrivate(r) || r >= 0xfffd && r <= 0xffff:
			return ""
		case r >= 0xfb00 && r <= 0xfdff, r >= 0xfe70 && r <= 0xfefc, r >= 0x2f00 && r <= 0x2fdf:
			// Ligatures, Arabic forms and CJK radicals stand for plain letters.
			out.WriteString(norm.NFKC.String(string(r)))
		default:
			out.WriteRune(r)
		}
	}
	if out.Len() == 0 {
		return ""
	}
	return cmp.Or(strings.ReplaceAll(out.String(), " ", ""), " ")
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func isBlank(text string) bool { return text == " " }

func isDigit(text string) bool { return len(text) == 1 && text[0]-'0' <= 9 }

// isDash is true of the characters that may look like a level stroke.
func isDash(text string) bool {
	r := firstRune(text)
	return unicode.Is(unicode.Pd, r) || strings.ContainsRune("−_~˜∼¯ˉ⁻₋⁃ـ一ー－ㅡ˗", r) || r >= 0x2300 && r <= 0x27ff || unicode.IsMark(r)
}

// isBar is true of one level stroke at the height of a minus sign.
func isBar(s program.Shape) bool {
	height := s.Top - s.Bottom
	return s.Contours == 1 && height < 0.13 && s.Right-s.Left > max(1.8*height, 0.15) && s.Bottom > 0.12 && s.Top < 0.45
}

// isBullet is true of one solid dot or square, clear of the baseline.
func isBullet(s program.Shape) bool {
	width, height := s.Right-s.Left, s.Top-s.Bottom
	return s.Contours == 1 && s.Solid && height > 0.18 && s.Bottom > 0.03 && math.Abs(width-height) < 0.15*height
}

func barText(s program.Shape) string {
	switch width := s.Right - s.Left; {
	case width < 0.35:
		return "-"
	case width > 0.85:
		return "—"
	}
	return "−"
}

// liesOfDigit is true where a digit is claimed but the font shows or names
// something else, or the other way round.
func (f *Font) liesOfDigit(text string, d description, shape program.Shape) bool {
	like := untold
	if isDigit(text) && !f.easternDigits {
		like = f.likeness(d.glyph, text[0])
	}
	switch {
	case like == thatDigit:
		// Stretched to the size of a sketch, a point is not unlike a 1.
		return shape.Inked() && shape.Top-shape.Bottom < 0.25
	// In a font of ornaments, or of another script, no digit has a shape that we know.
	case like == otherDigit, like == noDigit && f.hasPlainDigits():
		return true
	}
	own := textOfName(f.program.Name(d.glyph))
	// A viewer picks the glyph of a font without outlines by its encoding alone.
	if d.stated || !f.program.HasOutlines() && !d.guessed && isDigit(d.text) && isDigit(text) {
		own = d.text
	}
	if own = norm.NFKC.String(f.printable(own)); own != "" && f.toUnicode != nil && own != norm.NFKC.String(text) &&
		(isDigit(own) || isDigit(text)) && !f.vouched {
		return true
	}
	if !isDigit(text) || f.easternDigits {
		return false
	}
	if shape.Inked() {
		height := shape.Top - shape.Bottom
		return height < 0.25 || d.width > 0.74 && d.width < 0.9 && shape.Right-shape.Left > 0.95*height && shape.Holes == 0
	}
	// With no outline to go by, the odd one out of two glyphs sent to one digit is suspect.
	// A narrower one is a superior figure.
	return f.claims[text[0]-'0'] > 1 && d.width > f.digitWidth+0.002
}

// holdAgainstDigits notes a letter that is claimed for a glyph with the shape of a digit which the font otherwise lacks.
// Shape alone does not tell an S from a 5, so LikeDigit takes a digit's width and height too.
func (f *Font) holdAgainstDigits(g *Glyph, d description, shape program.Shape) {
	if f.toUnicode == nil || f.easternDigits || !unicode.In(firstRune(g.Text), unicode.Latin, unicode.Greek, unicode.Cyrillic) {
		return
	}
	if !f.program.HasOutlines() {
		g.LikeDigit = !d.guessed && isDigit(d.text)
		return
	}
	lacking := func(margin float64) bool {
		scores, ok := f.digitScores(d.glyph)
		best := slices.Index(scores[:], slices.Max(scores[:]))
		return ok && best < len(f.claims) && f.claims[best] == 0 && scores[best] >= scores[len(f.claims)]+margin
	}
	g.LikeDigit = math.Abs(d.width-f.digitWidth) <= 0.002 && (!shape.Known || shape.Top >= 0.6 && shape.Bottom >= -0.05) && lacking(0)
	g.ShapedAsDigit = sync.OnceValue(func() bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		return lacking(DigitMargin)
	})
}

// liesOfStop is true where a point is claimed for a comma, or a comma for a point, which changes a value a thousandfold.
func (f *Font) liesOfStop(text string, d description) bool {
	if text != "." && text != "," || f.toUnicode == nil || f.easternDigits {
		return false
	}
	shown := string(rune(f.program.Stop(d.glyph)))
	if !f.program.HasOutlines() && !d.guessed {
		shown = d.text
	}
	return shown != text && (shown == "." || shown == ",")
}

// showsDigit is true of an outline that is plainly one.
func (f *Font) showsDigit(glyph int) bool {
	like := f.likeness(glyph, '0')
	return like == thatDigit || like == otherDigit
}

func (f *Font) hasPlainDigits() bool {
	const enough = 3
	plain := 0
	for _, code := range f.surveyedCodes() {
		d := f.describe(code)
		if claim, _ := f.toUnicode.lookUp(code); plain < enough && isDigit(cmp.Or(claim.text, d.text)) && f.likeness(d.glyph, cmp.Or(claim.text, d.text)[0]) == thatDigit {
			plain++
		}
	}
	return plain == enough
}

// survey holds all the letters and digits that the font claims against their
// outlines. A scrambled map gets the holes of about four in ten wrong.
func (f *Font) survey() {
	var tally tally
	f.easternDigits = f.toUnicode.hasArabic()
	widths := map[float64]int{}
	narrowest, widest := math.Inf(1), 0.0
	for _, code := range f.surveyedCodes() {
		d := f.describe(code)
		claim, _ := f.toUnicode.lookUp(code)
		text := cmp.Or(claim.text, d.text)
		if len(text) != 1 || d.width == 0 {
			continue
		}
		if isDigit(text) {
			f.claims[text[0]-'0']++
			if widths[d.width]++; widths[d.width] > widths[f.digitWidth] {
				f.digitWidth = d.width
			}
		}
		if strings.Contains("il.,tfr1", text) {
			narrowest = min(narrowest, d.width)
		} else if strings.Contains("mwMWDNOH", text) {
			widest = max(widest, d.width)
		}
		if !f.easternDigits {
			tally.add(text[0], f.program, d.glyph)
		}
	}
	f.Mono = f.Mono || math.Abs(widest-narrowest) < 0.002
	f.scrambled = tally.misfits >= 3 && 4*tally.misfits >= tally.tried || tally.digitsWithExtraHole > 0 && tally.digitsWithoutHole > 0
	f.vouched = tally.tried >= 8 && tally.misfits == 0
}

func (f *Font) surveyedCodes() []uint32 {
	if f.toUnicode != nil {
		return f.toUnicode.codesOfASCII()
	}
	var codes []uint32
	for code := uint32(0); f.codes == nil && code < 128; code++ {
		codes = append(codes, code)
	}
	return codes
}

type tally struct{ tried, misfits, digitsWithExtraHole, digitsWithoutHole int }

// add tries one character. Only those count whose holes are the same in nearly
// every face, small capitals included.
func (t *tally) add(c byte, p *program.Program, glyph int) {
	holed := strings.IndexByte("0689ABDOPQRabdopq", c) >= 0
	if !holed && strings.IndexByte("12357CEFGHIKLMNSTUVWXYZchilmnrstuvwxz", c) < 0 {
		return
	}
	shape := p.Shape(glyph)
	if shape.Contours <= 0 {
		return
	}
	t.tried++
	extra, lacking := !holed && shape.Holes > 0, holed && shape.Contours == 1
	if extra || lacking || shape.Top-shape.Bottom < 0.2 {
		t.misfits++
	}
	if c <= '9' && extra {
		t.digitsWithExtraHole++
	} else if c <= '9' && lacking {
		t.digitsWithoutHole++
	}
}

// combining gives the combining form of an accent, or 0.
func combining(text string) rune {
	r := firstRune(text)
	for i, accent := range []rune("`´ˆ˜¯˘˙¨˚˝ˇ¸˛") {
		if r == accent {
			return []rune("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328")[i]
		}
	}
	if r >= 0x300 && unicode.Is(unicode.Mn, r) && utf8.RuneLen(r) == len(text) {
		return r
	}
	return 0
}
