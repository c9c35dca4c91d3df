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
	// pageOfPrint is more glyphs than a chart has.
	const fewestLetters, pageOfPrint, most = 16, 2500, 0.55
	if letters(glyphs...) < fewestLetters || len(glyphs) > pageOfPrint {
		return len(glyphs) > pageOfPrint
	}
	if s := sharesOf(glyphs, typed); s.seated > most || s.isTabular() || s.isSnippet() {
		return true
	}
	for i, g := range glyphs {
		glyphs[i] = page.Box{X0: g.Top, Top: g.X0, X1: g.Bottom, Bottom: g.X1}
	}
	return sharesOf(glyphs, nil).seated > most
}

// shares are parts of a picture's letters. seated and close leave running text out of account.
type shares struct {
	// level letters are in lines with leading, and close ones seated as closely as in a table.
	level, seated, close float64
	// box bounds those that are seated, and fill is how much of their own bounds the level ones cover.
	box  page.Box
	fill float64
	// paired counts the phrases that have another before them in their row.
	paired int
}

// The least size, in points, that holds two lines of small type in two columns.
const narrowestTable, lowestTable = 50, 16

// isTabular gives a picture of little else than level type the benefit of the doubt.
func (s shares) isTabular() bool {
	return !s.isScale() && (s.close > 0.4 || s.level > 0.7 && (s.seated > 0.35 || s.close > 0.15))
}

// isSnippet is true of a few lines in parts, and nothing else. They may be a table that is too small to show its columns.
func (s shares) isSnippet() bool { return s.level > 0.9 && s.fill > 0.3 && s.paired > 1 }

// isScale is true of a thin strip of seated type beside a wide space, as a chart with two units has.
func (s shares) isScale() bool {
	return s.fill < 0.05 && (s.box.Width() < narrowestTable || s.box.Height() < lowestTable)
}

func sharesOf(glyphs []page.Box, typed []page.Word) shares {
	// lineOfProse is more letters than a chart's label has. The scales of several charts
	// are seated too, but fill less of their box than leastFill.
	const lineOfProse, fewestPhrases, leastFill = 40, 8, 0.07
	phrases := uncrowded(phrasesOf(glyphs))
	all := slices.Clip(phrases)
	for _, w := range typed {
		all = append(all, phrase{box: w.Box, size: 0.7 * w.Size, feet: w.Box.Bottom - 0.2*w.Size})
	}
	var box, spread page.Box
	paired := 0
	seated, closely, level, area, others := 0.0, 0.0, 0.0, 0.0, letters(glyphs...)
	for i, s := range seatingsOf(all)[:len(phrases)] {
		p := phrases[i]
		spread, area = spread.Union(p.box), area+p.box.Area()
		if slices.ContainsFunc(phrases[:i], func(other phrase) bool { return p.sharesRow(&other) }) {
			paired++
		}
		switch level += p.letters; {
		case s == nil && p.letters >= lineOfProse:
			others -= p.letters
		case s != nil && s.phrases >= fewestPhrases && s.area >= leastFill*s.box.Area():
			closely += p.letters
			fallthrough
		case s != nil:
			seated, box = seated+p.letters, box.Union(p.box)
		}
	}
	return shares{level / letters(glyphs...), seated / max(others, 1), closely / max(others, 1), box, area / max(spread.Area(), 1), paired}
}

// uncrowded leaves out the phrases with no leading: hatching, and the letters of a label that runs the other way.
func uncrowded(phrases []phrase) (kept []phrase) {
	const fewLetters, longWord = 3, 8
	for i, p := range phrases {
		leading := 0.05 * p.size
		if p.glyphs <= fewLetters && 2*p.broad >= p.glyphs {
			leading = 0.35 * p.size
		}
		near, crowded := p.box.Grow(0, leading), false
		for k := 0; k < len(phrases) && !crowded && (p.glyphs <= longWord || p.broad == p.glyphs); k++ {
			if other := &phrases[k]; k != i && other.box.Top < near.Bottom && other.box.Bottom > near.Top {
				crowded = other.size > p.size/2 && 2*other.box.Intersect(near).Width() > near.Width()
			}
		}
		if !crowded {
			kept = append(kept, p)
		}
	}
	return kept
}

// letters allows for those that have run together.
func letters(glyphs ...page.Box) (count float64) {
	for _, g := range glyphs {
		count += min(max(g.Width()/g.Height(), 1), 15)
	}
	return count
}

// seating is phrases that hang together by rows and columns.
type seating struct {
	box     page.Box
	phrases int
	area    float64
}

// seatingsOf gives the seating of each phrase, or nil. It joins each four phrases that lie in two rows and two columns. The scale and the
// key of a chart are columns too, and share a row by chance, but they differ in pitch.
func seatingsOf(phrases []phrase) []*seating {
	below, leaders := columnsBelow(phrases), make([]int, len(phrases))
	for i := range leaders {
		leaders[i] = i
	}
	leader := func(i int) int {
		for ; leaders[i] != i; i = leaders[i] {
			leaders[i] = leaders[leaders[i]]
		}
		return i
	}
	for i, p := range phrases {
		for k := range phrases[:i] {
			if !p.sharesRow(&phrases[k]) {
				continue
			}
			for _, a := range below[i] {
				for _, b := range below[k] {
					isNext := a != b && (a == below[i][0] || b == below[k][0])
					if isNext && math.Abs(phrases[a].foot()-p.foot()-phrases[b].foot()+phrases[k].foot()) < 0.3*p.size {
						for _, corner := range [...]int{k, a, b} {
							leaders[leader(corner)] = leader(i)
						}
					}
				}
			}
		}
	}
	for i := range leaders {
		leaders[i] = leader(i)
	}
	return gathered(phrases, leaders)
}

// gathered makes a seating of the phrases that have one leader, unless that is alone.
func gathered(phrases []phrase, leaders []int) []*seating {
	seatings := make([]*seating, len(phrases))
	for i, first := range leaders {
		if first != i && seatings[first] == nil {
			seatings[first] = &seating{}
		}
	}
	for i, p := range phrases {
		if seatings[i] = seatings[leaders[i]]; seatings[i] != nil {
			s := seatings[i]
			s.box, s.phrases, s.area = s.box.Union(p.box), s.phrases+1, s.area+p.box.Area()
		}
	}
	return seatings
}

// columnsBelow lists the phrases that stand under each, from the top down.
func columnsBelow(phrases []phrase) [][]int {
	below := make([][]int, len(phrases))
	for i, p := range phrases {
		for k := range phrases {
			if other := &phrases[k]; other.box.Top > p.box.Top && p.sharesColumn(other) {
				below[i] = append(below[i], k)
			}
		}
		slices.SortStableFunc(below[i], func(a, b int) int { return cmp.Compare(phrases[a].box.Top, phrases[b].box.Top) })
	}
	return below
}

// phrase is a run of glyphs no more than a space apart.
type phrase struct {
	box, last page.Box
	// size is the height of the tallest glyph.
	size float64
	// feet adds up where its glyphs end below.
	feet, letters float64
	// broad counts the glyphs that are not as slim as a digit, and repeats those of them that
	// are of the very size of the one before, as in hatching.
	glyphs, broad, repeats int
}

func phrasesOf(glyphs []page.Box) (phrases []phrase) {
	slices.SortFunc(glyphs, func(a, b page.Box) int { return cmp.Compare(a.X0, b.X0) })
	for _, g := range glyphs {
		i := slices.IndexFunc(phrases, func(p phrase) bool {
			return g.X0-p.box.X1 < 1.2*p.size && math.Abs(g.MidY()-p.last.MidY()) < 0.45*max(p.size, g.Height())
		})
		if i < 0 {
			i, phrases = len(phrases), append(phrases, phrase{box: g})
		}
		p := &phrases[i]
		if g.Width() > 0.85*g.Height() {
			if p.broad++; math.Abs(g.Width()-p.last.Width())+math.Abs(g.Height()-p.last.Height()) < 0.01 {
				p.repeats++
			}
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
func (p phrase) sharesRow(other *phrase) bool {
	gap := -p.box.Intersect(other.box).Width()
	return p.isLike(other) && gap > 0 && math.Abs(p.box.MidY()-other.box.MidY()) < p.size/3+0.05*gap
}

func (p phrase) sharesColumn(other *phrase) bool {
	pitch := math.Abs(p.box.MidY() - other.box.MidY())
	aligned := min(math.Abs(p.box.X0-other.box.X0), math.Abs(p.box.X1-other.box.X1), math.Abs(p.box.MidX()-other.box.MidX())) < p.size
	return p.isLike(other) && aligned && pitch > 1.15*p.size && pitch < 12*p.size
}

func (p phrase) isLike(other *phrase) bool {
	return min(p.size, other.size) > 0.65*max(p.size, other.size)
}
