package vision

import (
	"image"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// faintRule is the least darkness of a rule. It is lower than that of ink, since
// length tells a rule from a stain.
const faintRule = 22

// thickestRule is in digit heights.
const thickestRule = 0.42

// stroke is a long, thin, even run of darkness. A vertical one is kept transposed,
// so that one piece of code serves both.
type stroke struct {
	*ink.Blob
	down     bool
	darkness int
	// even holds only the darkness that runs the stroke's way.
	even *image.Gray
}

func (s stroke) box() image.Rectangle {
	if s.down {
		return ink.Transposed(s.Box)
	}
	return s.Box
}

// liftRules takes the rules out of dark, and lists them.
func liftRules(dark *image.Gray, digit float64) []image.Rectangle {
	// An em dash is 1.4 digits long, and a bracket 1.3 high.
	across := strokes(dark, cv.Open(dark, 2*digit, 1), false, digit)
	down := strokes(dark, cv.Open(dark, 1, 1.55*digit), true, digit)
	all := slices.Concat(across, down)
	var bands []band
	var boxes []image.Rectangle
	for _, s := range all {
		if !isLetterStem(s, all, dark, digit) {
			bands, boxes = append(bands, band{s.down, s.Box.Min.X, s.extents(), s.darkness}), append(boxes, s.box())
		}
	}
	erase(dark, bands, digit)
	return boxes
}

func strokes(dark, opened *image.Gray, down bool, digit float64) []stroke {
	// A stroke must stand out from what is beside it, and keeps only its core.
	w, h := 1.0, 0.3*digit
	if down {
		w, h = h, w
	}
	mask := cv.Cores(cv.Dilate(opened, w, h), opened, dark, faintRule)
	var found []stroke
	for _, whole := range ink.Blobs(mask) {
		for _, b := range thinParts(whole, down, digit) {
			even, actual := 0, 0
			for _, run := range b.Runs {
				for i := run.Y*dark.Stride + run.X0; i < run.Y*dark.Stride+run.X1; i++ {
					even, actual = even+int(opened.Pix[i]), actual+int(dark.Pix[i])
				}
			}
			s := stroke{b, down, actual / b.Area, opened}
			if down {
				s.Blob = b.Transposed()
			}
			// Blurred type runs together too, but is uneven.
			if s.standsOut(dark, digit, float64(even)/float64(actual)) {
				found = append(found, s)
			}
		}
	}
	return found
}

// thinParts gives a blob if it is long and thin, or else what is left of it beside
// a blot or a black cell.
func thinParts(b *ink.Blob, down bool, digit float64) []*ink.Blob {
	lengthOf := func(b *ink.Blob) float64 { return float64(b.Box.Dx()) }
	across := (*ink.Blob).Transposed
	if down {
		lengthOf, across = func(b *ink.Blob) float64 { return float64(b.Box.Dy()) }, func(b *ink.Blob) *ink.Blob { return b }
	}
	switch length := lengthOf(b); {
	case length < 1.5*digit:
		return nil
	case float64(b.Area) <= thickestRule*digit*length:
		return []*ink.Blob{b}
	}
	var parts []*ink.Blob
	for _, part := range ink.Connect(slices.DeleteFunc(across(b).Runs, func(r ink.Run) bool { return float64(r.Length()) > thickestRule*digit })) {
		if part = across(part); lengthOf(part) > 4*digit {
			parts = append(parts, part)
		}
	}
	return parts
}

// standsOut is stricter with a stroke no longer than a word, whose serifs may touch.
func (s stroke) standsOut(dark *image.Gray, digit, evenness float64) bool {
	free := s.clear(dark, digit)
	if s.down && float64(s.Box.Dx()) > 4*digit && evenness > 0.8 {
		// No type makes so long an upright, however much touches it.
		return true
	}
	if !s.down && float64(s.Box.Dx()) < 10*digit {
		return free > 0.85 || free > 0.5 && evenness > 0.8
	}
	return free > 0.8 || free > 0.45 && evenness > 0.45
}

// extents gives, for each step along the stroke, where it begins and ends across.
func (s stroke) extents() [][2]int {
	extents := make([][2]int, s.Box.Dx())
	for _, run := range s.Runs {
		for x := run.X0; x < run.X1; x++ {
			e := &extents[x-s.Box.Min.X]
			if e[1] == 0 {
				e[0] = run.Y
			}
			e[1] = run.Y + 1
		}
	}
	return extents
}

// clear is the share of the stroke's length that has paper on both sides, or the
// other line of a double rule.
func (s stroke) clear(dark *image.Gray, digit float64) float64 {
	off, free := int(0.08*digit)+1, 0
	isFree := func(step, across int) bool {
		v := s.darknessAt(dark, step, across)
		return v < max(s.darkness*6/10, faintRule) || 10*s.darknessAt(s.even, step, across) >= 8*v
	}
	for i, e := range s.extents() {
		if isFree(i, e[0]-1-off) && isFree(i, e[1]+off) {
			free++
		}
	}
	return float64(free) / float64(s.Box.Dx())
}

func (s stroke) darknessAt(dark *image.Gray, step, across int) int {
	return valueAt(dark, s.down, s.Box.Min.X+step, across)
}

// isLetterStem tells the short strokes of large type from short rules, which meet
// a longer rule, line up with one, or are thin and stand free.
func isLetterStem(s stroke, all []stroke, dark *image.Gray, digit float64) bool {
	length := float64(s.Box.Dx())
	if length > 4*digit {
		return false
	}
	near := s.box().Inset(-int(0.25*digit) - 1)
	// A written stroke may come close to the rules of its row, but seldom runs into both.
	written := s.down && (s.isInColumn(all, digit) || s.hasItsLikeBeside(dark, digit))
	if written {
		near = s.box().Inset(-1)
	}
	// The two lines of a double rule lie at one end, and count once.
	var ends [2]int
	for _, other := range all {
		if float64(other.Box.Dx()) <= 4*digit {
			continue
		}
		// The strokes of two rows may meet across the rule between them.
		crossed := written && min(other.Box.Min.Y-s.Box.Min.X, s.Box.Max.X-other.Box.Max.Y) > int(digit/2)
		if other.down != s.down && other.box().Overlaps(near) && !crossed {
			if other.Box.Min.Y < (s.Box.Min.X+s.Box.Max.X)/2 {
				ends[0] = 1
			} else {
				ends[1] = 1
			}
		}
		gap := max(other.Box.Min.X-s.Box.Max.X, s.Box.Min.X-other.Box.Max.X)
		if other.down == s.down && other.Box.Min.Y < s.Box.Max.Y && s.Box.Min.Y < other.Box.Max.Y && float64(gap) < 6*digit {
			return false
		}
	}
	if written && ends[0]+ends[1] < 2 {
		return true
	}
	// A descender meets the rule below it, but not the one above as well.
	// One as stout as a bold letter is a letter, though it stands clear.
	thickness := float64(s.Area) / length
	if met := ends[0] + ends[1]; met > 1 || met == 1 && (!s.down || thickness <= 0.115*length && s.clear(dark, digit) > 0.8) {
		return false
	}
	if thickness > 0.085*length {
		return true
	}
	if s.down {
		// A written 4 or 7 has its bar across it.
		free := s.clear(dark, digit)
		return free < 0.85 || free < 0.96 && length < 2.5*digit
	}
	return s.isAlone(dark, digit)
}

// isInColumn is true of an upright with long ones close on both sides, as a written 1 has.
func (s stroke) isInColumn(all []stroke, digit float64) bool {
	var sides [2]bool
	for _, other := range all {
		off := float64(other.Box.Min.Y-s.Box.Min.Y) / digit
		if other.down && other.Box.Dx() > 3*s.Box.Dx() && other.Box.Min.X < s.Box.Min.X && other.Box.Max.X > s.Box.Max.X && math.Abs(off) > 0.5 && math.Abs(off) < 5 {
			sides[0], sides[1] = sides[0] || off < 0, sides[1] || off > 0
		}
	}
	return sides[0] && sides[1]
}

// hasItsLikeBeside is true of an upright next to ink that is as tall. Type is shorter than its rules.
func (s stroke) hasItsLikeBeside(dark *image.Gray, digit float64) bool {
	inked := 0
	for step := range s.Box.Dx() {
		for off := int(0.2*digit) + 1; off < int(1.2*digit); off++ {
			if max(s.darknessAt(dark, step, s.Box.Min.Y-off), s.darknessAt(dark, step, s.Box.Max.Y+off)) > touching {
				inked++
				break
			}
		}
	}
	return 10*inked > 8*s.Box.Dx()
}

// isAlone is true of a dash that stands for nil, and false of a rule over or under a figure.
func (s stroke) isAlone(dark *image.Gray, digit float64) bool {
	inked := 0
	for step := range s.Box.Dx() {
		for off := int(0.2 * digit); off < int(0.65*digit); off++ {
			if max(s.darknessAt(dark, step, s.Box.Min.Y-off), s.darknessAt(dark, step, s.Box.Max.Y+off)) > touching {
				inked++
			}
		}
	}
	return float64(inked) < 0.02*digit*float64(s.Box.Dx()) && float64(s.Box.Dx()) < 3.2*digit
}
