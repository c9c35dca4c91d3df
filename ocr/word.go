package ocr

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/ocr/internal/shape"
	"github.com/crossfoot/crossfoot/ocr/internal/tesseract"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// In digit heights.
const (
	// widestKern is more than the room between two typewritten 1s, and widestByHand than that
	// between the digits of a written figure.
	widestKern, widestByHand = 0.62, 1.1
	// widestHalf is the way from a character's middle to its edge, at most.
	widestHalf = 0.9
)

// word is a part of a line, with what each reader made of it.
type word struct {
	line *line
	// from and to are columns of the line's strip, and ink bounds what lies between.
	from, to int
	ink      image.Rectangle

	// lattice is the net's first look at it, and looks are those at other sizes.
	lattice  net.Lattice
	looks    []net.Lattice
	chars    []net.Char
	readings []net.Reading
	// chances keeps what [word.seen] has worked out from the looks so far.
	chances []net.Reading
	// digitsOnly gives the likeliest reading as a figure, which is searched for at most once.
	digitsOnly func() string
	// spellings are the known words that it may be.
	spellings []string
	// heard holds Tesseract's readings, one for each way that it was asked.
	heard []tesseract.Word
	// These have an entry for each of chars, once the page's digits are learnt.
	patches []*shape.Patch
	shapes  []likeness
	classes []int
	column  *column
	marks   marks
	// blotted says that other ink lies on or beside the word, and gapped that a point
	// may have worn away in it. Mended is its text with such a point put back.
	blotted, gapped bool
	mended          string
	// blurred says that its column shows points and commas in one place, and shaky that
	// much of its column is in doubt, as where it is handwritten.
	blurred, shaky bool
	underlined     bool
	// specked says that the stop at its end is a speck.
	specked bool

	// ranked holds the texts that the word may be, likeliest first.
	ranked []net.Reading
}

func (w *word) text() string    { return w.ranked[0].Text }
func (w *word) chance() float64 { return w.ranked[0].Chance }

// isPrint is true of type, as opposed to marks and handwriting.
func (w *word) isPrint() bool { return w.line.Kind == ink.Type && !w.line.byHand }

// box is the word's ink on the sheet.
func (w *word) box() image.Rectangle { return w.line.OnSheet(w.ink) }

func newWord(l *line, from, to int) *word {
	w := &word{line: l, from: from, to: to}
	w.ink = l.inkBetween(from, to)
	first, last := l.frame(max(float64(from), float64(w.ink.Min.X)-0.2*l.Height)), l.frame(min(float64(to), float64(w.ink.Max.X)+0.2*l.Height))
	if from == 0 {
		first = 0
	}
	if to == l.Dark.Rect.Dx() {
		last = len(l.lattice)
	}
	w.lattice = l.lattice[first:max(first, last)]
	for _, c := range w.lattice.Chars() {
		if c.Frame += float64(first); c.Rune != ' ' {
			w.chars = append(w.chars, c)
		}
	}
	w.readings, w.digitsOnly = w.lattice.Readings(), sync.OnceValue(w.lattice.AsFigure)
	if n := len(w.chars); n > 0 && l.Kind == ink.Type {
		// Leaders and ticks that the net passed over are no part of the word.
		reach := widestHalf * l.Height
		if own := l.inkBetween(max(from, int(l.x(w.chars[0].Frame)-reach)), min(to, int(l.x(w.chars[n-1].Frame)+reach))); !own.Empty() {
			w.ink = own
		}
	}
	return w
}

func (l *line) inkBetween(from, to int) (bounds image.Rectangle) {
	for _, b := range l.Blobs {
		if part := b.Box.Intersect(image.Rect(from, b.Box.Min.Y, to, b.Box.Max.Y)); !part.Empty() {
			bounds = bounds.Union(part)
		}
	}
	return bounds
}

// split cuts a line into words: where the net sees spaces if it reads most of the
// line well, and otherwise where Tesseract does.
func (r *reader) split(l *line) ([]*word, error) {
	width := l.Dark.Rect.Dx()
	l.page = &r.usage
	if l.Kind.IsMark() {
		return []*word{newWord(l, 0, width)}, nil
	}
	own := l.wordsAtSpaces()
	// The net would take the letters of another script for those that they look like.
	if l.byHand || isFigureLike(strings.ReplaceAll(l.text(), " ", "")) || r.lang == "eng" && isMostlySure(own) {
		return own, r.ctx.Err()
	}
	heard, err := r.listen(l, 0, width, firstWay)
	if len(heard) == 0 {
		return own, err
	}
	var words []*word
	from, pending := 0, tesseract.Word{Confidence: 1}
	for i, h := range heard {
		pending.Text, pending.Confidence = pending.Text+h.Text, min(pending.Confidence, h.Confidence)
		to := width
		if i+1 < len(heard) {
			to = l.gapNear(float64(h.X1), float64(heard[i+1].X0), from)
		}
		if w := newWord(l, from, to); to > from && !w.ink.Empty() {
			w.heard = []tesseract.Word{pending}
			words, from, pending = append(words, w), to, tesseract.Word{Confidence: 1}
		}
	}
	return words, nil
}

func isMostlySure(words []*word) bool {
	lead := 0
	for _, w := range words {
		if w.weigh(); w.wantsHearing() {
			lead -= w.ink.Dx()
		} else {
			lead += w.ink.Dx()
		}
	}
	return lead > 0
}

// wordsAtSpaces cuts where the net sees a space, where it passed over leaders or a tick, and at
// a gap that is too wide for anything else, in which it may have read a stain.
func (l *line) wordsAtSpaces() (words []*word) {
	cuts, last, kern := []int{l.Dark.Rect.Dx()}, 0, widestKern
	writtenFigure := l.byHand && l.letters() == 0
	if writtenFigure {
		kern = widestByHand
	}
	for i := 1; i < len(l.chars); i++ {
		left, x := l.x(l.chars[i-1].Frame), l.x(l.chars[i].Frame)
		switch {
		case l.chars[i].Rune != ' ':
			if l.chars[i-1].Rune == ',' && unicode.IsLetter(l.chars[i].Rune) || x-left > (widestHalf+kern+0.3)*l.Height {
				cuts = append(cuts, int(left+x)/2)
			}
		case i < len(l.chars)-1 && !writtenFigure && !l.isWithinFigure(i) && (l.chars[i+1].Rune != ',' || l.letters() == 0):
			last = l.gapNear(x, x, last)
			cuts = append(cuts, last)
		}
	}
	glyphs := ink.Glyphs(l.Blobs)
	for i := 1; i < len(glyphs); i++ {
		if a, b := glyphs[i-1].Box, glyphs[i].Box; float64(min(a.Dy(), b.Dy())) > 0.6*l.Height && float64(b.Min.X-a.Max.X) > kern*l.Height {
			cuts = append(cuts, (a.Max.X+b.Min.X)/2)
		}
	}
	slices.Sort(cuts)
	from := 0
	for _, to := range cuts {
		if w := newWord(l, from, to); !w.ink.Empty() && (len(w.chars) > 0 || len(l.chars) == 0) {
			words, from = append(words, w), to
		}
	}
	return words
}

// isWithinFigure is true of a space that only sets a point apart from its digits, as a
// typewriter does.
func (l *line) isWithinFigure(space int) bool {
	at := func(step int) rune {
		if i := space + step; i >= 0 && i < len(l.chars) {
			return l.chars[i].Rune
		}
		return ' '
	}
	if l.x(l.chars[space+1].Frame)-l.x(l.chars[space-1].Frame) > 1.05*l.Height {
		return false
	}
	return at(-1) == '.' && isDigit(at(1)) && at(-2) == ' ' || isDigit(at(-1)) && (at(1) == '.' || at(1) == ',') && isDigit(at(2))
}

// gapNear gives the middle of the widest gap in the ink near left..right and beyond
// after, or after if there is none.
func (l *line) gapNear(left, right float64, after int) int {
	best, most := after, 0.08*l.Height
	end := l.Blobs[0].Box.Max.X
	for _, b := range l.Blobs[1:] {
		away := max(math.Min(left, right)-float64(b.Box.Min.X), float64(end)-math.Max(left, right), 0)
		if worth := float64(b.Box.Min.X-end) - 0.3*away; worth > most && end > after {
			best, most = (end+b.Box.Min.X)/2, worth
		}
		end = max(end, b.Box.Max.X)
	}
	return best
}
