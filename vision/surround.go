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
	return cv.Darkness(cv.Crop(tiles.Most, tiles.Most.Rect), tiles.Least, cv.Filled(1, 1, 40), 1, 0)
}

// setting is a glyph's contrast, and the brightness and the contrast of the paper around it.
type setting struct {
	strength, white, grain uint8
	// onPaper is false where much around it is dark, as at the edge of the page.
	onPaper bool
}

// standsOut is true of type, however dim the light or rough the paper.
func (s setting) standsOut() bool { return s.onPaper && int(s.strength) > 4*int(s.grain)+40 }

func (f findings) settings(contrasts *image.Gray) []setting {
	settings := make([]setting, len(f.glyphs))
	var around, lights []uint8
	for i, box := range f.glyphs {
		near := image.Rectangle{box.Min.Div(f.tiles.By), box.Max.Div(f.tiles.By)}.Inset(-1 - int(f.digit/2)/f.tiles.By).Intersect(contrasts.Rect)
		around, lights = around[:0], lights[:0]
		for y := near.Min.Y; y < near.Max.Y; y++ {
			around = append(around, contrasts.Pix[y*contrasts.Stride:][near.Min.X:near.Max.X]...)
			lights = append(lights, f.tiles.Most.Pix[y*contrasts.Stride:][near.Min.X:near.Max.X]...)
		}
		white, dark := slices.Max(lights), 0
		for _, v := range lights {
			if v < white/2 {
				dark++
			}
		}
		settings[i] = setting{slices.Max(around), white, uint8(levelAt(histogram(around, 1), 0.125)), 3*dark < len(lights)}
	}
	return settings
}

// usualSetting leans to clean paper and strong print, since some glyphs are only a cloth's weave.
func usualSetting(settings []setting) (white, grain, strength int) {
	const fewest = 30
	if plain := slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return !s.standsOut() }); len(plain) >= fewest {
		settings = plain
	}
	var whites, grains, strengths [256]int
	for _, s := range settings {
		whites[s.white]++
		grains[s.grain]++
		strengths[s.strength]++
	}
	return levelAt(&whites, 0.5), levelAt(&grains, 0.3), levelAt(&strengths, 0.7)
}

// block counts the tiles of a square about a line high by what they show.
type block struct {
	tiles int
	// calm tiles are as even as paper, marked ones have some ink, and strong ones as much contrast as type.
	calm, marked, strong int
	// dark tiles have no light in them, and white ones some as pure as a screen's.
	dark, white int
}

// isForeign is false of small, pale type, which is grained all over too, but has pure white in it.
func (b block) isForeign() bool {
	return 10*b.dark > 9*b.tiles || 5*b.calm < b.tiles && 12*b.strong < b.tiles && 2*b.white < b.tiles
}

// blocks go row by row, and have so many tiles a side.
func (f findings) blocks(contrasts *image.Gray, settings []setting, per int) (blocks []block, w, h int) {
	white, grain, strength := usualSetting(settings)
	w, h = (contrasts.Rect.Dx()+per-1)/per, (contrasts.Rect.Dy()+per-1)/per
	blocks = make([]block, w*h)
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
			if lights[x] > 240 {
				b.white++
			}
			if 100*int(lights[x]) < 45*white {
				b.dark++
			} else if 100*int(v) > 78*strength {
				b.strong++
			}
		}
	}
	return blocks, w, h
}

// words marks the blocks that have dark type in them.
func (f findings) words(settings []setting, side, w, h int) *image.Gray {
	words := cv.New(w, h)
	_, _, strength := usualSetting(settings)
	for i, g := range f.glyphs {
		if at := g.Min.Add(g.Max).Div(2 * side); settings[i].standsOut() && 2*int(settings[i].strength) > strength {
			words.SetGray(at.X, at.Y, color.Gray{Y: 255})
		}
	}
	return words
}

// lightWords gives the blocks in which a letter or a word stands light on a dark fill.
func (f findings) lightWords(settings []setting, side int) (words []image.Rectangle) {
	white, _, _ := usualSetting(settings)
	for _, b := range ink.Blobs(above(f.tiles.Most, uint8(white*6/10))) {
		box := image.Rectangle{b.Box.Min.Mul(f.tiles.By), b.Box.Max.Mul(f.tiles.By)}
		if tall := float64(box.Dy()) / f.digit; tall > 0.7 && tall < 2.5 && b.Solidity() > 0.45 && f.liesOnAFill(b.Box.Inset(-2)) {
			words = append(words, image.Rectangle{box.Min.Div(side), box.Max.Div(side).Add(image.Pt(1, 1))})
		}
	}
	return words
}

// liesOnAFill reports whether the tiles along the top of a box are even, as no cloth is.
func (f findings) liesOnAFill(tiles image.Rectangle) bool {
	even := 0
	for x := tiles.Min.X; x < tiles.Max.X; x++ {
		if f.tiles.Most.GrayAt(x, tiles.Min.Y).Y-f.tiles.Least.GrayAt(x, tiles.Min.Y).Y < 24 {
			even++
		}
	}
	return 4*even > 3*tiles.Dx()
}

// findSurround also gives the outline of what is printed: points that, with the surround
// left out, have all ink and a margin between them.
func (f findings) findSurround() (surround, []point) {
	contrasts := contrast(f.tiles)
	settings, per := f.settings(contrasts), max(int(1.2*f.digit)/f.tiles.By, 2)
	blocks, w, h := f.blocks(contrasts, settings, per)
	s := surround{side: per * f.tiles.By}
	if len(f.glyphs) > 0 {
		foreign := cv.New(w, h)
		for i, b := range blocks {
			if b.isForeign() {
				foreign.Pix[i] = 255
			}
		}
		s.mask = reachingTheEdge(foreign, cv.Dilate(f.words(settings, s.side, w, h), 3, 3), f.lightWords(settings, s.side))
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
// paper's own edge to them. No block with a word in it is kept, nor an area that bears light words.
func reachingTheEdge(foreign, words *image.Gray, light []image.Rectangle) *image.Gray {
	const fewest = 50
	var mask *image.Gray
	for _, r := range light {
		ink.Solid(r).Paint(words, image.Point{}, 1, 255)
	}
	closed := cv.Close(foreign, 3, 3)
	for i, v := range words.Pix {
		closed.Pix[i] &^= v
	}
	for _, b := range ink.Blobs(cv.Open(closed, 3, 3)) {
		if b.Box.In(foreign.Rect.Inset(1)) || b.Area < fewest || isLettered(b, light) {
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

// isLettered tells a dark band of headings from a desk with a few bright things on it.
func isLettered(area *ink.Blob, light []image.Rectangle) bool {
	count := 0
	for _, r := range light {
		if area.Within(r.Inset(-2)) != nil {
			count++
		}
	}
	return count >= 3 && 100*count > area.Area
}
