package vision

import (
	"image"
	"image/color"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// surround is what a photograph shows besides the page: a desk, a cloth, the book's cover.
// It reaches the picture's edge, is much wider than a line of type, and has no clean paper:
// it is dark, or grained all over more faintly than print.
type surround struct {
	// mask has a pixel for each square block of the picture, or is nil if there is no surround.
	mask *image.Gray
	// side is that of a block, in pixels.
	side int
}

func (s surround) holds(r image.Rectangle) bool {
	return s.mask != nil && s.mask.GrayAt(min((r.Min.X+r.Max.X)/2/s.side, s.mask.Rect.Dx()-1), min((r.Min.Y+r.Max.Y)/2/s.side, s.mask.Rect.Dy()-1)).Y != 0
}

// contrast is the share of a tile's light, of 255, that its darkest pixel lacks.
func contrast(tiles cv.Tiles) *image.Gray {
	return cv.Darkness(cv.Crop(tiles.Most, tiles.Most.Rect), tiles.Least, cv.Filled(1, 1, 40), 1)
}

// setting is a glyph's contrast, and the brightness and the contrast of the paper around it.
type setting struct{ print, white, grain uint8 }

func (f findings) settings(contrasts *image.Gray) []setting {
	settings := make([]setting, len(f.glyphs))
	var around []uint8
	for i, box := range f.glyphs {
		near := image.Rectangle{box.Min.Div(f.tiles.By), box.Max.Div(f.tiles.By)}.Inset(-1 - int(f.digit/2)/f.tiles.By).Intersect(contrasts.Rect)
		around = around[:0]
		for y := near.Min.Y; y < near.Max.Y; y++ {
			around = append(around, contrasts.Pix[y*contrasts.Stride:][near.Min.X:near.Max.X]...)
			settings[i].white = max(settings[i].white, slices.Max(f.tiles.Most.Pix[y*contrasts.Stride:][near.Min.X:near.Max.X]))
		}
		slices.Sort(around)
		settings[i].grain, settings[i].print = around[len(around)/8], around[len(around)-1]
	}
	return settings
}

// usualSetting leans to clean paper and strong print, since some glyphs are only a cloth's weave.
func usualSetting(settings []setting) (white, grain, print int) {
	var whites, grains, prints [256]int
	for _, s := range settings {
		whites[s.white]++
		grains[s.grain]++
		prints[s.print]++
	}
	return levelAt(&whites, 0.5), levelAt(&grains, 0.3), levelAt(&prints, 0.7)
}

// findSurround also gives the outline of what is printed: points that, with the surround
// left out, have all ink and a margin between them.
func (f findings) findSurround() (surround, []point) {
	contrasts := contrast(f.tiles)
	settings := f.settings(contrasts)
	white, grain, print := usualSetting(settings)
	per := max(int(1.2*f.digit)/f.tiles.By, 2)
	s := surround{side: per * f.tiles.By}
	w, h := (contrasts.Rect.Dx()+per-1)/per, (contrasts.Rect.Dy()+per-1)/per
	type block struct{ tiles, calm, dark, strong, marked int }
	blocks := make([]block, w*h)
	for y := range contrasts.Rect.Dy() {
		row, lights := blocks[y/per*w:], f.tiles.Most.Pix[y*contrasts.Stride:]
		for x, v := range contrasts.Pix[y*contrasts.Stride:][:contrasts.Stride] {
			b := &row[x/per]
			b.tiles++
			if int(v) <= max(2*grain+4, 16) {
				b.calm++
			} else if int(v) > min(2*grain+16, 44) {
				b.marked++
			}
			if 100*int(lights[x]) < 45*white {
				b.dark++
			} else if 100*int(v) > 78*print {
				b.strong++
			}
		}
	}
	foreign := cv.New(w, h)
	for i, b := range blocks {
		if 10*b.dark > 9*b.tiles || 5*b.calm < b.tiles && 12*b.strong < b.tiles {
			foreign.Pix[i] = 255
		}
	}
	if len(f.glyphs) > 0 {
		// A glyph that stands out from what is around it is type, however dim the light or rough the paper.
		words := cv.New(w, h)
		for i, g := range f.glyphs {
			if int(settings[i].print) > 4*int(settings[i].grain)+40 && 2*int(settings[i].print) > print {
				at := g.Min.Add(g.Max).Div(2 * s.side)
				words.SetGray(at.X, at.Y, color.Gray{Y: 255})
			}
		}
		s.mask = reachingTheEdge(foreign, cv.Dilate(words, 3, 3))
	}
	var outline []point
	for y := range h {
		first, last := w, -1
		for x, b := range blocks[y*w:][:w] {
			if b.marked > 0 && (s.mask == nil || s.mask.Pix[y*w+x] == 0) {
				first, last = min(first, x), x
			}
		}
		if last < 0 {
			continue
		}
		box := image.Rect(first*s.side, y*s.side, (last+1)*s.side, (y+1)*s.side).Inset(-2*s.side - f.tiles.By).Intersect(image.Rectangle{Max: f.size})
		for _, x := range []int{box.Min.X, (box.Min.X + box.Max.X) / 2, box.Max.X} {
			outline = append(outline, point{float64(x), float64(box.Min.Y)}, point{float64(x), float64(box.Max.Y)})
		}
	}
	return s, outline
}

// reachingTheEdge keeps the wide foreign areas that reach the picture's edge, and adds the
// paper's own edge to them. No block with a word in it is kept.
func reachingTheEdge(foreign, words *image.Gray) *image.Gray {
	var mask *image.Gray
	closed := cv.Close(foreign, 3, 3)
	for i, v := range words.Pix {
		closed.Pix[i] &^= v
	}
	for _, b := range ink.Blobs(cv.Open(closed, 3, 3)) {
		if b.Box.In(foreign.Rect.Inset(1)) {
			continue
		}
		if mask == nil {
			mask = cv.New(foreign.Rect.Dx(), foreign.Rect.Dy())
		}
		b.Paint(mask, image.Point{}, 1, 255)
	}
	if mask == nil {
		return nil
	}
	mask = cv.Close(mask, 5, 5)
	for i, v := range words.Pix {
		mask.Pix[i] &^= v
	}
	return mask
}
