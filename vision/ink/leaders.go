package ink

import (
	"image"
	"slices"
)

// isFatDot is true of a point so heavily printed that it is as tall as a small letter.
func (s *Sheet) isFatDot(b *Blob) bool {
	w, h := width(b.Box), height(b.Box)
	return max(w, h) < 0.52*s.Digit && h < 1.3*w && w < 1.4*h && b.Solidity() > 0.62 && len(b.Runs) == b.Box.Dy()
}

// takeLeaders drops the rows of dots that no type stands between: four or more, or fewer
// that lead from one figure to the next on a line that has longer ones.
func (s *Sheet) takeLeaders(marks []*Blob, pieces []*Piece, walls *grid) []*Blob {
	var letters []*Blob
	for _, p := range pieces {
		letters = append(letters, p.Blobs...)
	}
	between := newGrid(letters, blobBox, int(3*s.Digit))
	// Dashes lead only along the baseline: higher up, they stand for nil.
	dashed := func(b *Blob) bool {
		for i := range between.over(grown(b.Box, 12*s.Digit, 0)) {
			if float64(between.boxes[i].Max.Y-b.Box.Max.Y) < 0.12*s.Digit {
				return true
			}
		}
		return false
	}
	isDot := func(b *Blob) bool {
		w, h := width(b.Box)/s.Digit, height(b.Box)/s.Digit
		return w < 0.33 && h < 0.3 || w < 0.45 && h < 0.4 && w < 1.8*h && b.Solidity() > 0.5 || s.isFatDot(b) || w < 0.5 && h < 0.17 && dashed(b)
	}
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 1.3*s.Digit, 1) }
	var long []image.Rectangle
	groups := slices.DeleteFunc(cluster(marks, blobBox, reach, 3*s.Digit, func(a, b *Blob) bool {
		span := a.Box.Union(b.Box)
		return isDot(a) && isDot(b) && !between.hits(image.Rect(min(a.Box.Max.X, b.Box.Max.X), span.Min.Y-int(0.25*s.Digit), span.Max.X-1, span.Max.Y))
	}), func(group []*Blob) bool {
		// The scraps of an asterisk are dots too, but not in a row.
		box := Bounds(group)
		if len(group) < 4 || height(box) > 0.35*s.Digit && width(box) < 2*s.Digit {
			return false
		}
		// Nor do umlauts and the dots of i and j lead anywhere.
		if !slices.ContainsFunc(group, func(b *Blob) bool { return !between.hits(b.Box.Add(image.Pt(0, int(0.3*s.Digit)))) }) {
			return false
		}
		long = append(long, box)
		return true
	})
	leaders := newGrid(long, ownBox, int(8*s.Digit))
	return slices.Concat(slices.DeleteFunc(groups, func(group []*Blob) bool {
		box := Bounds(group)
		if len(group) < 2 || slices.ContainsFunc(group, func(b *Blob) bool { return 2*b.Area < group[0].Area || b.Area > 2*group[0].Area }) {
			return false
		}
		// Dots that stand for nil have room on both sides, or a rule.
		var before, after bool
		for i := range between.over(grown(box, 0.62*s.Digit, 0)) {
			if letter := between.boxes[i]; float64(letter.Max.Y-box.Max.Y) < 0.2*s.Digit && !walled(walls, letter, box) {
				before, after = before || letter.Min.X < box.Min.X, after || letter.Max.X > box.Max.X
			}
		}
		return before && after && leaders.hits(grown(box, 60*s.Digit, 0))
	})...)
}
