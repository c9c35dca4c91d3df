package ocr

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// neighbours is how many words above, and how many below, stand for a word's column.
const neighbours = 8

// column is what the words in line above and below a word look like.
type column struct {
	// endings counts them by their ending, and total counts them all.
	endings map[string]float64
	total   float64
	// faint counts the whole numbers among them by the ending that the net half saw in them.
	faint map[string]float64
	// outlines counts them by their whole form, such as that of a range or a part number.
	outlines map[string]float64
	// above counts the figures higher up. A heading has none.
	above int
	// words are those above and below, with the ones too unsure to be counted.
	words []*word
}

// entry is a word with what its column wants to know of it.
type entry struct {
	*word
	ending, faint, outline string
}

func (c *column) add(e entry, above bool) {
	c.words = append(c.words, e.word)
	mayBeFigure := isFigureLike(lookLikeDigits.Replace(e.text()))
	if above && mayBeFigure {
		c.above++
	}
	if e.faint != "" {
		c.faint[e.faint]++
		return
	}
	if e.chance() < 0.6 || e.ending == "a" && mayBeFigure {
		return
	}
	c.endings[e.ending]++
	c.outlines[e.outline]++
	c.total++
}

// settleFaint decides for the column as a whole whether its faint points are there. In small
// print all are faint together, while a speck befalls one figure.
func (c *column) settleFaint() {
	whole := c.endings[""]
	for end, count := range c.faint {
		if seen := count + c.endings[end]; seen < 3 || seen < whole {
			end = ""
		}
		c.endings[end] += count
		c.total += count
	}
}

// faintEnding gives the ending of a whole number's other reading with a point in it, if there is one.
func (w *word) faintEnding() string {
	const least = 0.015
	read := w.readings[0].Text
	if ending(w.text()) != "" {
		return ""
	}
	for _, other := range w.readings {
		if end := ending(other.Text); other.Chance > least && end != "" && end != "a" && figure.Digits(other.Text) == figure.Digits(read) {
			return end
		}
	}
	return ""
}

// findColumns goes by alignment alone, since tables are found only later.
func (r *reader) findColumns() {
	side := int(8 * r.sheet.Digit)
	lanes := map[int][]entry{}
	words := slices.DeleteFunc(slices.Clone(r.words), func(w *word) bool { return w.line.Kind != ink.Type || w.line.Quarters != 0 })
	slices.SortStableFunc(words, func(a, b *word) int { return a.box().Max.Y - b.box().Max.Y })
	for _, w := range words {
		// A word among words says nothing of a column.
		if w.ink.Dx() < w.line.Box.Dx()/3 {
			continue
		}
		e := entry{w, ending(w.text()), w.faintEnding(), outlineOf(w.text())}
		for lane := w.box().Min.X / side; lane <= w.box().Max.X/side; lane++ {
			lanes[lane] = append(lanes[lane], e)
		}
	}
	for _, w := range words {
		box := w.box()
		w.column = &column{endings: map[string]float64{}, faint: map[string]float64{}, outlines: map[string]float64{}}
		if box.Dx() < w.line.Box.Dx()/3 {
			continue
		}
		lane := lanes[(box.Min.X+box.Max.X)/2/side]
		at, _ := slices.BinarySearchFunc(lane, box.Max.Y, func(e entry, y int) int { return cmp.Compare(e.box().Max.Y, y) })
		for _, step := range []int{-1, 1} {
			found, last := 0, box
			for i := at + min(step, 0); i >= 0 && i < len(lane) && found < neighbours; i += step {
				other := lane[i].box()
				if math.Abs(float64(other.Max.Y-last.Max.Y)) > 9*r.sheet.Digit {
					break
				}
				if lane[i].word != w && 2*(min(box.Max.X, other.Max.X)-max(box.Min.X, other.Min.X)) > min(box.Dx(), other.Dx()) {
					w.column.add(lane[i], step < 0)
					found, last = found+1, other
				}
			}
		}
		w.column.settleFaint()
	}
}

// support is the logarithm of the share of the column that ends as the text does.
// It is mild for words, since a column of figures has its heading.
func (c *column) support(text string) float64 {
	if c == nil || c.total == 0 {
		return 0
	}
	end := ending(text)
	figures := c.total - c.endings["a"]
	if end == "a" {
		return math.Log((c.endings["a"] + 1) / (c.total + 2))
	}
	// Whole numbers are usual in any column: small ones have no grouping mark.
	unseen := 0.15
	if end == "" {
		unseen = 0.5
	}
	return math.Log((figures+1)/(c.total+2)) + math.Log((c.endings[end]+unseen)/(figures*0.7+unseen))
}

// isOfFigures allows for a heading.
func (c *column) isOfFigures() bool {
	return c != nil && c.total-c.endings["a"] >= 2 && 4*(c.endings["a"]-1) < c.total
}

// blursMarks reports whether a figure has a point where a fair part of its column has a
// comma. A comma loses its tail far more easily than a point gains one.
func (c *column) blursMarks(text string) bool {
	end, isPoint := strings.CutPrefix(ending(text), ".")
	return isPoint && c != nil && c.endings[","+end] >= 2 && 5*c.endings[","+end] >= c.endings["."+end]
}

// asFigure gives the text with digits for the letters that look like them, and how
// likely it is that such digits were printed. The chance is 0 where it is no figure.
func (c *column) asFigure(text string) (digits string, chance float64) {
	digits = lookLikeDigits.Replace(text)
	switch {
	case digits == text || !isFigureLike(digits) || !c.isOfFigures() || c.above < 1:
		return "", 0
	case strings.ContainsAny(text, "SBb"):
		return digits, 0.03
	}
	return digits, 0.6
}

// amongFigures gives the figure that a few letters may be, where they stand in a column of figures.
func (w *word) amongFigures() string {
	const most = 5
	read := w.readings[0].Text
	if !w.column.isOfFigures() || w.column.above < 1 || len(w.chars) > most || !strings.ContainsFunc(read, unicode.IsLetter) || figure.Parse(read).Kind != figure.Words {
		return ""
	}
	if text := w.digitsOnly(); isFigureLike(text) && len(text) >= len(w.chars) {
		return text
	}
	return ""
}

var lookLikeDigits = strings.NewReplacer("O", "0", "o", "0", "I", "1", "l", "1", "S", "5", "B", "8", "b", "6")

// oddness is that of the text's form, unless the column is full of that form.
func (c *column) oddness(text string) float64 {
	odd := oddness(text)
	if c == nil || odd < 2 || !strings.ContainsFunc(text, isDigit) {
		return odd
	}
	return odd / (1 + c.outlines[outlineOf(text)])
}

// usual gives the ending that nearly all of the column's figures have, if there is one.
func (c *column) usual() (end string, ok bool) {
	if c == nil {
		return "", false
	}
	figures := c.total - c.endings["a"]
	for end, count := range c.endings {
		if end != "a" && count >= 3 && count >= 0.8*figures {
			return end, true
		}
	}
	return "", false
}

// groupingMark gives the one mark that several of the column's figures have before three last digits. Small figures have none.
func (c *column) groupingMark() string {
	switch {
	case c == nil:
	case c.endings[",999"] >= 3 && c.endings[".999"] == 0:
		return ","
	case c.endings[".999"] >= 3 && c.endings[",999"] == 0:
		return "."
	}
	return ""
}

// proposals gives the text with the column's usual mark in its usual place.
func (c *column) proposals(text string) []string {
	end, ok := c.usual()
	if !ok || end == "" || !isFigureLike(text) || ending(text) == end {
		return nil
	}
	mark, places := strings.TrimRight(end, "9"), strings.Count(end, "9")
	body := strings.TrimRightFunc(text, func(r rune) bool { return !isDigit(r) })
	at := len(body) - places
	if at < 0 || figure.Digits(body[at:]) != body[at:] {
		return nil
	}
	return []string{strings.TrimRight(body[:at], ".,·'-:") + mark + text[at:]}
}
