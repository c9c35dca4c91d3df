package ocr

import (
	"image"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/vision/ink"
)

// markBlotted notes the words that a streak, a blot, a stamp or a punch hole may hide part of.
func (r *reader) markBlotted() {
	for _, streak := range r.sheet.Streaks {
		for _, w := range r.words {
			w.blotted = w.blotted || streak.Overlaps(w.box().Inset(2)) && !isWordy(w.text())
		}
	}
	for _, blot := range r.sheet.Blots {
		for _, w := range r.words {
			reach := int(0.7 * w.line.Height)
			box := w.box().Inset(reach / 4)
			box.Min.X, box.Max.X = w.box().Min.X-reach, w.box().Max.X+reach
			if !w.blotted && blot.Box.Overlaps(box) {
				over := blot.Within(box)
				// The scrap of a rule beside a figure is too thin to hide a digit.
				w.blotted = over != nil && 8*over.Area > reach*reach && (2*over.Box.Dx() > reach || over.Box.Overlaps(w.box()))
			}
		}
	}
}

// markBesideTurned notes the figures that may have lost a digit to turned type: the
// broken digits of a tight column can pass for that, and then read badly.
func (r *reader) markBesideTurned() {
	for _, turned := range r.words {
		if turned.line.Quarters == 0 || turned.confidence() >= doubtBelow && len(turned.chars) > 3 {
			continue
		}
		near, reach := turned.line.OnSheet(turned.line.Box), int(0.4*r.sheet.Digit)
		near.Min.X, near.Max.X = near.Min.X-reach, near.Max.X+reach
		for _, w := range r.words {
			w.blotted = w.blotted || w.line.Quarters == 0 && near.Overlaps(w.box()) && isFigureLike(w.text())
		}
	}
}

// markRuled notes the figures that a level rule strikes out, and those so close above
// one that it has taken the tails of their commas.
func (r *reader) markRuled() {
	level := slices.DeleteFunc(slices.Clone(r.sheet.Rules), func(rule image.Rectangle) bool { return rule.Dy() > rule.Dx() })
	for _, w := range r.words {
		if !w.isPrint() || w.line.Quarters != 0 || !isFigureLike(w.text()) {
			continue
		}
		along := func(top, bottom float64) bool {
			band := w.beside(w.ink.Min.X, 0, top, float64(w.ink.Dx())/w.line.Height, bottom)
			return slices.ContainsFunc(level, func(rule image.Rectangle) bool {
				y := (rule.Min.Y + rule.Max.Y) / 2
				return y >= band.Min.Y && y < band.Max.Y && 3*(min(rule.Max.X, band.Max.X)-max(rule.Min.X, band.Min.X)) > 2*band.Dx()
			})
		}
		w.blotted, w.underlined = w.blotted || along(-0.72, -0.25), along(-0.05, 0.25)
	}
}

// markOvergrown notes the figures in which a digit has grown together with other ink.
// Where many have tall digits, that is the page's face.
func (r *reader) markOvergrown() {
	var tall []*word
	figures := 0
	for _, w := range r.words {
		l := w.line
		if !w.isPrint() || !isFigureLike(w.text()) || strings.ContainsAny(w.text(), "()[]$/†*^") {
			continue
		}
		figures++
		if slices.ContainsFunc(l.Blobs, func(b *ink.Blob) bool {
			return b.Box.In(w.ink) && float64(b.Box.Dy()) > 1.33*max(l.Height, r.sheet.Digit)
		}) {
			tall = append(tall, w)
		}
	}
	for _, w := range tall {
		w.blotted = w.blotted || 8*len(tall) < figures+8
	}
}

// markBlurred must run before the columns have pulled their figures into line.
func (r *reader) markBlurred() {
	for _, w := range r.words {
		w.blurred = w.column.blursMarks(w.text())
	}
}

// markShaky notes the figures among doubtful ones. Where the readers fail that often,
// they are also sure of what is wrong.
func (r *reader) markShaky() {
	const fewest = 5
	doubted := map[*word]bool{}
	for _, w := range r.words {
		doubted[w] = w.mended == "" && w.confidence() < 0.7
	}
	for _, w := range r.words {
		if w.column == nil || len(w.column.words) < fewest {
			continue
		}
		count := 0
		for _, other := range w.column.words {
			if doubted[other] {
				count++
			}
		}
		w.shaky = 5*count >= 2*len(w.column.words)
	}
}

// findClosingSpecks notes the stop behind a figure in a column that has no other, or behind a figure's mark that
// the page often has without one.
func (r *reader) findClosingSpecks() {
	const often = 5
	counts := map[string]int{}
	for _, w := range r.words {
		counts[w.text()]++
	}
	isStopped := func(w *word) bool { return strings.HasSuffix(w.text(), ".") }
	for i, w := range r.words {
		bare := strings.TrimSuffix(w.text(), ".")
		switch {
		case !isStopped(w) || i+1 < len(r.words) && r.words[i+1].line == w.line && isFigureLike(r.words[i+1].text()):
		case isFigureLike(bare):
			w.specked = w.column.isOfFigures() && w.column.above > 1 && len(w.column.words) >= often && !slices.ContainsFunc(w.column.words, isStopped)
		default:
			w.specked = i > 0 && isFigureLike(r.words[i-1].text()) && counts[bare] >= often && counts[w.text()] == 1
		}
	}
	for _, w := range r.words {
		if w.specked {
			w.weigh()
		}
	}
}
