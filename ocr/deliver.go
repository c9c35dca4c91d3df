package ocr

import (
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/vision/ink"
)

const (
	// digitShare is a digit's height in ems, in most faces.
	digitShare = 0.7
	// boldStroke is how much thicker than the page's usual strokes bold ones are.
	boldStroke = 1.22
	// palest is the darkness, of 255, of the palest print that is usual.
	palest = 48
	// mostReadings bounds a word's other readings.
	mostReadings = 4
	// leastConfidence is above zero, which would mean that none is known.
	leastConfidence = 0.001
)

// bracketedMark is a footnote mark such as (b), whose first bracket is too small to read.
var bracketedMark = regexp.MustCompile(`^.?([a-z0-9])\)$`)

// deliver puts the words on the page.
func (r *reader) deliver(p *page.Page) {
	r.words = slices.DeleteFunc(r.words, r.isNoise)
	p.Shapes = r.sortShapes()
	strokes := map[*line]float64{}
	var all []float64
	for _, w := range r.words {
		if _, ok := strokes[w.line]; !ok {
			strokes[w.line] = w.line.Stroke(0, w.line.Dark.Rect.Dx()) * math.Sqrt(w.line.Height)
		}
		all = append(all, strokes[w.line])
	}
	slices.Sort(all)
	for i, w := range r.words {
		out := r.pageWord(w)
		if r.isAtEdge(w, out.Box) {
			out.Confidence, out.Doubts = min(out.Confidence, 0.5), append(out.Doubts, page.Clipped)
		}
		out.Bold = w.line.Kind == ink.Type && len(w.line.chars) > 1 && strokes[w.line] > boldStroke*all[len(all)*2/5]
		if i+1 < len(r.words) && r.words[i+1].line == w.line {
			out.Spaced = float64(r.words[i+1].ink.Min.X-w.ink.Max.X) < 0.6*w.line.Height
		}
		p.Words = append(p.Words, out)
	}
	p.Words = slices.Concat(p.Words, r.hiddenWords(), r.blackCells(), r.fadedWords())
	p.Blank = len(p.Words)+len(p.Prose)+len(p.Drawings) == 0
	if r.isInOtherScript() {
		p.Doubts = append(p.Doubts, page.OtherScript)
	} else if r.isTooPoor() {
		p.Doubts = append(p.Doubts, page.PoorScan)
	}
}

func (r *reader) pageWord(w *word) page.Word {
	l := w.line
	size := l.Height / digitShare
	band := image.Rect(w.ink.Min.X, int(math.Round(l.Baseline-0.8*size)), w.ink.Max.X, int(math.Round(l.Baseline+0.2*size)))
	out := page.Word{
		Text: printable(w.text()), Box: r.sheet.Points(l.OnSheet(band)), Size: round(size * r.sheet.Scale), Turn: 90 * l.Quarters,
		Raised: l.Kind == ink.Raised, Scanned: true, Confidence: round(min(w.confidence(), 0.999)), Doubts: w.doubts(),
	}
	if l.Kind == ink.Raised && len(ink.Glyphs(l.Blobs)) >= 3 {
		out.Text = bracketedMark.ReplaceAllString(out.Text, "($1)")
	}
	if cuts := w.cuts(out.Text); len(cuts) > 0 {
		out.Cuts = &cuts
	}
	if out.Text == w.text() && slices.ContainsFunc(w.classes, func(class int) bool { return class > 0 }) {
		out.Shapes = new(w.classes)
	}
	if w.marks.trace {
		out.Readings = append(out.Readings, "-"+out.Text)
	}
	for _, other := range w.ranked[1:] {
		text := printable(other.Text)
		if other.Chance > 1e-4 && text != "" && text != out.Text && len(out.Readings) < mostReadings && !slices.Contains(out.Readings, text) {
			out.Readings = append(out.Readings, text)
		}
	}
	if out.Text == "" || strings.ContainsRune(out.Text, utf8.RuneError) {
		out.Confidence, out.Doubts = leastConfidence, []page.Doubt{page.Unreadable}
	}
	out.Confidence = max(out.Confidence, leastConfidence)
	return out
}

// cuts says where the characters of a figure part, if the net saw each of them.
func (w *word) cuts(text string) (cuts []float64) {
	if w.line.Quarters != 0 || !w.readsAsFigure() || utf8.RuneCountInString(text) != len(w.chars) {
		return nil
	}
	for k := 1; k < len(w.chars); k++ {
		x := w.line.Valley(w.line.x(w.chars[k-1].Frame), w.line.x(w.chars[k].Frame), 0.5)
		cuts = append(cuts, math.Round(100*ramp(float64(x), float64(w.ink.Min.X), float64(w.ink.Max.X)))/100)
	}
	return cuts
}

// printable drops the net's stand-ins for what it could not name, and marks a letter of
// another script as unknown.
func printable(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		switch r {
		case net.Raised, net.Other:
			return -1
		case net.Foreign:
			return utf8.RuneError
		}
		return r
	}, text), "|_")
}

// isNoise reports whether a word is too slight for anything but a speck or a scrap.
func (r *reader) isNoise(w *word) bool {
	if w.ink.Empty() {
		return true
	}
	// Ink so faint is a stain unless it reads well.
	if w.line.Peak < palest && (w.line.Kind.IsMark() || wording.Key(w.text()) == "" || w.readings[0].Chance < 0.5 && len(w.chars) < 3) {
		return true
	}
	if w.line.Kind.IsMark() {
		return false
	}
	width, height := float64(w.ink.Dx())/r.sheet.Digit, float64(w.ink.Dy())/r.sheet.Digit
	text := printable(w.text())
	if text == "" {
		return min(width, height) < 0.45 || max(width, height) < 0.7
	}
	if strings.Trim(text, `.,·'"!;`) == "" {
		return len(text) < 2
	}
	return w.line.Kind != ink.Raised && len(w.line.chars) <= 1 && height < 0.6 && w.confidence() < 0.7
}

// isAtEdge reports whether a figure may go on beyond the side of the picture.
func (r *reader) isAtEdge(w *word, box page.Box) bool {
	room := 0.3 * w.line.Height * r.sheet.Scale
	return isFigureLike(w.text()) && (box.X0 < room || box.X1 > r.sheet.Size[0]-room)
}

// isInOtherScript reports whether much of the page's wording is in letters that no reader knew.
func (r *reader) isInOtherScript() bool {
	const fewest = 12
	foreign, letters := 0, 0
	for _, w := range r.words {
		foreign += strings.Count(w.text(), string(net.Foreign))
		letters += utf8.RuneCountInString(wording.Key(w.text())) - len(figure.Digits(w.text()))
	}
	return foreign >= fewest && 4*foreign > letters
}

// isTooPoor reports whether so much is in doubt that one flag should stand for it all.
func (r *reader) isTooPoor() bool {
	const fewest = 20
	unsure := 0
	for _, w := range r.words {
		if w.confidence() < 0.6 {
			unsure++
		}
	}
	return len(r.words) >= fewest && 2*unsure > len(r.words)
}
