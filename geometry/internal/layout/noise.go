package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

// sound reports whether a word is surely a word or a number, and not a mark that was read as one.
func sound(w *packed.Word) bool {
	return !w.Scanned || len(w.Doubts()) == 0 && (amount(w.Text) || nilWord(w.Text) || len(wording.Letters(w.Text)) >= 3)
}

// withoutMarginalia drops a narrow strip of marks at either side of a scan, well clear
// of all else: the edge of the facing page, a binding, or punch holes.
func withoutMarginalia(words []*packed.Word, width, em float64) []*packed.Word {
	for _, edges := range []func(page.Box) extent{across, func(b page.Box) extent { return extent{width - b.X1, width - b.X0} }} {
		spans := make([]extent, len(words))
		for i := range words {
			spans[i] = edges(words[i].Box)
		}
		slices.SortFunc(spans, func(a, b extent) int { return cmp.Compare(a.from, b.from) })
		strip, n := spans[0], 1
		for ; n < len(spans) && spans[n].from < strip.to+2*em; n++ {
			strip = strip.union(spans[n])
		}
		within := func(w *packed.Word) bool { return edges(w.Box).from <= strip.to }
		if 6*n > len(words) || strip.length() > 4*em || strip.to > width/10 {
			continue
		}
		if 2*count(words, func(w *packed.Word) bool { return within(w) && typeLike(w, em) }) < n {
			words = slices.DeleteFunc(words, within)
		}
	}
	return words
}

// typeLike reports whether a word is of the page's size, and either sure or too long for a chance mark. An edge is surely read as a stroke.
func typeLike(w *packed.Word, em float64) bool {
	long := len(w.Text) > leastLeftOut && (amount(w.Text) || kindOf(w.Text) == text)
	return !w.Scanned || abs(w.Size-em) < touching*em && strings.Trim(w.Text, strokeLike) != "" && (len(w.Doubts()) == 0 || long)
}

// withoutBars keeps one of the unread words on each black bar that divides the figures. One bar alone more likely hides some.
func withoutBars(words []*packed.Word) []*packed.Word {
	unread := picked(words, func(w *packed.Word) bool { return w.Text == "" })
	if len(unread) <= leastLeftOut {
		return words
	}
	figures, barred := picked(words, func(w *packed.Word) bool { return amount(w.Text) && sound(w) }), map[*packed.Word]bool{}
	for _, side := range []func(page.Box) extent{across, down} {
		var bars [][]*packed.Word
		for rest := unread; len(rest) > 0; {
			lane := side(rest[0].Box)
			inLine := func(w *packed.Word) bool { return lane.has(side(w.Box).mid()) }
			if bar := picked(rest, inLine); len(bar) > leastLeftOut && len(inside(figures, newPhrase(bar).box)) == 0 &&
				slices.ContainsFunc(figures, func(w *packed.Word) bool { return side(w.Box).from > lane.to }) {
				bars = append(bars, bar)
			}
			rest = picked(rest[1:], func(w *packed.Word) bool { return !inLine(w) })
		}
		for _, bar := range bars[:len(bars)*one(len(bars) > 1)] {
			for i, w := range bar {
				barred[w] = barred[w] || i != len(bar)/2
			}
		}
	}
	return picked(words, func(w *packed.Word) bool { return !barred[w] })
}

// strokeLike are the characters that an upright stroke is read as.
const strokeLike = "1lIit!|:;{}[]()"

// remnant reports whether a scanned word is a piece of a broken upright rule: it is
// thin, and in line with the rest.
func (s *scene) remnant(w *packed.Word) bool {
	if !w.Scanned || w.Box.Width() > 0.36*s.em || utf8.RuneCountInString(w.Text) > 1 || !strings.Contains(strokeLike, w.Text) {
		return false
	}
	line, near := extent{w.Box.MidX() - 0.2*s.em, w.Box.MidX() + 0.2*s.em}, down(w.Box.Grow(0, longestBreak*s.em))
	return slices.ContainsFunc(s.upright.between(line.from, line.to), func(r stroke) bool { return r.overlap(near) > 0 && r.length() > 2*s.em })
}

// withoutSpecks drops the phrases of a line that are scanned marks and say nothing:
// points and strokes anywhere, and other small marks that rest against an upright rule.
func (s *scene) withoutSpecks(phrases []*phrase) []*phrase {
	return slices.DeleteFunc(phrases, func(p *phrase) bool {
		if !p.words[0].Scanned || p.text == "" || p.text == ".." || p.text == "..." {
			return false
		}
		return strings.Trim(p.text, " .,'`‘’:;·|_\\") == "" ||
			utf8.RuneCountInString(p.text) == 1 && strings.Contains(`*"“”°^~{}[]!•`, p.text) && s.upright.passes(p.box.X0-graze*s.em, p.box.X0+0.1*s.em, p.box.MidY())
	})
}

// dropScraps takes out of a scanned cell the few dots that are left of a leader, which alone would mean nil. It also takes
// out the single, unsure marks that are no digits in line with the one sure figure, and leaves a doubt in their place.
func (r *region) dropScraps(c *Cell) {
	if !r.scanned || len(c.Words) < 2 || !slices.ContainsFunc(c.Words, func(w *packed.Word) bool { return wording.Says(w.Text) }) {
		return
	}
	kept := picked(c.Words, func(w *packed.Word) bool { return w.Text != ".." && w.Text != "..." })
	if sure := picked(kept, func(w *packed.Word) bool { return !single(w) || len(w.Doubts()) == 0 }); len(sure) == 1 && len(kept) > 1 && amount(sure[0].Text) && sound(sure[0]) && r.cols[c.Col].numeric() &&
		!slices.ContainsFunc(kept, func(w *packed.Word) bool {
			return w != sure[0] && (2*w.Confidence() > 1 || down(sure[0].Box).has(w.Box.MidY()) && (digits(w.Text) || looseSign(w.Text)))
		}) {
		kept, c.Doubts = sure, []page.Doubt{page.StrayText}
	}
	if len(kept) < len(c.Words) {
		whole, ok := joinedUp(kept, false)
		if c.Words, c.Text = kept, textOf(kept); ok {
			c.Text = whole
		}
	}
}
