package routing

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/ocr"
	"github.com/crossfoot/crossfoot/page"
)

// dropUnseen settles, by drawing the page, whether a soft mask or a pattern hides some words.
func (s *visit) dropUnseen() error {
	c := s.content
	if len(c.Unsure) == 0 {
		return nil
	}
	picture, err := s.drawn(glanceDPI)
	if err != nil {
		return err
	}
	index, blank := indexWords(c.Page.Words), map[*page.Word]bool{}
	for _, box := range c.Unsure {
		for _, i := range index.at(box) {
			blank[&c.Page.Words[i]] = blank[&c.Page.Words[i]] || picture.IsBlank(box)
		}
	}
	c.DropWords(func(w *page.Word) bool {
		if blank[w] && !slices.Contains(w.Doubts, page.Clipped) {
			w.Doubts = append(w.Doubts, page.Clipped)
		}
		return blank[w] && picture.IsBlank(w.Box)
	})
	return nil
}

// readDoubted reads from the picture the patches, and the words whose font cannot be trusted.
// With --ocr check it holds every figure of the text layer against the picture.
func (s *visit) readDoubted(ctx context.Context, patches []patch, tables []inset) error {
	p, check := &s.content.Page, s.opts.OCR == pipeline.OCRCheck
	area := unmappedArea(p.Words)
	for _, patch := range patches {
		area = area.Union(patch.box)
	}
	if check && len(p.Words) > 0 {
		area = boundsOf(s.content)
	}
	if area.Area() == 0 {
		return nil
	}
	var seen page.Page
	if s.opts.OCR != pipeline.OCRNever {
		picture, err := s.drawn(printDPI)
		if err != nil {
			return err
		}
		if seen, err = ocr.Read(ctx, scanOf(picture), ocr.Options{Lang: s.opts.Lang, Area: area, Upright: true}); err != nil {
			return err
		}
	}
	p.Words = replaceUnmapped(p.Words, seen.Words)
	if check {
		doubtUnlike(p.Words, seen.Words)
	}
	typed := indexWords(p.Words)
	for _, patch := range patches {
		p.Words = append(p.Words, patch.read(seen.Words, typed)...)
		p.Drawings = slices.DeleteFunc(p.Drawings, func(d page.Box) bool { return d.Intersect(patch.box).Area() > 0.9*d.Area() })
	}
	if check {
		// Any other figure that the text layer lacks is suspect. The picture of a whole table is read on its own.
		others := slices.DeleteFunc(seen.Words, func(w page.Word) bool {
			return !figure.Like(w.Text) || w.Confidence <= 0.5 ||
				slices.ContainsFunc(tables, func(in inset) bool { return in.box.Contains(w.Box.MidX(), w.Box.MidY()) })
		})
		p.Words = append(p.Words, patch{area, true}.read(others, indexWords(p.Words))...)
	}
	return nil
}

func isUnmapped(w page.Word) bool { return slices.Contains(w.Doubts, page.UnmappedFont) }

// unmappedArea is empty where only bullets, the odd sign and a word or two far from any figure are unmapped.
func unmappedArea(words []page.Word) (area page.Box) {
	const fewestKinds = 4
	var unmapped []page.Word
	kinds := map[string]bool{}
	for i, w := range words {
		if isUnmapped(w) && !isSignInProse(words, i) {
			area, kinds[w.Text], unmapped = area.Union(w.Box), true, append(unmapped, w)
		}
	}
	if len(kinds) == 0 || len(kinds) >= fewestKinds {
		return area
	}
	figures := slices.DeleteFunc(slices.Clone(words), func(w page.Word) bool { return !figure.Like(strings.ReplaceAll(w.Text, "\ufffd", "0")) })
	for _, w := range unmapped {
		inRow := func(f page.Word) bool {
			return math.Abs(f.Box.MidY()-w.Box.MidY()) < w.Size && f.Box.Intersect(w.Box).Width() < -w.Size && hasColumn(f, figures, 1)
		}
		isSign := !figure.HasDigit(w.Text) && utf8.RuneCountInString(w.Text) == 1
		if !isSign && (w.Turn != 0 || hasColumn(w, figures, 1) || slices.ContainsFunc(figures, inRow)) {
			return area
		}
	}
	return page.Box{}
}

// isSignInProse is true of a short word such as µg, in a line of running text that is mostly
// known. It keeps its doubt. The words are in the order they were shown.
func isSignInProse(words []page.Word, at int) bool {
	const reach, fewestKnown, longestSign = 6, 4, 3
	follows := func(a, b page.Word) bool {
		return math.Abs(b.Box.X0-a.Box.X1) < a.Size && math.Abs(b.Box.Bottom-a.Box.Bottom) < a.Size/2
	}
	first, last, known := at, at, 0
	for first > max(at-reach, 0) && follows(words[first-1], words[first]) {
		first--
	}
	for last < min(at+reach, len(words)-1) && follows(words[last], words[last+1]) {
		last++
	}
	for _, w := range words[first : last+1] {
		if !isUnmapped(w) {
			known++
		}
	}
	text := words[at].Text
	isSign := utf8.RuneCountInString(text) <= longestSign || !figure.HasDigit(text) && strings.Count(text, "\ufffd") == 1
	return isSign && known >= fewestKnown && 3*known >= 2*(last+1-first)
}

// replaceUnmapped keeps the text layer's places and tags. A word that the picture
// does not show stays, with its doubt.
func replaceUnmapped(words, seen []page.Word) []page.Word {
	index, replaced := indexWords(words), map[int]bool{}
	var read []page.Word
	for _, w := range seen {
		under := index.at(w.Box)
		first := slices.IndexFunc(under, func(i int) bool { return isUnmapped(words[i]) })
		if first < 0 {
			continue
		}
		typed := words[under[first]]
		w.Cell, w.Bold, w.Size = typed.Cell, typed.Bold, typed.Size
		if w.Turn == 0 && typed.Turn == 0 && w.Raised == typed.Raised {
			w.Box.Top, w.Box.Bottom = typed.Box.Top, typed.Box.Bottom
		}
		for _, i := range under {
			replaced[i] = true
		}
		read = append(read, w)
	}
	for i, w := range words {
		if !replaced[i] {
			read = append(read, w)
		}
	}
	return read
}

// doubtUnlike marks the figures that the picture shows otherwise, or not at all.
func doubtUnlike(words, seen []page.Word) {
	typed, shown := indexWords(words), indexWords(seen)
	for i := range words {
		w := &words[i]
		if w.Scanned || w.Raised || w.Lowered || w.Turn != 0 {
			continue
		}
		// The two readings may part words at other places, so compare all that hangs together.
		picture, box := joined(seen, shown.at(w.Box))
		text, _ := joined(words, typed.at(box.Union(w.Box)))
		if figure.Like(text) || figure.Like(picture) && figure.HasDigit(text) {
			if figureOf(text) != figureOf(picture) && !slices.Contains(w.Doubts, page.LayerDisagrees) {
				w.Doubts = append(slices.Clip(w.Doubts), page.LayerDisagrees)
				if text == w.Text && picture != "" {
					w.Readings = []string{picture}
				}
			}
		}
	}
}

func joined(words []page.Word, places []int) (text string, box page.Box) {
	for _, i := range places {
		if !words[i].Raised && !words[i].Lowered {
			text, box = text+words[i].Text, box.Union(words[i].Box)
		}
	}
	return text, box
}

// figureOf keeps what makes a figure's value.
func figureOf(text string) string {
	kept := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Pd, r) || r == '−':
			return '-'
		case r == '·':
			return '.'
		case strings.ContainsRune("0123456789.,()", r):
			return r
		}
		return -1
	}, text)
	// Leaders are dropped from the picture's reading.
	return strings.Trim(strings.ReplaceAll(strings.TrimRight(kept, ".,"), "..", ""), ",")
}
