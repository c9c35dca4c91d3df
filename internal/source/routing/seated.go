package routing

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// isSeated is true where much of the type stands in rows and columns, upright or on its
// side. The labels and the hatching of a chart do not. It reorders and turns the glyphs.
// Words that are typed over the picture may make up the rows and columns.
func isSeated(glyphs []page.Box, typed []page.Word) bool {
	const fewestLetters, fewestPhrases, leastShare = 16, 4, 0.45
	// pageOfPrint is more glyphs than a chart has, lineOfProse more than one of its labels has, and
	// smallTable more than its scales have: so many need only half the share.
	const pageOfPrint, lineOfProse, smallTable = 2500, 40, 60
	if letters(glyphs...) < fewestLetters || len(glyphs) > pageOfPrint {
		return len(glyphs) > pageOfPrint
	}
	for turn := range 2 {
		phrases := phrasesOf(glyphs)
		all := slices.Clip(phrases)
		for i := 0; turn == 0 && i < len(typed); i++ {
			w := &typed[i]
			all = append(all, phrase{box: w.Box, size: 0.7 * w.Size, feet: w.Box.Bottom - 0.2*w.Size})
		}
		corners, count, seated, others := cornersOf(all), 0, 0.0, letters(glyphs...)
		for i, p := range phrases {
			if corners[i] {
				count, seated = count+1, seated+p.letters
			} else if p.letters >= lineOfProse {
				others -= p.letters
			}
		}
		if count >= fewestPhrases && (seated >= leastShare*others || turn == 0 && seated >= max(smallTable, leastShare/2*others)) {
			return true
		}
		for i, g := range glyphs {
			glyphs[i] = page.Box{X0: g.Top, Top: g.X0, X1: g.Bottom, Bottom: g.X1}
		}
	}
	return false
}

// letters allows for those that have run together.
func letters(glyphs ...page.Box) (count float64) {
	for _, g := range glyphs {
		count += min(max(g.Width()/g.Height(), 1), 15)
	}
	return count
}

// cornersOf marks each phrase that is one of four in two rows and two columns. The scale and the
// key of a chart are columns too, and share a row by chance, but they differ in pitch.
func cornersOf(phrases []phrase) []bool {
	corners, below := make([]bool, len(phrases)), make([][]int, len(phrases))
	for i, p := range phrases {
		for k, other := range phrases {
			if other.box.Top > p.box.Top && p.sharesColumn(other) {
				below[i] = append(below[i], k)
			}
		}
		slices.SortStableFunc(below[i], func(a, b int) int { return cmp.Compare(phrases[a].box.Top, phrases[b].box.Top) })
	}
	for i, p := range phrases {
		for k, q := range phrases[:i] {
			if !p.sharesRow(q) {
				continue
			}
			for _, a := range below[i] {
				for _, b := range below[k] {
					isNext := a != b && (a == below[i][0] || b == below[k][0])
					if isNext && math.Abs(phrases[a].foot()-p.foot()-phrases[b].foot()+q.foot()) < 0.3*p.size {
						corners[i], corners[k], corners[a], corners[b] = true, true, true, true
					}
				}
			}
		}
	}
	return corners
}

// phrase is a run of glyphs no more than a space apart.
type phrase struct {
	box, last page.Box
	// size is the height of the tallest glyph.
	size float64
	// feet adds up where its glyphs end below.
	feet, letters float64
	// repeats counts the glyphs of the very size of the one before, which hatching is made of.
	glyphs, repeats int
}

func phrasesOf(glyphs []page.Box) (phrases []phrase) {
	slices.SortFunc(glyphs, func(a, b page.Box) int { return cmp.Compare(a.X0, b.X0) })
	for _, g := range glyphs {
		i := slices.IndexFunc(phrases, func(p phrase) bool {
			return g.X0-p.box.X1 < 1.2*p.size && math.Abs(g.MidY()-p.last.MidY()) < 0.45*max(p.size, g.Height())
		})
		if i < 0 {
			phrases = append(phrases, phrase{box: g, last: g, size: g.Height(), feet: g.Bottom, letters: letters(g), glyphs: 1})
			continue
		}
		p := &phrases[i]
		if math.Abs(g.Width()-p.last.Width())+math.Abs(g.Height()-p.last.Height()) < 0.01 {
			p.repeats++
		}
		p.feet, p.letters = p.feet+g.Bottom, p.letters+letters(g)
		p.box, p.last, p.size, p.glyphs = p.box.Union(g), g, max(p.size, g.Height()), p.glyphs+1
	}
	// A lone glyph that is not as slim as a digit is a marker, or a letter of type that runs the other way.
	return slices.DeleteFunc(phrases, func(p phrase) bool {
		return p.glyphs == 1 && p.box.Width() > 0.8*p.size && p.box.Width() < 1.4*p.size || p.glyphs > 2 && 3*p.repeats > 2*p.glyphs
	})
}

// foot is about the baseline, whatever letters reach below it.
func (p phrase) foot() float64 { return p.feet / float64(max(p.glyphs, 1)) }

// sharesRow allows for a skew of three degrees.
func (p phrase) sharesRow(other phrase) bool {
	gap := -p.box.Intersect(other.box).Width()
	return p.isLike(other) && gap > 0 && math.Abs(p.box.MidY()-other.box.MidY()) < p.size/3+0.05*gap
}

func (p phrase) sharesColumn(other phrase) bool {
	pitch := math.Abs(p.box.MidY() - other.box.MidY())
	aligned := min(math.Abs(p.box.X0-other.box.X0), math.Abs(p.box.X1-other.box.X1), math.Abs(p.box.MidX()-other.box.MidX())) < p.size
	return p.isLike(other) && aligned && pitch > 1.15*p.size && pitch < 12*p.size
}

func (p phrase) isLike(other phrase) bool {
	return min(p.size, other.size) > 0.65*max(p.size, other.size)
}
