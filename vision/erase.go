package vision

import (
	"image"
)

// erase whitens the rules, and puts back the strokes of type that cross one.
func erase(dark *image.Gray, rules []stroke) {
	type pixel struct {
		at    int
		value uint8
	}
	const rim = 2
	lifted := make([][][]pixel, len(rules))
	for r, s := range rules {
		extents := s.extents()
		lifted[r] = make([][]pixel, len(extents))
		for step := -rim; step < len(extents)+rim; step++ {
			within := min(max(step, 0), len(extents)-1)
			e := extents[within]
			for y := e[0] - rim; y < e[1]+rim; y++ {
				i, ok := s.offset(dark, s.Box.Min.X+step, y)
				// On the rim, ink that goes on outwards belongs to a letter.
				outward := e[1] + rim
				if y < e[0] {
					outward = e[0] - rim - 1
				}
				if !ok || (y < e[0] || y >= e[1]) && s.darknessAt(dark, step, outward) > 100 {
					continue
				}
				if dark.Pix[i] > 100 {
					lifted[r][within] = append(lifted[r][within], pixel{i, dark.Pix[i]})
				}
				dark.Pix[i] = 0
			}
		}
	}
	for r, s := range rules {
		for step, e := range s.extents() {
			if min(s.darknessAt(dark, step, e[0]-rim-1), s.darknessAt(dark, step, e[1]+rim)) > 100 {
				for _, p := range lifted[r][step] {
					dark.Pix[p.at] = p.value
				}
			}
		}
	}
}
