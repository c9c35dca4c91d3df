package ink

import (
	"image"
	"slices"
)

// takeStreaks sets aside the lines that dirt on a scanner's glass draws: they run
// from edge to edge through the margins, or straight through words.
func (s *Sheet) takeStreaks(letters []*Blob) {
	typed, g := Bounds(letters), newGrid(letters, blobBox, int(3*s.Digit))
	rules := newGrid(s.Rules, ownBox, int(4*s.Digit))
	s.Rules = slices.DeleteFunc(s.Rules, func(r image.Rectangle) bool {
		length, sheet, used := height(r), s.Size[1]/s.Scale, height(typed)
		if r.Dx() > r.Dy() {
			length, sheet, used = width(r), s.Size[0]/s.Scale, width(typed)
		}
		streak := length > 0.97*sheet && used < sheet-10*s.Digit || r.Dy() > r.Dx() && length > 0.3*sheet && !s.endsAtRules(r, rules) && s.cutsWords(r, g)
		if streak {
			s.Streaks = append(s.Streaks, r)
		}
		return streak
	})
}

// endsAtRules is true of an upright that runs from one level rule to another.
func (s *Sheet) endsAtRules(r image.Rectangle, rules *grid) bool {
	meets := func(y int) bool {
		for i := range rules.over(image.Rect(r.Min.X, y, r.Max.X, y+1).Inset(-int(0.5 * s.Digit))) {
			if other := rules.boxes[i]; other.Dx() > other.Dy() {
				return true
			}
		}
		return false
	}
	return meets(r.Min.Y) && meets(r.Max.Y)
}

// cutsWords reports whether most of the lines beside an upright rule go straight on
// beyond it, with less room between than any two cells have.
func (s *Sheet) cutsWords(rule image.Rectangle, letters *grid) bool {
	const fewest = 6
	cut, passed := 0, 0
	x := int(midX(rule))
	for y := rule.Min.Y; y < rule.Max.Y; y += int(s.Digit/2) + 1 {
		left, right := x-int(3*s.Digit), x+int(3*s.Digit)
		for i := range letters.over(image.Rect(left, y, right, y+1)) {
			b := letters.boxes[i]
			if b.Min.X < x {
				left = max(left, b.Max.X)
			}
			if b.Max.X > x {
				right = min(right, b.Min.X)
			}
		}
		if gap := float64(right - left); gap < 0.33*s.Digit {
			cut++
		} else if gap < 5.5*s.Digit {
			passed++
		}
	}
	return cut >= fewest && cut > passed
}
