package ocr

import (
	"math"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// margin is the paper on either side of a line, in the net's pixels.
const margin = 12

// line is a piece of ink as the net has read it.
type line struct {
	*ink.Strip
	lattice net.Lattice
	chars   []net.Char
	// step is the strip's pixels for each of the net's.
	step float64
}

func newLine(sheet *ink.Sheet, piece *ink.Piece, quarters int) *line {
	l := &line{Strip: sheet.Strip(piece, quarters)}
	l.step = l.Height / net.Digit
	l.lattice = net.Read(l.Sample(ink.Window{
		X: -margin * l.step, Y: l.Baseline - net.Baseline*l.step, Step: l.step,
		Width: int(float64(l.Dark.Rect.Dx())/l.step) + 2*margin, Height: net.Rows, To: l.Dark.Rect.Dx(),
	}))
	l.chars = l.lattice.Chars()
	return l
}

// x gives the column of the strip at a frame, and frame is its inverse.
func (l *line) x(frame float64) float64 { return (frame*net.Stride - margin) * l.step }
func (l *line) frame(x float64) int {
	return min(max(int(math.Round((x/l.step+margin)/net.Stride)), 0), len(l.lattice))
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

// inItsCase restores capitals that differ from small letters in size alone.
func (l *line) inItsCase(word string) string {
	if l.letters() >= labelLetters && 4*l.count(unicode.IsUpper) >= 3*l.letters() &&
		!strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLower(r) && !strings.ContainsRune("cosuvwz", r) }) {
		return strings.ToUpper(word)
	}
	return word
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

// lines reads a piece: the right way up, and with its footnote mark apart.
func (r *reader) lines(piece *ink.Piece) []*line {
	if piece.Kind == ink.Turned {
		up, down := newLine(r.sheet, piece, 1), newLine(r.sheet, piece, 3)
		if down.legibility() > up.legibility()+1 {
			up = down
		}
		return []*line{up}
	}
	whole := r.fit(piece)
	last := net.Char{}
	if n := len(whole.chars); n > 0 {
		last = whole.chars[n-1]
	}
	parts := r.sheet.SplitRaised(piece, last.Rune == net.Raised)
	if len(parts) == 1 || strings.ContainsRune(`*†%'"°`, last.Rune) && last.Chance > 0.8 {
		return []*line{whole}
	}
	return []*line{r.fit(parts[0]), newLine(r.sheet, parts[1], 0)}
}

// fit reads a piece at its own size, and if that goes badly at the size of the type
// beside it. Its own is misjudged where it has only small letters, a sign or a speck.
func (r *reader) fit(piece *ink.Piece) *line {
	own := newLine(r.sheet, piece, 0)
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
