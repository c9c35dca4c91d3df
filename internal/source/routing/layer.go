package routing

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/ocr"
	"github.com/crossfoot/crossfoot/page"
)

// readDoubted reads from the picture the words whose font cannot be trusted, and
// with --ocr check holds every figure of the text layer against it.
func (s *sheet) readDoubted(ctx context.Context) error {
	p, check := &s.content.Page, s.opts.OCR == pipeline.OCRCheck
	patches := patchesOf(s.content)
	area := unmappedArea(p.Words)
	for _, patch := range patches {
		area = area.Union(patch)
	}
	if check && len(p.Words) > 0 {
		area = boundsOf(s.content)
	}
	if area.Area() == 0 {
		return nil
	}
	picture, err := s.drawn(printDPI)
	if err != nil {
		return err
	}
	seen, err := ocr.Read(ctx, scanOf(picture), ocr.Options{Lang: s.opts.Lang, Area: area, Upright: true})
	if err != nil {
		return err
	}
	p.Words = replaceUnmapped(p.Words, seen.Words)
	if check {
		doubtUnlike(p.Words, seen.Words)
		patches = []page.Box{area}
	}
	p.Words = append(p.Words, s.onlyPictured(seen.Words, patches)...)
	return nil
}

// patchesOf lists the small pictures that were pasted over a figure of the text layer.
func patchesOf(content *pdf.Content) (patches []page.Box) {
	if len(content.Images) == 0 {
		return nil
	}
	hidden := indexWords(content.Hidden)
	for _, img := range content.Images {
		if img.Box.Height() < lowestInset && slices.ContainsFunc(hidden.at(img.Box), func(i int) bool { return isFigure(content.Hidden[i].Text) }) {
			patches = append(patches, img.Box)
		}
	}
	return patches
}

// onlyPictured gives the figures within the areas that the text layer has nothing for.
// The picture of a whole table is read on its own.
func (s *sheet) onlyPictured(seen []page.Word, areas []page.Box) (figures []page.Word) {
	typed, insets := indexWords(s.content.Page.Words), insetsOf(s.content)
	for _, w := range seen {
		holds := func(b page.Box) bool { return b.Contains(w.Box.MidX(), w.Box.MidY()) }
		if isFigure(w.Text) && w.Confidence > 0.5 && slices.ContainsFunc(areas, holds) && len(typed.at(w.Box)) == 0 &&
			!slices.ContainsFunc(insets, func(in inset) bool { return holds(in.box) }) {
			w.Doubts = append(w.Doubts, page.LayerDisagrees)
			figures = append(figures, w)
		}
	}
	return figures
}

func isUnmapped(w page.Word) bool { return slices.Contains(w.Doubts, page.UnmappedFont) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// unmappedArea is empty where only bullets and the odd sign are unmapped.
func unmappedArea(words []page.Word) (area page.Box) {
	matters, lone := false, map[string]bool{}
	for i, w := range words {
		if isUnmapped(w) && !isSignInProse(words, i) {
			area, lone[w.Text] = area.Union(w.Box), true
			matters = matters || hasDigit(w.Text) || utf8.RuneCountInString(w.Text) > 1
		}
	}
	if !matters && len(lone) < 4 {
		return page.Box{}
	}
	return area
}

// isSignInProse is true of a word such as µg with one unknown sign, in a line of running
// text that is otherwise known. The words are in the order they were shown.
func isSignInProse(words []page.Word, at int) bool {
	const shortestLine = 5
	follows := func(a, b page.Word) bool {
		return math.Abs(b.Box.X0-a.Box.X1) < a.Size && math.Abs(b.Box.Bottom-a.Box.Bottom) < a.Size/2
	}
	first, last := at, at
	for first > max(at-shortestLine, 0) && follows(words[first-1], words[first]) && !isUnmapped(words[first-1]) {
		first--
	}
	for last < min(at+shortestLine, len(words)-1) && follows(words[last], words[last+1]) && !isUnmapped(words[last+1]) {
		last++
	}
	return last-first+1 >= shortestLine && !hasDigit(words[at].Text) && strings.Count(words[at].Text, "\ufffd") == 1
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
		if isFigure(text) || isFigure(picture) && hasDigit(text) {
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

func isFigure(text string) bool {
	return hasDigit(text) && !strings.ContainsFunc(text, unicode.IsLetter)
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

// suggestHidden offers a scanner's own reading as one more, where ours is in doubt.
func suggestHidden(p *page.Page, hidden []page.Word) {
	index := indexWords(hidden)
	for i := range p.Words {
		w := &p.Words[i]
		if len(w.Doubts) == 0 {
			continue
		}
		if theirs, ok := index.twin(p.Shown(w.Box)); ok && theirs.Text != w.Text && !slices.Contains(w.Readings, theirs.Text) {
			w.Readings = append(w.Readings, theirs.Text)
		}
	}
}

// preferTyped takes the text layer's word where one is printed over a scan.
func preferTyped(p *page.Page, typed []page.Word) {
	index := indexWords(typed)
	for i := range p.Words {
		w := &p.Words[i]
		if exact, ok := index.twin(p.Shown(w.Box)); ok && len(exact.Doubts) == 0 {
			w.Text, w.Scanned, w.Confidence, w.Readings, w.Doubts = exact.Text, false, 0, nil, nil
		}
	}
}
