package ocr

import (
	"github.com/crossfoot/crossfoot/ocr/internal/shape"
	"github.com/crossfoot/crossfoot/page"
)

// fewestDigits is what a page needs for its digits to say anything of each other.
const fewestDigits = 40

// sortShapes gives each digit its class, so that later a failed check or a correction can
// reach all that look like it.
func (r *reader) sortShapes() (shapes []page.Shape) {
	var examples []shape.Example
	var classOf []*int
	for i, w := range r.words {
		text := []rune(w.text())
		if len(text) != len(w.patches) || !w.readsAsFigure() {
			continue
		}
		w.classes = make([]int, len(text))
		for k, patch := range w.patches {
			if patch != nil && isDigit(text[k]) {
				examples, classOf = append(examples, shape.Example{Patch: patch, Digit: int(text[k] - '0'), Owner: i}), append(classOf, &w.classes[k])
			}
		}
	}
	if len(examples) < fewestDigits {
		return nil
	}
	for _, class := range shape.Sort(examples) {
		shapes = append(shapes, class.Mean.Picture().Pix)
		for _, member := range class.Members {
			*classOf[member] = len(shapes)
		}
	}
	return shapes
}
