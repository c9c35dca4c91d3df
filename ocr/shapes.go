package ocr

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/ocr/internal/shape"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// likeness compares one digit with the others on its page.
type likeness struct {
	// far says how unlike each digit it is, where 1 is usual for that digit's own
	// examples. It is NaN where nothing is known.
	far   [10]float64
	known bool
}

// compareShapes learns the page's digits from the figures that are sure, and holds
// every digit against them.
func (r *reader) compareShapes() {
	var examples []shape.Example
	for i, w := range r.words {
		if !isFigureLike(spell(w.chars)) || !w.isPrint() {
			continue
		}
		w.patches = w.cutDigits()
		if text := []rune(w.text()); w.chance() > 0.98 && len(text) == len(w.chars) {
			for k, patch := range w.patches {
				if patch != nil && isDigit(text[k]) {
					examples = append(examples, shape.Example{Patch: patch, Digit: int(text[k] - '0'), Owner: i})
				}
			}
		}
	}
	library := shape.Learn(examples)
	var nearest []float64
	for i, w := range r.words {
		w.shapes = make([]likeness, len(w.patches))
		for k, patch := range w.patches {
			if patch == nil {
				continue
			}
			w.shapes[k] = likeness{library.Distances(patch, i), true}
			if own := w.shapes[k].far[w.chars[k].Rune-'0']; !math.IsNaN(own) {
				nearest = append(nearest, own)
			}
		}
	}
	r.scaleShapes(nearest)
}

// scaleShapes makes distances relative to the page's usual one, or drops them on a
// page with too few digits to tell.
func (r *reader) scaleShapes(nearest []float64) {
	const leastUsual = 0.02
	slices.Sort(nearest)
	for _, w := range r.words {
		if len(nearest) < fewestDigits {
			w.shapes = nil
		}
		for k := range w.shapes {
			for digit := range w.shapes[k].far {
				w.shapes[k].far[digit] /= max(nearest[len(nearest)*3/4], leastUsual)
			}
		}
	}
}

// cutDigits cuts out each of the word's digits, centred on its ink.
func (w *word) cutDigits() []*shape.Patch {
	l := w.line
	patches := make([]*shape.Patch, len(w.chars))
	for k, c := range w.chars {
		if !isDigit(c.Rune) {
			continue
		}
		from, to := w.extentOf(k)
		x, y := l.CentreOfInk(from, to)
		step := l.Height / shape.Digit
		patches[k] = shape.NewPatch(l.Sample(ink.Window{
			X: x - shape.Width*step/2, Y: y - shape.Height*step/2, Step: step, Width: shape.Width, Height: shape.Height, From: from, To: to,
		}))
	}
	return patches
}

// extentOf gives the columns of a character: out to the least ink between it and
// each neighbour.
func (w *word) extentOf(k int) (from, to int) {
	l := w.line
	x := l.x(w.chars[k].Frame)
	from, to = max(w.from, int(x-0.62*l.Height)), min(w.to, int(x+0.62*l.Height)+1)
	if k > 0 {
		from = max(from, l.Valley(l.x(w.chars[k-1].Frame), x, shareOf(w.chars[k-1].Rune)))
	}
	if k+1 < len(w.chars) {
		to = min(to, l.Valley(x, l.x(w.chars[k+1].Frame), 1-shareOf(w.chars[k+1].Rune)))
	}
	return from, to
}

// shareOf is the part of the way from a character's centre to a digit's that is its own.
func shareOf(r rune) float64 {
	if slices.Contains([]rune(".,·'()"), r) {
		return 0.3
	}
	return 0.5
}

func (s likeness) nearest() (digit int, far float64) {
	far = math.Inf(1)
	for d, f := range s.far {
		if s.known && f < far {
			digit, far = d, f
		}
	}
	return digit, far
}

// shapeSupport counts against a text each digit that is less like its examples than
// like those of another digit.
func (w *word) shapeSupport(text string) float64 {
	chars, against := []rune(text), 0.0
	for k, s := range w.shapes {
		_, best := s.nearest()
		if math.IsInf(best, 1) {
			continue
		}
		// A text that differs in another way gains nothing over the net's own.
		digit := w.chars[k].Rune
		if len(chars) == len(w.chars) && isDigit(chars[k]) {
			digit = chars[k]
		}
		// A digit that is like none of the page's is in another face, and is no witness.
		if far := s.far[digit-'0']; !math.IsNaN(far) {
			against += min(5*math.Log((far+0.3)/(best+0.3)), 7) / max(best, 1)
		}
	}
	return -against
}

// shapeProposals gives the net's text with each digit in turn as its shape has it.
func (w *word) shapeProposals() (texts []string) {
	for k, s := range w.shapes {
		if digit, far := s.nearest(); !math.IsInf(far, 1) && rune('0'+digit) != w.chars[k].Rune {
			text := []rune(spell(w.chars))
			text[k] = rune('0' + digit)
			texts = append(texts, string(text))
		}
	}
	return texts
}

// misshapen is how unlike the page's examples the word's worst digit is, beyond what
// its other digits show to be due to the face. It is 0 where nothing is known.
func (w *word) misshapen() float64 {
	var fars []float64
	text := []rune(w.text())
	for k, s := range w.shapes {
		if len(text) == len(w.chars) && s.known && isDigit(text[k]) && !math.IsNaN(s.far[text[k]-'0']) {
			fars = append(fars, s.far[text[k]-'0'])
		}
	}
	if len(fars) == 0 {
		return 0
	}
	slices.Sort(fars)
	if len(fars) == 1 {
		return fars[0] / 2
	}
	return fars[len(fars)-1] / max(fars[(len(fars)-1)/2], 1)
}
