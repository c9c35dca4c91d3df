package pdf

import (
	"encoding/binary"
	"image"
	"iter"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/page"
)

const (
	// formWords is the fewest words that are typed on a picture of a form.
	formWords = 12
	// ownRules is the number of drawn rules over a picture from which the page needs no others.
	ownRules = 4
	// shortestPictured, in points, is longer than the strokes of a heading's letters.
	shortestPictured = 24
	// inkContrast is how much darker than the paper on both sides a rule is, of 255.
	inkContrast = 40
)

// picturedRules finds the rules of a form that is a picture, with the text set over it.
func (d *Document) picturedRules(c *Content) (rules []page.Rule) {
	for i, img := range c.Images {
		m := matrix(img.Matrix)
		if !m.upright() || img.stream.IsNull() || !isBackground(img.Box, &c.Page) {
			continue
		}
		lines := d.linesOf(&c.Images[i])
		if len(lines) > 0 {
			// It is a form, and so no evidence of a chart.
			c.Page.Drawings = slices.DeleteFunc(c.Page.Drawings, func(b page.Box) bool { return b == img.Box })
		}
		for _, line := range lines {
			if box := m.box(line).Intersect(img.Box); meets(box) {
				rules = append(rules, page.Rule{Box: box.Round()})
			}
		}
	}
	return rules
}

func isBackground(box page.Box, p *page.Page) bool {
	if box.Area() < 0.05*p.Width*p.Height {
		return false
	}
	words, rules := 0, 0
	for i := range p.Words {
		if holds(box, p.Words[i].Box) {
			words++
		}
	}
	for _, r := range p.Rules {
		if holds(box, r.Box) {
			rules++
		}
	}
	return words >= formWords && rules < ownRules
}

// placing is an image at one size. A letterhead is searched once, not on every page.
type placing struct {
	id            int
	width, height float64
}

// linesOf gives the image's rules within the unit square. An image that has to be rendered has none.
func (d *Document) linesOf(img *Image) []page.Box {
	m := matrix(img.Matrix)
	across, down := bounds(m.point(0, 0), m.point(1, 0)), bounds(m.point(0, 0), m.point(0, 1))
	key := placing{img.stream.ID(), across.Width() + across.Height(), down.Width() + down.Height()}
	d.mu.Lock()
	find := d.lines[key]
	if find == nil {
		find = sync.OnceValue(func() []page.Box {
			pixels, err := d.Glimpse(*img)
			if err != nil {
				return nil
			}
			img.glimpsed = pixels
			return findLines(pixels, key.width, key.height)
		})
		d.lines[key] = find
	}
	d.mu.Unlock()
	return find()
}

// findLines takes the size of the image in points.
func findLines(img *image.Gray, width, height float64) (lines []page.Box) {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	x, y := float64(w), float64(h)
	for _, r := range streaks(img, false, shortestPictured*x/width, thickestRule*y/height) {
		lines = append(lines, page.Box{X0: float64(r.from) / x, Top: 1 - float64(r.last+1)/y, X1: float64(r.to) / x, Bottom: 1 - float64(r.first)/y})
	}
	for _, r := range streaks(img, true, shortestPictured*y/height, thickestRule*x/width) {
		lines = append(lines, page.Box{X0: float64(r.first) / x, Top: 1 - float64(r.to)/y, X1: float64(r.last+1) / x, Bottom: 1 - float64(r.from)/y})
	}
	return lines
}

// streak is a rule: the pixels from..to of the rows, or the columns, first..last.
type streak struct{ from, to, first, last int }

// streaks finds the long runs of pixels that are darker than those a rule's thickness away on
// both sides. They may break for that thickness, as they do where another rule crosses.
func streaks(img *image.Gray, down bool, shortest, thickest float64) (found []streak) {
	count := img.Rect.Dy()
	if down {
		count = img.Rect.Dx()
	}
	type run struct{ from, to, dark int }
	reach, latest, ended := int(min(thickest, float64(count)))+1, make([]run, count), make([][]run, count)
	isLong := func(r run) bool { return float64(r.to-r.from) >= shortest && 10*r.dark >= 8*(r.to-r.from) }
	for line, at := range ridges(img, down, reach) {
		r := &latest[line]
		if r.dark == 0 || at-r.to > reach {
			if isLong(*r) {
				ended[line] = append(ended[line], *r)
			}
			r.from, r.dark = at, 0
		}
		r.to, r.dark = at+1, r.dark+1
	}
	// open is where the streaks begin that the line before may have reached.
	open := 0
	for line := range count {
		for _, r := range append(ended[line], latest[line]) {
			if isLong(r) {
				found = addStreak(found, open, streak{r.from, r.to, line, line})
			}
		}
		for open < len(found) && found[open].last < line {
			open++
		}
	}
	return found
}

// ridges yields the row, or the column, of each pixel that is darker than both sides, and its place along that.
func ridges(img *image.Gray, down bool, reach int) iter.Seq2[int, int] {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	rowAt := func(y int) []byte { return img.Pix[min(max(y, 0), h-1)*w:][:w] }
	return func(yield func(int, int) bool) {
		padded := make([]byte, w+2*reach)
		for y := range h {
			row, before, after := rowAt(y), rowAt(y-reach), rowAt(y+reach)
			if down {
				for i := range reach {
					padded[i], padded[reach+w+i] = row[0], row[w-1]
				}
				copy(padded[reach:], row)
				before, after = padded, padded[2*reach:]
			}
			for x := nextRidge(row, before, after, 0); x < w; x = nextRidge(row, before, after, x+1) {
				if down && !yield(x, y) || !down && !yield(y, x) {
					return
				}
			}
		}
	}
}

func nextRidge(row, before, after []byte, x int) int {
	// Most of a picture is even. Pixels that agree in their first three bits differ by less than the contrast.
	const firstBits = 0xe0e0e0e0e0e0e0e0
	for x < len(row) {
		if x+8 <= len(row) && (binary.LittleEndian.Uint64(row[x:])^binary.LittleEndian.Uint64(before[x:]))&firstBits == 0 {
			x += 8
			continue
		}
		for end := min(x+8, len(row)); x < end; x++ {
			if int(row[x])+inkContrast <= int(min(before[x], after[x])) {
				return x
			}
		}
	}
	return x
}

func addStreak(found []streak, open int, s streak) []streak {
	for i := open; i < len(found); i++ {
		if f := &found[i]; f.last == s.first-1 && f.from < s.to && s.from < f.to {
			f.from, f.to, f.last = min(f.from, s.from), max(f.to, s.to), s.last
			return found
		}
	}
	return append(found, s)
}
