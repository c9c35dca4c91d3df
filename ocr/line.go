package ocr

import (
	"math"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/ink"
	"github.com/crossfoot/crossfoot/ocr/internal/net"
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
	l.scan()
	return l
}

func (l *line) scan() {
	l.step = l.Height / net.Digit
	l.lattice = net.Read(l.Sample(ink.Window{
		X: -margin * l.step, Y: l.Baseline - net.Baseline*l.step, Step: l.step,
		Width: int(float64(l.Dark.Rect.Dx())/l.step) + 2*margin, Height: net.Rows, To: l.Dark.Rect.Dx(),
	}))
	l.chars = l.lattice.Chars()
}

// x gives the column of the strip at a frame, and frame is its inverse.
func (l *line) x(frame float64) float64 { return (frame*net.Stride - margin) * l.step }
func (l *line) frame(x float64) int {
	return min(max(int(math.Round((x/l.step+margin)/net.Stride)), 0), len(l.lattice))
}

func (l *line) text() string { return spell(l.chars) }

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
	whole := newLine(r.sheet, piece, 0)
	parts := r.sheet.SplitRaised(piece)
	if n := len(whole.chars); len(parts) == 1 || n > 0 && strings.ContainsRune(`*†%'"`, whole.chars[n-1].Rune) && whole.chars[n-1].Chance > 0.8 {
		return []*line{r.refit(whole)}
	}
	return []*line{r.refit(newLine(r.sheet, parts[0], 0)), newLine(r.sheet, parts[1], 0)}
}

// refit tries the page's usual size on a line that reads badly at its own, which is
// misjudged where the piece has only small letters, a speck or half a digit.
func (r *reader) refit(l *line) *line {
	ratio := l.Height / r.sheet.Digit
	if l.Kind != ink.Type || ratio > 0.88 && ratio < 1.12 || ratio > 1.7 || l.legibility() > 0.42*float64(len(l.chars)) && ratio > 0.8 {
		return l
	}
	piece, strip := *l.Piece, *l.Strip
	piece.Height, strip.Piece = r.sheet.Digit, &piece
	usual := &line{Strip: &strip}
	if usual.scan(); usual.legibility() > l.legibility()+0.1 {
		return usual
	}
	return l
}
