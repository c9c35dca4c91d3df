package ocr

import "strings"

// joinAtLostPoints makes one figure of two numbers that only a narrow gap keeps
// apart, where their column has a point or a comma in that place.
func (r *reader) joinAtLostPoints() {
	joined := r.words[:0]
	for _, w := range r.words {
		if n := len(joined); n > 0 && lacksPointBetween(joined[n-1], w) {
			whole := newWord(w.line, joined[n-1].from, w.to)
			whole.column, whole.gapped = joined[n-1].lineColumn(w), true
			whole.weigh()
			joined[n-1] = whole
		} else {
			joined = append(joined, w)
		}
	}
	r.words = joined
}

func lacksPointBetween(a, b *word) bool {
	if a.line != b.line || !isFigureLike(a.text()) || !isFigureLike(b.text()) {
		return false
	}
	end, ok := a.lineColumn(b).usual()
	places := strings.Count(end, "9")
	return ok && places > 0 && places == len(digitsOf(b.text())) && ending(b.text()) == "" && isDigit(rune(b.text()[0])) &&
		ending(a.text()) != end
}

// lineColumn is the column of the wider of two words.
func (w *word) lineColumn(next *word) *column {
	if w.ink.Dx() > next.ink.Dx() {
		return w.column
	}
	return next.column
}
