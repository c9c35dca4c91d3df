package ocr

import (
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// line is a piece of ink as the net has read it.
type line struct {
	*ink.Strip
	lattice net.Lattice
	chars   []net.Char
	// hand is the logarithm of the odds that it is handwritten, going by itself, and byHand
	// the verdict once its page is known.
	hand   float64
	byHand bool
	// step is the strip's pixels for each of the net's.
	step float64
	page *usage
}

// shown gives columns from..to of a strip as the net takes them, with digits of a share of the usual size.
func shown(s *ink.Strip, from, to int, size float64) *image.Gray {
	step := s.Height / (size * net.Digit)
	frames := (int(float64(to-from)/step) + 2*net.Margin + net.Stride - 1) / net.Stride
	return s.Sample(ink.Window{
		X: float64(from) - net.Margin*step, Y: s.Baseline - s.Height/2 - (net.Baseline-net.Digit/2)*step, Step: step,
		Width: frames * net.Stride, Height: net.Rows, From: from, To: to,
	})
}

func shownWhole(s *ink.Strip) *image.Gray { return shown(s, 0, s.Dark.Rect.Dx(), 1) }

// newLines reads the pieces after so many quarter turns. Many at once cost less each.
func newLines(sheet *ink.Sheet, quarters int, pieces ...*ink.Piece) []*line {
	lines, pictures := make([]*line, len(pieces)), make([]*image.Gray, len(pieces))
	for i, piece := range pieces {
		strip := sheet.Strip(piece, quarters)
		lines[i], pictures[i] = &line{Strip: strip, step: strip.Height / net.Digit}, shownWhole(strip)
	}
	for i, seen := range net.Read(pictures...) {
		l := lines[i]
		l.lattice, l.chars = seen.Lattice, seen.Lattice.Chars()
		// Among Latin letters, one of another script is a Latin one badly printed.
		if foreign := l.count(func(r rune) bool { return r == net.Foreign }); 2*foreign < l.letters()+l.count(isDigit) {
			l.lattice = l.lattice.Without(net.Foreign)
			l.chars = l.lattice.Chars()
		}
		for _, c := range l.chars {
			l.hand += float64(seen.Hand[int(c.Frame)]) / float64(len(l.chars))
		}
	}
	return lines
}

func newLine(sheet *ink.Sheet, piece *ink.Piece, quarters int) *line {
	return newLines(sheet, quarters, piece)[0]
}

// leaningToHand is what a page's figures say of the odds that any one of them is handwritten.
// Alone, a printed 1 or an italic figure can look it.
func leaningToHand(lines []*line) float64 {
	written, printed := 1.0, 3.0
	for _, l := range lines {
		switch {
		case l.Kind != ink.Type || l.count(isDigit) < 2:
		case l.hand > 2:
			written++
		case l.hand < 0:
			printed++
		}
	}
	return min(math.Log(written/printed), 1)
}

// x gives the column of the strip at a frame, and frame is its inverse.
func (l *line) x(frame float64) float64 { return (frame*net.Stride - net.Margin) * l.step }
func (l *line) frame(x float64) int {
	return min(max(int(math.Round((x/l.step+net.Margin)/net.Stride)), 0), len(l.lattice))
}

func (l *line) text() string { return spell(l.chars) }

// A line with so many letters is a label, or a sentence.
const (
	labelLetters    = 6
	sentenceLetters = 40
)

func (l *line) letters() int { return l.count(unicode.IsLetter) }

func (l *line) count(is func(rune) bool) (n int) {
	for _, c := range l.chars {
		if is(c.Rune) {
			n++
		}
	}
	return n
}

func spell(chars []net.Char) string {
	var text strings.Builder
	for _, c := range chars {
		text.WriteRune(c.Rune)
	}
	return text.String()
}

// legibility grows with each letter or digit that is sure, and falls with all else.
func (l *line) legibility() float64 {
	sum := 0.0
	for _, c := range l.chars {
		switch {
		case unicode.IsLetter(c.Rune) || unicode.IsDigit(c.Rune):
			sum += math.Pow(c.Chance, 8) - 0.5
		case c.Rune != ' ' && !strings.ContainsRune(".,-()%", c.Rune):
			sum -= 0.5
		}
	}
	return sum
}

// lines reads a piece, whose first reading is own, the right way up and with its footnote mark apart.
func (r *reader) lines(piece *ink.Piece, own *line) []*line {
	if piece.Kind == ink.Turned {
		up, down := newLine(r.sheet, piece, 1), newLine(r.sheet, piece, 3)
		if down.legibility() > up.legibility()+1 {
			up = down
		}
		return []*line{up}
	}
	if own.hand > 0 && own.count(isDigit) > 2*own.letters()+1 {
		if parts := r.sheet.AtGutters(piece); len(parts) > 1 {
			return newLines(r.sheet, 0, parts...)
		}
	}
	whole := r.fit(piece, own)
	last := net.Char{}
	if n := len(whole.chars); n > 0 {
		last = whole.chars[n-1]
	}
	parts := r.sheet.SplitRaised(piece, last.Rune == net.Raised)
	if first := slices.IndexFunc(whole.chars, func(c net.Char) bool { return c.Rune == net.Raised }); len(parts) == 1 && last.Rune == net.Raised && first > 0 && whole.chars[first].Chance > 0.8 {
		x := whole.Valley(whole.x(whole.chars[first-1].Frame), whole.x(whole.chars[first].Frame), 0.6)
		parts = r.sheet.CutRaised(piece, whole.OnSheet(image.Rect(x, 0, x+1, 1)).Min.X)
	}
	if len(parts) == 1 || strings.ContainsRune(`*†%'"°`, last.Rune) && last.Chance > 0.8 {
		return []*line{whole}
	}
	return []*line{r.fit(parts[0], newLine(r.sheet, parts[0], 0)), newLine(r.sheet, parts[1], 0)}
}

// fit keeps a piece's reading at its own size, or if that went badly reads it at the size
// of the type beside it. Its own is misjudged where it has only small letters, a sign or a speck.
func (r *reader) fit(piece *ink.Piece, own *line) *line {
	if wide := piece.Widened(); wide != nil && piece.Kind == ink.Type && own.hand > 0 && own.unsureness() > 0.01 {
		// A cramped hand loses digits.
		if l := newLine(r.sheet, wide, 0); l.unsureness() < own.unsureness() || len(l.chars) > len(own.chars) && l.unsureness() < own.unsureness()+0.15 {
			return l
		}
	}
	if piece.Kind != ink.Type || own.unsureness() < 0.01 && piece.Height > 0.8*r.sheet.Digit || piece.Box.Dx() > 15*int(piece.Height) {
		return own
	}
	other := *piece
	other.Height = r.sheet.Digit
	if beside := r.sheet.Neighbour(piece); beside != nil {
		other.Baseline, other.Height = beside.Baseline, beside.Height
	}
	if math.Abs(other.Height-piece.Height)+math.Abs(other.Baseline-piece.Baseline) < 0.14*piece.Height || piece.Height > 1.6*other.Height {
		return own
	}
	// Small letters enlarged pass for digits, so where both read well the line's size wins.
	if usual := newLine(r.sheet, &other, 0); len(usual.chars) > 0 && usual.unsureness() < own.unsureness()+0.03 {
		return usual
	}
	return own
}

// unsureness is about the number of characters that the net may have got wrong.
func (l *line) unsureness() float64 {
	sum := l.lattice.Spread()
	for _, c := range l.chars {
		if c.Rune == net.Other {
			sum++
		}
	}
	return sum
}
