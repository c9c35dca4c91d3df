package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// grouped is the number of digits that a space may set apart on purpose.
const grouped = 3

// findLostPoints looks for figures with a gap where a point has worn away. The
// column says what stood there, or else the page's other figures do.
func (r *reader) findLostPoints() {
	usual := r.decimalMarks()
	markFor := func(c *column, places int) string {
		if end, ok := c.usual(); ok && strings.Count(end, "9") == places {
			return strings.TrimRight(end, "9")
		}
		if places == grouped {
			return c.groupingMark()
		}
		return usual[places]
	}
	r.joinAtGaps(markFor)
	for _, w := range r.words {
		if !w.isPrint() || !isFigureLike(w.text()) || w.text() != spell(w.chars) {
			continue
		}
		at := w.wideGap()
		if at == 0 || w.mended != "" {
			continue
		}
		head, tail := spell(w.chars[:at]), spell(w.chars[at:])
		places := len(figure.Digits(tail))
		if mark := markFor(w.column, places); mark != "" && !strings.Contains(head, mark) {
			w.mended = head + mark + tail
		} else if places%grouped != 0 && ending(head) == "" {
			w.gapped = true
		}
	}
}

// decimalMarks gives, for each number of decimals that the page's figures have, the
// mark before them.
func (r *reader) decimalMarks() map[int]string {
	const fewest = 3
	counts, marks := map[string]int{}, map[int]string{}
	// Where a space is far commoner in that place, it is printed so, as in a timetable.
	spaced := map[int]int{}
	for i := 1; i < len(r.words); i++ {
		if mayBeOneFigure(r.words[i-1], r.words[i]) {
			spaced[len(r.words[i].text())]++
		}
	}
	for _, w := range r.words {
		end := ending(w.text())
		places := strings.Count(end, "9")
		if counts[end]++; counts[end] == max(fewest, spaced[places]/2) && places > 0 && places != grouped && marks[places] == "" {
			marks[places] = strings.TrimRight(end, "9")
		}
	}
	return marks
}

// joinAtGaps makes one figure of two numbers that are alone on their line, or whose
// column has a point in that place.
func (r *reader) joinAtGaps(markFor func(*column, int) string) {
	var joined []*word
	for i := 0; i < len(r.words); i++ {
		a := r.words[i]
		joined = append(joined, a)
		if i+1 == len(r.words) || !mayBeOneFigure(a, r.words[i+1]) {
			continue
		}
		b, wider := r.words[i+1], a
		if b.ink.Dx() > a.ink.Dx() {
			wider = b
		}
		_, settled := wider.column.usual()
		alone := a.from == 0 && b.to == b.line.Dark.Rect.Dx()
		if mark := markFor(wider.column, len(figure.Digits(b.text()))); mark != "" && (settled || alone) && !strings.Contains(a.text(), mark) {
			whole := newWord(a.line, a.from, b.to)
			whole.column, whole.mended = wider.column, a.text()+mark+b.text()
			whole.weigh()
			joined[len(joined)-1] = whole
			i++
		}
	}
	r.words = joined
}

func mayBeOneFigure(a, b *word) bool {
	return a.line == b.line && !a.line.byHand && isFigureLike(a.text()) && isFigureLike(b.text()) && ending(b.text()) == "" &&
		isDigit(rune(a.text()[len(a.text())-1])) && isDigit(rune(b.text()[0])) && float64(b.ink.Min.X-a.ink.Max.X) < 1.2*a.line.Height
}

// wideGap gives the place of the digit, in the last run of them, that stands much
// further from the one before than the others do. It is 0 if there is none.
func (w *word) wideGap() int {
	var pitches []float64
	at, widest, centres := 0, 0.0, w.centres()
	for k := 1; k < len(w.chars); k++ {
		if !isDigit(w.chars[k].Rune) {
			continue
		}
		if !isDigit(w.chars[k-1].Rune) {
			at, widest = 0, 0
			continue
		}
		pitch := centres[k] - centres[k-1]
		if pitches = append(pitches, pitch); pitch > widest {
			at, widest = k, pitch
		}
	}
	slices.Sort(pitches)
	if at == 0 || len(pitches) < 2 || widest < 1.28*pitches[(len(pitches)-1)/2] || w.line.widestGap(centres[at-1], centres[at]) < 0.36*w.line.Height {
		return 0
	}
	return at
}

// centres gives the middle of each character's ink, which is finer than the net's frames.
func (w *word) centres() []float64 {
	centres := make([]float64, len(w.chars))
	for k, c := range w.chars {
		centres[k] = w.line.x(c.Frame)
		for _, b := range w.line.Blobs {
			middle := float64(b.Box.Min.X+b.Box.Max.X) / 2
			if float64(b.Box.Dy()) > 0.8*w.line.Height && math.Abs(middle-centres[k]) < 0.2*w.line.Height {
				centres[k] = middle
			}
		}
	}
	return centres
}

// widestGap is the most paper between the blobs that lie around left..right.
func (l *line) widestGap(left, right float64) float64 {
	widest, end := 0, l.Blobs[0].Box.Max.X
	for _, b := range l.Blobs[1:] {
		if float64(end) < right && float64(b.Box.Min.X) > left {
			widest = max(widest, b.Box.Min.X-end)
		}
		end = max(end, b.Box.Max.X)
	}
	return float64(widest)
}
