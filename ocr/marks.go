package ocr

import (
	"image"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// marks is what the size and place of a figure's small ink say, whatever the readers
// made of it.
type marks struct {
	// points holds the columns of the dots on the baseline that a digit follows.
	points []float64
	// tails counts those that hang below it, as a comma does.
	tails int
	// minus says that a bar stands in front, and trace that something like one does,
	// too faint to be part of the piece.
	minus, trace bool
}

func (r *reader) findMarks() {
	for _, w := range r.words {
		if w.isUprightFigure() {
			w.marks = w.marksInInk()
		}
	}
}

func (w *word) isUprightFigure() bool {
	return w.isPrint() && w.line.Quarters == 0 && isFigureLike(spell(w.chars))
}

func (w *word) marksInInk() (m marks) {
	l := w.line
	first := l.x(w.chars[slices.IndexFunc(w.chars, func(c net.Char) bool { return isDigit(c.Rune) })].Frame)
	last := first
	for _, c := range w.chars {
		if isDigit(c.Rune) {
			last = l.x(c.Frame)
		}
	}
	for _, b := range ink.Glyphs(l.Blobs) {
		x, width, height := float64(b.Box.Min.X+b.Box.Max.X)/2, float64(b.Box.Dx())/l.Height, float64(b.Box.Dy())/l.Height
		top, foot := (l.Baseline-float64(b.Box.Min.Y))/l.Height, (l.Baseline-float64(b.Box.Max.Y))/l.Height
		switch {
		case x < float64(w.from) || x > last || float64(b.Area) < 0.012*l.Height*l.Height:
		case top > 0.05 && top < 0.33 && foot < 0.07 && width < 0.33 && x > first-0.75*l.Height && l.isOpenAbove(b.Box):
			m.points = append(m.points, x)
			if foot < -0.12 && height > 0.27 && height > 1.4*width {
				m.tails++
			}
		case x < first && width > 0.24 && width > 1.6*height && foot > 0.2 && top < 0.68:
			m.minus = true
		}
	}
	return m
}

// isOpenAbove tells a point from the foot of a broken digit.
func (l *line) isOpenAbove(dot image.Rectangle) bool {
	above := image.Rect(dot.Min.X, 0, dot.Max.X+1, dot.Min.Y)
	return !slices.ContainsFunc(l.Blobs, func(b *ink.Blob) bool { return b.Box.Overlaps(above) })
}

// support counts against a text each mark in the ink that it lacks.
func (m marks) support(text string) float64 {
	const weight = 2.5
	body := strings.TrimRightFunc(text, func(r rune) bool { return !isDigit(r) })
	lacking := max(len(m.points)-strings.Count(body, ".")-strings.Count(body, ","), m.tails-strings.Count(body, ","), 0)
	if m.minus && !strings.ContainsAny(body, "-–—−") {
		lacking++
	}
	return -weight * float64(lacking)
}

// markProposals gives the net's text with each mark that it lacks.
func (w *word) markProposals() (texts []string) {
	chars := []rune(spell(w.chars))
	if w.marks.support(string(chars)) == 0 {
		return nil
	}
	if w.marks.minus {
		texts = append(texts, "-"+string(chars))
	}
	for _, x := range w.marks.points {
		if at := slices.IndexFunc(w.chars, func(c net.Char) bool { return w.line.x(c.Frame) > x }); at >= 0 {
			texts = append(texts, string(chars[:at])+"."+string(chars[at:]), string(chars[:at])+","+string(chars[at:]))
		}
	}
	return texts
}

// loneMark reads a nil dash, a ditto mark or a row of dots from the ink's size alone.
func (w *word) loneMark() string {
	switch w.line.Kind {
	case ink.Ditto:
		return `"`
	case ink.Dots:
		return strings.Repeat(".", len(w.line.Blobs))
	case ink.Dash:
		if n := len(w.line.Blobs); n > 1 && n <= 3 && float64(w.line.Blobs[1].Box.Min.X-w.line.Blobs[0].Box.Max.X) > 0.08*w.line.Height {
			return strings.Repeat("-", n)
		}
		return dashOf(float64(w.ink.Dx()) / w.line.Height)
	}
	return ""
}

func dashOf(length float64) string {
	switch {
	case length > 1.1:
		return "—"
	case length > 0.62:
		return "–"
	}
	return "-"
}
