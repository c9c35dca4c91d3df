package ocr

import (
	"image"
	"math"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
)

// faintest is the least darkness that is taken for a trace of print.
const faintest = 15

// findTraces looks beside each figure for a minus sign or a digit too faint to be part
// of its piece. Where much of the paper is as dark, only a clearer minus counts.
func (r *reader) findTraces() {
	level := uint8(faintest)
	for _, w := range r.words {
		l := w.line
		if !w.isUprightFigure() {
			continue
		}
		if !r.sheet.Clean {
			level = l.Peak / 6
		}
		opens, closes := w.from == 0 && isDigit(w.chars[0].Rune), w.to == l.Dark.Rect.Dx() && isDigit(w.chars[len(w.chars)-1].Rune)
		w.marks.trace = opens && !w.marks.minus && r.hasTraceOfMinus(w, level)
		if r.sheet.Clean {
			w.blotted = opens && r.hasTraceOfDigit(w, w.chars[0], -1) || closes && r.hasTraceOfDigit(w, w.chars[len(w.chars)-1], 1)
		}
	}
}

// beside gives a box on the sheet, from a column of the word's strip and its baseline.
// The rest is in digit heights.
func (w *word) beside(x int, left, top, right, bottom float64) image.Rectangle {
	l := w.line
	across := func(by float64) int { return x + int(math.Round(by*l.Height)) }
	down := func(by float64) int { return int(math.Round(l.Baseline + by*l.Height)) }
	return l.OnSheet(image.Rect(across(left), down(top), across(right), down(bottom)))
}

// hasTraceOfMinus looks for a level run of ink with none above or below it.
func (r *reader) hasTraceOfMinus(w *word, level uint8) bool {
	longest := func(top, bottom float64) float64 {
		return float64(r.sheet.LongestRun(w.beside(w.ink.Min.X, -0.9, top, -0.08, bottom), level)) / w.line.Height
	}
	return longest(-0.58, -0.26) >= 0.2 && longest(-1, -0.72) < 0.1 && longest(-0.15, 0) < 0.1
}

// hasTraceOfDigit looks for ink from top to bottom of the next digit's place, that is not
// the ghost of a rule and so goes no higher.
func (r *reader) hasTraceOfDigit(w *word, outermost net.Char, side float64) bool {
	slot := func(top, bottom float64) image.Rectangle {
		return w.beside(int(w.line.x(outermost.Frame)), 0.62*side, top, 1.1*side, bottom)
	}
	inked := func(top, bottom float64) bool { return r.sheet.LongestRun(slot(top, bottom), faintest) >= 2 }
	return inked(-0.95, -0.72) && inked(-0.6, -0.4) && inked(-0.25, -0.05) && !inked(-1.35, -1.2) &&
		r.sheet.LongestRun(slot(-1, 0), w.line.Peak/2) == 0 && !r.isOnRule(slot(-1, 0))
}

func (r *reader) isOnRule(place image.Rectangle) bool {
	for _, rule := range r.sheet.Rules {
		if rule.Dy() > rule.Dx() && rule.Inset(-3).Overlaps(place) {
			return true
		}
	}
	return false
}
