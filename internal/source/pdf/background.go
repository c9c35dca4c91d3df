package pdf

import (
	"image"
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
	rows := scanLines{img.Pix, h, w, w, 1}
	for _, r := range rows.streaks(shortestPictured*x/width, thickestRule*y/height) {
		lines = append(lines, page.Box{X0: float64(r.from) / x, Top: 1 - float64(r.last+1)/y, X1: float64(r.to) / x, Bottom: 1 - float64(r.first)/y})
	}
	columns := scanLines{img.Pix, w, h, 1, w}
	for _, r := range columns.streaks(shortestPictured*y/height, thickestRule*x/width) {
		lines = append(lines, page.Box{X0: float64(r.first) / x, Top: 1 - float64(r.to)/y, X1: float64(r.last+1) / x, Bottom: 1 - float64(r.from)/y})
	}
	return lines
}

// scanLines are the rows or the columns of an image.
type scanLines struct {
	pixels              []byte
	count, length       int
	lineStep, pixelStep int
}

// streak is a rule: the pixels from..to of the scan lines first..last.
type streak struct{ from, to, first, last int }

// streaks finds the long runs of pixels that are darker than those a rule's thickness away on
// both sides. They may break for that thickness, as they do where another rule crosses.
func (s scanLines) streaks(shortest, thickest float64) (found []streak) {
	reach := int(min(thickest, float64(s.count))) + 1
	// open is where the streaks begin that the line before may have reached.
	open := 0
	for line := range s.count {
		before, after := (max(line-reach, 0)-line)*s.lineStep, (min(line+reach, s.count-1)-line)*s.lineStep
		from, to, dark := 0, 0, 0
		end := func() {
			if float64(to-from) >= shortest && 10*dark >= 8*(to-from) {
				found = addStreak(found, open, streak{from, to, line, line})
			}
		}
		for i, at := 0, line*s.lineStep; i < s.length; i, at = i+1, at+s.pixelStep {
			if int(s.pixels[at])+inkContrast > int(min(s.pixels[at+before], s.pixels[at+after])) {
				continue
			}
			if dark == 0 || i-to > reach {
				end()
				from, dark = i, 0
			}
			to, dark = i+1, dark+1
		}
		end()
		for open < len(found) && found[open].last < line {
			open++
		}
	}
	return found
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
