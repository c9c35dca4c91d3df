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
func (s *sheet) dropUnseen() error {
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
func (s *sheet) readDoubted(ctx context.Context, patches []patch, tables []inset) error {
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
		if figure.Like(text) || figure.Like(picture) && hasDigit(text) {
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

// preferTyped takes the text layer's words where they are printed over a scan.
func preferTyped(p *page.Page, typed []page.Word) {
	typed = slices.DeleteFunc(slices.Clone(typed), func(w page.Word) bool { return isUnmapped(w) || w.Turn%90 != 0 })
	index, read := indexWords(typed), slices.Clone(p.Words)
	p.Words = p.Words[:0]
	for _, w := range read {
		shown, under := p.Shown(w.Box), page.Box{}
		for _, i := range index.at(shown) {
			under = under.Union(typed[i].Box)
		}
		// What reaches beyond the typed words is print of the scan that they touch.
		if under.Area() == 0 || w.Text != "" && under.Union(shown).Width()-under.Width() > 0.6*shown.Height() {
			p.Words = append(p.Words, w)
		} else if w.Text == "" && under.Intersect(shown).Area() < shown.Area()/2 {
			p.Words = append(p.Words, w)
		}
	}
	kept := indexWords(slices.Clone(p.Words))
	for _, w := range typed {
		w.Box, w.Turn = straightened(p, w.Box, w.Turn)
		if under := kept.at(w.Box); len(under) > 0 {
			// They were read together, and so the typed word is there already.
			if !strings.Contains(p.Words[under[0]].Text, w.Text) {
				p.Words[under[0]].Doubts = append(slices.Clip(p.Words[under[0]].Doubts), page.LayerDisagrees)
			}
			continue
		}
		p.Words = append(p.Words, w)
	}
}

// straightened takes a box, and a direction of writing, from the page as shown into a scan's own frame.
func straightened(scan *page.Page, b page.Box, turn int) (page.Box, int) {
	x, y := straight(scan, b.MidX(), b.MidY())
	rightX, rightY := straight(scan, b.MidX()+1, b.MidY())
	quarters := int(math.Round(math.Atan2(y-rightY, rightX-x) / (math.Pi / 2)))
	w, h := b.Width()/2, b.Height()/2
	if quarters%2 != 0 {
		w, h = h, w
	}
	return page.Box{X0: x - w, Top: y - h, X1: x + w, Bottom: y + h}.Round(), (turn + 90*quarters + 360) % 360
}

// straight undoes [page.Page.Shown] for a point, by closing in on it.
func straight(scan *page.Page, shownX, shownY float64) (x, y float64) {
	if len(scan.Frames) == 0 {
		return shownX, shownY
	}
	f := scan.Frames[0]
	x, y = f.Region.MidX(), f.Region.MidY()
	for range 3 {
		at, m := scan.Shown(page.Box{X0: x, Top: y, X1: x, Bottom: y}), f.Matrix
		dx, dy, det := shownX-at.X0, shownY-at.Top, m[0]*m[3]-m[1]*m[2]
		if x, y = x+(m[3]*dx-m[2]*dy)/det, y+(m[0]*dy-m[1]*dx)/det; !f.Region.Contains(x, y) {
			break
		}
	}
	return x, y
}
