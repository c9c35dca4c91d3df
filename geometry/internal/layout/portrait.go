package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
)

func (r *region) noteShape(e *odds.Evidence) {
	g := r.grid
	inRow := r.cellsByRow()
	e.Count("columns", len(r.cols))
	e.Count("rows", len(r.rows))
	e.Count("header rows", g.Header)
	e.Share("lines a row", len(r.lines), len(r.rows))
	e.Share("lone lines", count(r.lines, (*line).lone), len(r.lines))
	e.Add("filled", r.filled())
	e.Count("full rows", fullRows(inRow))
	e.Share("complete rows", count(inRow, func(n int) bool { return n == len(r.cols) }), len(r.rows))
	e.Share("first row", inRow[0], len(r.cols))
	e.Share("wide cells", count(g.Cells, func(c Cell) bool { return c.ColSpan > 1 && c.Row >= g.Header }), len(g.Cells))
	e.Share("doubted cells", count(g.Cells, func(c Cell) bool { return len(c.Doubts) > 0 }), len(g.Cells))
	e.Share("columns of figures", count(r.cols, column.numeric), len(r.cols))
	e.Share("sparse columns", count(r.cols, func(c column) bool { return 4*c.filled < len(r.rows) }), len(r.cols))
	e.Is("stub", !r.cols[0].numeric())
	e.Share("stub filled", r.cols[0].filled, len(r.lines)-r.head)
	e.Share("last filled", r.cols[len(r.cols)-1].filled, len(r.lines)-r.head)
	e.Add("weakest gutter", slices.MinFunc(r.cols, func(a, b column) int { return int(a.odds - b.odds) }).odds)
	e.Share("walled", count(r.cols, func(c column) bool { return c.walled }), len(r.cols)-1)
	e.Is("framed", r.framed())
	e.Is("boxed", r.boxed)
	e.Count("rows of boxes", r.tiers)
	e.Add("in a lattice", covered(r.box, r.frames))
	e.Add("in a rack", covered(r.box, r.racks))
	around := r.lined.between(r.box.Top-2*r.em, r.box.Bottom+2*r.em)
	short := func(rule stroke) bool { return across(r.box).has(rule.mid()) && !r.long(rule) }
	e.Count("long rules", count(around, r.long))
	e.Share("long rules a row", count(around, r.long), len(r.rows))
	e.Share("short rules a row", count(around, short), len(r.rows))
	e.Share("rows ruled off", r.ruledOff(), len(r.rows)-1)
	uprights := r.upright.between(r.box.X0, r.box.X1)
	e.Share("short uprights a column", count(uprights, func(u stroke) bool {
		return down(r.box).has(u.mid()) && u.length() < drawn*r.box.Height()
	}), len(r.cols))
	e.Share("long uprights a gutter", count(uprights, func(u stroke) bool { return u.overlap(down(r.box)) >= drawn*r.box.Height() }), len(r.cols)-1)
	e.Add("rule on top", r.lined.cover(r.box.Top-2*r.em, r.lines[0].mid(), across(r.box)))
	e.Add("rule under the header", r.ruleUnder(r.head-1))
	e.Add("rule at the foot", r.lined.cover(r.lines[len(r.lines)-1].mid(), r.box.Bottom+2*r.em, across(r.box)))
	e.Add("rule at the left", r.upright.cover(r.cols[0].from-r.em, r.box.X0+r.em/2, down(r.box)))
	e.Add("rule at the right", r.upright.cover(r.box.X1-r.em/2, r.cols[len(r.cols)-1].to+r.em, down(r.box)))
	e.Add("width", r.box.Width()/r.em)
	e.Add("height of a line", r.box.Height()/r.em/float64(len(r.lines)))
	var gaps []float64
	for i, l := range r.lines[1:] {
		gaps = append(gaps, (l.box.Top-r.lines[i].box.Bottom)/r.em)
	}
	e.Share("lines that overlap", count(gaps, func(gap float64) bool { return gap < -graze }), len(gaps))
	e.Add("widest gap", slices.Max(append(gaps, 0))-median(gaps))
	for n, c := range []int{0, len(r.cols) - 1} {
		words := 0
		for _, cell := range g.Cells {
			words += one(cell.Col == c) * len(cell.Words)
		}
		e.Share([]string{"words in the first column", "words in the last"}[n], words, count(g.Cells, func(cell Cell) bool { return cell.Col == c }))
	}
}

// cellsByRow counts the cells that start in each row.
func (r *region) cellsByRow() []int {
	inRow := make([]int, len(r.rows))
	for _, c := range r.grid.Cells {
		inRow[c.Row]++
	}
	return inRow
}

func fullRows(inRow []int) int { return count(inRow, func(n int) bool { return n > 1 }) }

// ruledOff counts the rows after the first that have a long rule over them.
func (r *region) ruledOff() int {
	return count(r.rows[1:], func(o row) bool {
		return slices.ContainsFunc(r.lined.between(o.from-near*r.em/2, o.from+graze*r.em), r.long)
	})
}

// long reports whether a rule runs across the region.
func (r *region) long(rule stroke) bool { return rule.overlap(across(r.box)) > drawn*r.box.Width() }

func (r *region) noteContents(e *odds.Evidence) {
	g, words := r.grid, wordsOf(r.lines)
	cells := func(is func(c Cell) bool) int { return count(g.Cells, is) }
	e.Share("words a cell", len(words), len(g.Cells))
	e.Share("figures", cells(func(c Cell) bool { return c.Text != "" && kindOf(c.Text) == numeral }), len(g.Cells))
	e.Share("measures", cells(func(c Cell) bool { return c.Col > 0 && opening(c.Text) == inDigits && !marker(c.Words[0].Text) }), len(g.Cells))
	e.Share("money", cells(func(c Cell) bool { return longFigure(c.Text) }), len(g.Cells))
	e.Share("label: value", cells(func(c Cell) bool { return (&phrase{text: c.Text}).field() }), len(r.rows))
	e.Share("lower case", cells(func(c Cell) bool { return lowerCase(c.Text) }), len(g.Cells))
	e.Share("sentences", cells(func(c Cell) bool { return strings.HasSuffix(c.Text, ".") }), len(g.Cells))
	e.Share("sound", count(words, sound), len(words))
	e.Share("unread", count(words, func(w *packed.Word) bool { return w.Text == "" }), len(words))
	e.Share("single characters", count(words, single), len(words))
	e.Share("scripts", count(words, func(w *packed.Word) bool { return w.Raised || w.Lowered }), len(words))
	e.Share("turned", count(words, func(w *packed.Word) bool { return w.Turn != 0 }), len(words))
	e.Share("odd sizes", count(words, func(w *packed.Word) bool { return abs(w.Size-r.em) > graze*r.em }), len(words))
	e.Share("in a picture", count(words, func(w *packed.Word) bool { return w.Scanned && !r.scanned }), len(words))
	e.Add("largest type", slices.MaxFunc(words, func(a, b *packed.Word) int { return cmp.Compare(a.Size, b.Size) }).Size/r.em)
	e.Share("fixed pitch", count(words, func(w *packed.Word) bool { return w.Mono }), len(words))
	e.Share("page's fixed pitch", count(r.words, func(w *packed.Word) bool { return w.Mono }), len(r.words))
	e.Add("size", r.em/r.scene.em)
	e.Count("bold", one(r.lines[0].bold())+2*one(r.lines[len(r.lines)-1].bold()))
	e.Share("bold labels", cells(func(c Cell) bool { return c.Col == 0 && c.Words[0].Bold }), cells(func(c Cell) bool { return c.Col == 0 }))
	e.Count("sums", count(r.lines, func(l *line) bool { return l.traits().sum }))
	flush, pairs := 0, 0
	over := make([]page.Box, len(r.cols))
	for _, c := range g.Cells {
		box := c.Words[0].Box.Union(c.Words[len(c.Words)-1].Box)
		if o := over[c.Col]; o != (page.Box{}) {
			pairs, flush = pairs+1, flush+one(r.inLine(o.X0, box.X0) || r.inLine(o.MidX(), box.MidX()) || r.inLine(o.X1, box.X1))
		}
		over[c.Col] = box
	}
	e.Share("flush", flush, pairs)
}

// noteDrawings reports whether curves, pictures or bars of several lengths lie among the words.
func (r *region) noteDrawings(e *odds.Evidence) bool {
	around := r.box.Grow(r.em, near*r.em)
	area, drawings := 0.0, 0
	for _, d := range r.page.Drawings {
		if d.Intersect(around).Area() > 0 && 2*d.Area() < r.page.Width*r.page.Height {
			area, drawings = area+d.Intersect(around).Area(), drawings+1
		}
	}
	e.Add("drawn", area/around.Area())
	e.Count("drawings", drawings)
	heights, widths, bare := map[int]bool{}, map[int]bool{}, 0
	for _, f := range r.fills {
		if f.Intersect(around).Area() > 0 && min(f.Width(), f.Height()) > graze*r.em {
			heights[int(f.Height()/r.em/graze)], widths[int(f.Width()/r.em/graze)] = true, true
			bare += one(!slices.ContainsFunc(r.lines[:min(len(r.lines), odds.Far)], func(l *line) bool {
				return down(f).has(l.mid()) && slices.ContainsFunc(l.phrases, func(p *phrase) bool { return holds(f, p.box) })
			}))
		}
	}
	e.Count("heights of fills", len(heights))
	e.Count("widths of fills", len(widths))
	e.Count("bare fills", bare)
	struck := count(r.lines, func(l *line) bool {
		return 2*r.level.cover(l.mid()-graze*r.em, l.mid()+graze*r.em, across(r.box)) > 1
	})
	e.Share("lines level with a rule", struck, len(r.lines))
	e.Is("from the page's head", r.box.Top < r.ink.Top+r.em)
	e.Is("to the page's foot", r.box.Bottom > r.ink.Bottom-r.em)
	e.Add("place on the page", r.box.MidY()/r.page.Height)
	e.Share("of the page's words", len(inside(r.words, r.box)), len(r.words))
	among := func(d page.Box) bool {
		return 2*d.Area() < r.page.Width*r.page.Height && d.Intersect(r.box).Area() > 0 && min(d.Width(), d.Height()) > 2*r.em
	}
	return slices.ContainsFunc(r.page.Drawings, among) || bare >= leastLeftOut && max(len(heights), len(widths)) > leastLeftOut && r.ruleUnder(r.head-1) < drawn
}

// noteCaptions looks for the nearest "Table 3" and "Figure 3", and a heading such as "Contents".
// It reports whether they call the region something other than a table.
func (r *region) noteCaptions(e *odds.Evidence) bool {
	table, picture := float64(odds.Far), float64(odds.Far)
	for _, c := range r.captions() {
		if shared := c.box.Intersect(r.box); c.traits().caption && shared.Width() > -mostSkipped*r.em {
			table = min(table, -shared.Height()/r.em)
		} else if shared.Width() > -mostSkipped*r.em {
			picture = min(picture, -shared.Height()/r.em)
		}
	}
	r.underContents = slices.ContainsFunc(r.allLines(), func(l *line) bool {
		return l.box.Top < r.box.Top+2*r.em && l.wordCount() < shortText && wording.Contents(l.text())
	})
	e.Is("under Contents", r.underContents)
	e.Add("table's caption", table)
	e.Add("picture's caption", picture)
	e.Is("nearer a picture's", picture < table)
	return r.underContents || picture < min(table, farRow)
}

// captions lists the phrases of the page that start a caption, each as a line.
func (s *scene) captions() []*line {
	if s.titles == nil {
		s.titles = []*line{}
		for _, l := range s.allLines() {
			for i, p := range l.phrases {
				if p.kind != text {
					continue
				}
				own := &line{phrases: l.phrases[i:min(i+2, len(l.phrases))], box: p.box}
				if said := own.text(); wording.Caption(said) || wording.FigureCaption(said) {
					s.titles = append(s.titles, own)
				}
			}
		}
	}
	return s.titles
}
