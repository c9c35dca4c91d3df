package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/page"
)

// speller turns pieces into words. All their texts share one string.
type speller struct {
	styles []style
	tagged bool

	words []page.Word
	parts []Part
	text  []byte
	// wordEnds and partSpans say where in text the words and the parts lie.
	wordEnds  []int
	partSpans [][2]int
	// previous is the last piece of the word before.
	previous *piece
}

func newSpeller(styles []style, tagged bool, words, glyphs int) *speller {
	w := &speller{styles: styles, tagged: tagged, words: make([]page.Word, 0, words), wordEnds: make([]int, 0, words), text: make([]byte, 0, glyphs)}
	if tagged {
		w.parts, w.partSpans = make([]Part, 0, words), make([][2]int, 0, words)
	}
	return w
}

func (w *speller) add(first *piece) {
	s, from, firstPart := first.style, len(w.text), len(w.parts)
	word := page.Word{
		Turn: s.turn, Bold: s.font.Bold || s.stroked || first.glyphs[0].doubled, Italic: s.font.Italic, Mono: s.font.Mono,
		Run: int(first.glyphs[0].run),
	}
	last, size := first, 0.0
	var unmapped, clipped, disputed, likeDigit, lettered bool
	for p := first; p != nil; p = p.next {
		for i := range p.glyphs {
			g := &p.glyphs[i]
			unmapped, clipped, size = unmapped || g.Unmapped, clipped || g.clipped, max(size, w.styles[g.style].size)
			disputed, likeDigit = disputed || g.disputed, likeDigit || g.LikeDigit
			lettered = lettered || !g.LikeDigit && strings.ContainsFunc(g.Text, unicode.IsLetter)
			w.spell(p.glyphs, i)
		}
		last, word.Raised, word.Lowered = p, word.Raised || p.raised, word.Lowered || p.lowered
	}
	word.Lowered = word.Lowered && !word.Raised
	word.Size, word.Box = hundredths(size), s.box(first.start, last.end, first.base-ascent*size, first.base+descent*size).Round()
	if unmapped || likeDigit && !lettered || lettered && slices.ContainsFunc(w.text[from:], func(c byte) bool { return c-'0' <= 9 }) && lettersMayBeDigits(first) {
		word.Doubts = append(word.Doubts, page.UnmappedFont)
	}
	if disputed {
		word.Doubts = append(word.Doubts, page.LayerDisagrees)
	}
	if clipped {
		word.Doubts = append(word.Doubts, page.Clipped)
	}
	if slices.ContainsFunc(w.text[from:], func(c byte) bool { return c >= utf8.RuneSelf }) {
		w.recompose(from, firstPart, word.Box)
	}
	if p := w.previous; p != nil && p.spaces == 1 && p.style.turn == s.turn {
		gap := first.start - p.end
		w.words[len(w.words)-1].Spaced = gap > 0 && gap < widestSpace*s.em && math.Abs(first.base-p.base) < s.size/2
	}
	w.words, w.wordEnds, w.previous = append(w.words, word), append(w.wordEnds, len(w.text)), last
}

// lettersMayBeDigits is for old-style and proportional digits, whose size is no proof. A letter
// that only ends the word is a unit or a mark.
func lettersMayBeDigits(first *piece) (may bool) {
	for p := first; p != nil; p = p.next {
		for i := range p.glyphs {
			if g := &p.glyphs[i]; strings.ContainsFunc(g.Text, unicode.IsLetter) {
				if g.ShapedAsDigit == nil || !g.ShapedAsDigit() {
					return false
				}
				may = may || i+1 < len(p.glyphs) && isDigit(&p.glyphs[i+1])
			}
		}
	}
	return may
}

// spell adds glyph i. An accent that stands over a letter follows it, as a combining mark.
func (w *speller) spell(glyphs []glyph, i int) {
	g, from := &glyphs[i], len(w.text)
	leads := func(k int) bool {
		return k >= 0 && k+1 < len(glyphs) && glyphs[k].Accent != 0 && glyphs[k].end > glyphs[k].start && overlaps(&glyphs[k], &glyphs[k+1])
	}
	switch {
	case g.Space || leads(i):
		return
	case g.Accent != 0 && i > 0 && overlaps(&glyphs[i-1], g):
		w.text = utf8.AppendRune(w.text, g.Accent)
	case leads(i-1) && g.Text == "ı":
		w.text = utf8.AppendRune(append(w.text, 'i'), glyphs[i-1].Accent)
	case leads(i - 1):
		w.text = utf8.AppendRune(append(w.text, g.Text...), glyphs[i-1].Accent)
	default:
		w.text = append(w.text, g.Text...)
	}
	if w.tagged {
		w.extendPart(g, from)
	}
}

func (w *speller) extendPart(g *glyph, from int) {
	s, n := &w.styles[g.style], len(w.parts)
	box := s.box(g.start, g.end, g.base-ascent*s.size, g.base+descent*s.size)
	if n > 0 && w.parts[n-1].Word == len(w.words) && w.parts[n-1].Mark == s.mark {
		w.parts[n-1].Box, w.partSpans[n-1][1] = w.parts[n-1].Box.Union(box), len(w.text)
		return
	}
	w.parts = append(w.parts, Part{Word: len(w.words), Mark: s.mark, Box: box})
	w.partSpans = append(w.partSpans, [2]int{from, len(w.text)})
}

// recompose puts the last word into reading order and composed form. If that changes
// it, its parts become one.
func (w *speller) recompose(from, firstPart int, box page.Box) {
	shown := string(w.text[from:])
	read := norm.NFC.String(readingOrder(shown))
	if read == shown {
		return
	}
	w.text = append(w.text[:from], read...)
	if firstPart < len(w.parts) {
		w.parts, w.partSpans = w.parts[:firstPart+1], append(w.partSpans[:firstPart], [2]int{from, len(w.text)})
		w.parts[firstPart].Box = box
	}
}

// readingOrder turns round a word of a script that is read from the right. Figures
// and Latin letters within it keep their order.
func readingOrder(shown string) string {
	fromRight := func(r rune) bool {
		return r >= 0x590 && unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana) && !unicode.IsDigit(r) && !unicode.IsPunct(r)
	}
	runes := []rune(shown)
	if !slices.ContainsFunc(runes, fromRight) {
		return shown
	}
	slices.Reverse(runes)
	for i := 0; i < len(runes); i++ {
		end := i
		for k := i; k < len(runes) && !fromRight(runes[k]); k++ {
			if unicode.IsLetter(runes[k]) || unicode.IsDigit(runes[k]) {
				end = k + 1
			} else if end == i {
				break
			}
		}
		slices.Reverse(runes[i:end])
		i = max(i, end-1)
	}
	return string(runes)
}

func (w *speller) finish() ([]page.Word, []Part) {
	text, from := string(w.text), 0
	for i, end := range w.wordEnds {
		w.words[i].Text, from = text[from:end], end
	}
	for i, span := range w.partSpans {
		w.parts[i].Text = text[span[0]:span[1]]
	}
	return w.words, w.parts
}
