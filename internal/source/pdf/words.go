package pdf

import (
	"math"

	"github.com/crossfoot/crossfoot/page"
)

// Tolerances in units of the type size.
const (
	// wordGap is less than the thinnest space that is set between words, and more than kerning opens.
	wordGap = 0.14
	// typedGap is the least that a typed space must open to count as one.
	typedGap = 0.04
	// deepestKern is how far a glyph may reach back under the one before it.
	deepestKern = 0.35
	// baseSlack is how far the baselines within a word may differ. A superscript rises more.
	baseSlack = 0.12
	// widestSpace is the most that one typed space opens, in justified or monospaced text.
	widestSpace = 0.9
)

// piece is a word, or the part of one whose glyphs were shown in a row.
type piece struct {
	glyphs           []glyph
	style            *style
	start, end, base float64
	// spaces counts the typed spaces that follow.
	spaces int
	// next is the piece that goes on with the same word, and joined is true of such a piece.
	next            *piece
	joined          bool
	raised, lowered bool
}

// toWords joins glyphs into words, in the order they were shown. Joining in that order
// first keeps two texts apart that run into each other, as a long label does into the next cell.
func (b *buffers) toWords(glyphs []glyph, tagged bool) ([]page.Word, []Part) {
	if len(glyphs) == 0 {
		return nil, nil
	}
	b.pieces = appendPieces(b.pieces[:0], glyphs, b.styles)
	pieces := b.pieces
	lines := sortIntoLines(pieces)
	for _, line := range lines {
		markCollisions(line)
	}
	joinTouching(lines)
	markScripts(lines)
	w := newSpeller(b.styles, tagged, len(pieces), len(glyphs))
	for i := range pieces {
		if !pieces[i].joined {
			w.add(&pieces[i])
		}
	}
	return w.finish()
}

func appendPieces(pieces []piece, glyphs []glyph, styles []style) []piece {
	var p *piece
	first, tracking := 0, 0.0
	for i := range glyphs {
		g := &glyphs[i]
		if g.Space {
			if p != nil {
				p.spaces++
			}
			continue
		}
		s := &styles[g.style]
		if p != nil && p.takes(g, s, tracking) {
			p.glyphs, p.end, p.spaces = glyphs[first:i+1], max(p.end, g.end), 0
			p.start = min(p.start, g.start)
			continue
		}
		pieces = append(pieces, piece{glyphs: glyphs[i : i+1], style: s, start: g.start, end: g.end, base: g.base})
		// A short word of a letter-spaced line is spaced like the one before it.
		if p == nil || p.spaces == 0 || p.style != s || p.base != g.base || tracking == 0 {
			tracking = trackingAt(glyphs, i, s)
		}
		p, first = &pieces[len(pieces)-1], i
	}
	return pieces
}

func (p *piece) takes(g *glyph, s *style, tracking float64) bool {
	last := &p.glyphs[len(p.glyphs)-1]
	if s.turn != p.style.turn {
		return false
	}
	gap, shift, em := g.start-p.end, math.Abs(g.base-last.base), max(s.em, p.style.em)
	switch {
	case (g.Accent != 0 || last.Accent != 0) && overlaps(last, g) && shift < 0.5*s.size:
		return true
	case shift > baseSlack*max(s.size, p.style.size) || gap < -deepestKern*em || g.start < last.start-0.01*em && last.Accent == 0:
		return false
	case s != p.style && differInSize(s, p.style) && shift > 0.03*s.size:
		return false
	case p.spaces > 0:
		return math.Abs(gap) < typedGap*em && g.run == last.run
	case g.run != last.run && p.meetsByChance(g, s):
		return false
	}
	return gap < wordGap*em+tracking
}

// meetsByChance is true of a figure that another ends close to. Producers do show one figure
// in parts that fit badly, but not in two colours, and not with one part running into the other.
func (p *piece) meetsByChance(g *glyph, s *style) bool {
	last, misfit := len(p.glyphs)-1, (g.start-p.end)/s.em
	if last == 0 || !isDigit(g) || !isDigit(&p.glyphs[last]) || p.glyphs[last-1].run != p.glyphs[last].run {
		return false
	}
	return misfit < -wordGap || math.Abs(misfit) > typedGap && s.ink != p.style.ink
}

func isDigit(g *glyph) bool { return len(g.Text) == 1 && g.Text[0]-'0' <= 9 }

func differInSize(a, b *style) bool { return min(a.size, b.size) < 0.9*max(a.size, b.size) }

// overlaps is true where one glyph stands over the other, as an accent does.
func overlaps(a, b *glyph) bool {
	slack := 0.02 * max(a.end-a.start, b.end-b.start)
	over := func(a, b *glyph) bool {
		mid := (a.start + a.end) / 2
		return mid >= b.start-slack && mid <= b.end+slack
	}
	return over(a, b) || over(b, a)
}

// trackingAt gives the gap between the letters of a letter-spaced word that starts
// at glyph i, or 0. Such a word has an even gap, too narrow for a gutter, and is set
// off by typed spaces or wider gaps.
func trackingAt(glyphs []glyph, i int, s *style) float64 {
	const evenness = 0.06
	widest := 0.42
	if isDigit(&glyphs[i]) {
		// Single digits a space apart are as likely to be figures of their own.
		widest = 0.2
	}
	count, gap := 1, 0.0
	for ; i+count < len(glyphs) && count < 4; count++ {
		a, b := &glyphs[i+count-1], &glyphs[i+count]
		if count == 1 {
			gap = b.start - a.end
		}
		if b.Space || a.Text == "." && b.Text == "." || a.style != b.style || a.base != b.base ||
			gap < wordGap*s.em || gap > widest*s.em || math.Abs(b.start-a.end-gap) > evenness*s.em {
			break
		}
	}
	if count < 4 {
		return 0
	}
	return gap
}
