package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/ocr/internal/tesseract"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// way is one manner of showing ink to Tesseract.
type way struct {
	mode tesseract.Mode
	// digit is the height of a digit, and the rest the paper around the digits, in pixels.
	digit, above, below, beside float64
}

var (
	firstWay = way{tesseract.Line, 24, 9, 12, 8}
	// Raw mode reads a lone character too. It takes 36 rows, so this size is not scaled.
	secondWay = way{tesseract.Raw, 24, 4, 8, 4}
)

// hopelessAfter is how often Tesseract may be asked in vain before a page is given up as noise.
const hopelessAfter = 200

// listen has Tesseract read columns from..to of a line.
func (r *reader) listen(l *line, from, to int, how way) ([]tesseract.Word, error) {
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	if r.asked >= hopelessAfter && 8*r.answered < r.asked {
		return nil, nil
	}
	step := l.Height / how.digit
	window := ink.Window{
		X: float64(from) - how.beside*step, Y: l.Baseline - (how.digit+how.above)*step, Step: step,
		Width: int(float64(to-from)/step + 2*how.beside), Height: int(how.above + how.digit + how.below), From: from, To: to,
	}
	picture := l.Sample(window)
	for i, v := range picture.Pix {
		picture.Pix[i] = 255 - v
	}
	words, err := tesseract.Read(picture, r.lang, how.mode)
	if r.asked++; slices.ContainsFunc(words, func(w tesseract.Word) bool { return w.Confidence > 0.7 }) {
		r.answered++
	}
	for i, w := range words {
		words[i].X0, words[i].X1 = int(window.X+float64(w.X0)*step), int(math.Ceil(window.X+float64(w.X1)*step))
	}
	return words, err
}

// ask adds one more of Tesseract's readings to a word.
func (r *reader) ask(w *word) error {
	how := firstWay
	if len(w.heard) > 0 {
		how = secondWay
	}
	parts, err := r.listen(w.line, max(w.ink.Min.X-2, w.from), min(w.ink.Max.X+2, w.to), how)
	whole := tesseract.Word{Confidence: 1}
	for _, part := range parts {
		whole.Text, whole.Confidence = whole.Text+part.Text, min(whole.Confidence, part.Confidence)
	}
	w.heard = append(w.heard, whole)
	w.weigh()
	return err
}

// rereadDoubtful asks Tesseract about each word in doubt, in up to two ways. Labels that
// the net read alike share its answers.
func (r *reader) rereadDoubtful() error {
	answers := map[string][]tesseract.Word{}
	for _, w := range r.words {
		read := w.readings[0].Text
		if len(w.heard) == 0 && len(answers[read]) > 0 && w.wantsHearing() {
			w.heard = slices.Clone(answers[read])
			w.weigh()
		}
		for !w.line.Kind.IsMark() && len(w.heard) < 2 && w.wantsHearing() {
			if err := r.ask(w); err != nil {
				return err
			}
		}
		if isWordy(read) && len(w.heard) > 0 && wording.Gist(w.heard[0].Text) == wording.Gist(read) {
			answers[read] = w.heard
		}
	}
	return nil
}

// wantsHearing reports whether Tesseract's answer could raise or clear a flag.
func (w *word) wantsHearing() bool {
	figure := w.readsAsFigure()
	switch {
	case w.mended != "" || w.line.byHand:
		return false
	case len(w.heard) > 0:
		return !figure && w.confidence() < 0.3 && w.line.letters() < sentenceLetters
	case w.line.letters() >= sentenceLetters:
		// Few such lines are cells, and they are the dearest to read.
		return w.confidence() < 0.5
	case isFigureLike(w.text()):
		return w.confidence() > 0.85 && w.confidence() < 0.96
	case w.spellingSupport(w.text()) > 0:
		return w.confidence() < doubtBelow
	}
	return w.confidence() < 0.97 || strings.ContainsAny(w.text(), unnamed)
}
