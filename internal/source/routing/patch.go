package routing

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/page"
)

// patch is a place in a typed table where the page shows print that the text layer lacks:
// a heading or a figure that is a picture, or that was turned into curves.
type patch struct {
	box page.Box
	// hides says that it was pasted over a figure of the text layer.
	hides bool
}

// patches takes the pictures that are not read as tables of their own.
func (s *visit) patches(pictures []inset) (found []patch) {
	const tallest, mostDrawings = 120, 400
	p := &s.content.Page
	if len(pictures) == 0 && (len(p.Drawings) == 0 || len(p.Drawings) > mostDrawings) {
		return nil
	}
	typed, hidden := indexWords(p.Words), indexWords(s.content.Hidden)
	figures := slices.DeleteFunc(slices.Clone(p.Words), func(w page.Word) bool { return w.Turn != 0 || !figure.Like(w.Text) })
	for _, in := range pictures {
		switch {
		case in.box.Height() > tallest:
		case slices.ContainsFunc(hidden.at(in.box), func(i int) bool { return figure.Like(hidden.words[i].Text) }):
			found = append(found, patch{in.box, true})
		case len(typed.at(in.box)) == 0 && standsAmong(in.box, figures) && s.showsPrint(in):
			found = append(found, patch{box: in.box})
		}
	}
	if len(p.Drawings) > mostDrawings {
		return found
	}
	curves := slices.DeleteFunc(slices.Clone(p.Drawings), func(d page.Box) bool {
		return d.Height() > 20 || slices.ContainsFunc(pictures, func(in inset) bool { return in.box.Intersect(d).Area() > 0 })
	})
	var cells []page.Word
	for _, phrase := range phrasesOf(curves) {
		if size, ok := rowSize(phrase.box, p.Words); ok && len(typed.at(phrase.box)) == 0 {
			cells = append(cells, page.Word{Box: phrase.box, Size: size})
		}
	}
	for _, cell := range cells {
		// A column of curves alone is of figures if they differ in width, which icons do not.
		unlike := slices.DeleteFunc(slices.Clone(cells), func(other page.Word) bool {
			return math.Abs(other.Box.Width()-cell.Box.Width()) < 0.02 || other.Box.Width() < other.Size
		})
		if hasColumn(cell, figures, 2) || hasColumn(cell, unlike, 2) {
			found = append(found, patch{box: cell.Box.Grow(1, 1)})
		}
	}
	return found
}

// standsAmong is true of a box that heads a column of figures or lies within one, or that labels a row of them.
func standsAmong(box page.Box, figures []page.Word) bool {
	var row []page.Word
	for _, w := range figures {
		shared := w.Box.Intersect(box)
		if shared.Height() > w.Size/2 && box.Height() < 3*w.Size && w.Box.X0 > box.X1 {
			row = append(row, w)
		}
		if shared.Width() > w.Box.Width()/2 && w.Box.Top > box.Top && shared.Height() > -2*w.Size && hasColumn(w, figures, 2) {
			return true
		}
	}
	return len(slices.DeleteFunc(row, func(w page.Word) bool { return !hasColumn(w, figures, 1) })) >= 2
}

// hasColumn is true of a figure that has so many others set under or over it.
func hasColumn(w page.Word, figures []page.Word, least int) bool {
	for _, other := range figures {
		if pitch := math.Abs(other.Box.MidY() - w.Box.MidY()); pitch > w.Size/2 && pitch < 6*w.Size && misalignment(w.Box, other.Box) < 1.5 {
			least--
		}
	}
	return least <= 0
}

func misalignment(a, b page.Box) float64 {
	return min(math.Abs(a.X0-b.X0), math.Abs(a.X1-b.X1), math.Abs(a.MidX()-b.MidX()))
}

// rowSize is ok for curves as tall as a digit that stand in a typed row, and gives the size of its type.
func rowSize(box page.Box, words []page.Word) (size float64, ok bool) {
	for _, w := range words {
		if math.Abs(w.Box.Top+0.1*w.Size-box.Top) < 0.12*w.Size && box.Height() > 0.6*w.Size && box.Height() < w.Size {
			return w.Size, true
		}
	}
	return 0, false
}

// showsPrint tells lettering from a photograph or a stripe. An error comes up again when the patch is read.
func (s *visit) showsPrint(in inset) bool {
	glyphs, err := s.glyphsIn(in)
	return err != nil || len(phrasesOf(glyphs)) > 0 || len(glyphs) > 1
}

// read gives what the picture shows in the patch, or else a word of unread ink.
func (p patch) read(seen []page.Word, typed wordIndex) (words []page.Word) {
	for _, w := range seen {
		if p.box.Contains(w.Box.MidX(), w.Box.MidY()) && len(typed.at(w.Box)) == 0 {
			if p.hides {
				w.Doubts = append(slices.Clip(w.Doubts), page.LayerDisagrees)
			}
			words = append(words, w)
		}
	}
	if len(words) == 0 && !p.hides {
		return []page.Word{{Box: p.box.Round(), Size: min(p.box.Height(), 10), Scanned: true, Doubts: []page.Doubt{page.Unreadable}}}
	}
	return words
}
