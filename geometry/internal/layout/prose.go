package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
	"github.com/crossfoot/crossfoot/page"
)

// paragraph is phrases that follow each other down the page as running text does.
type paragraph struct {
	phrases []*phrase
	lines   []*line
	box     page.Box
}

// wordy reports whether a phrase could be a full line of prose.
func (p *phrase) wordy() bool {
	return p.kind == text && len(p.words) >= 4 && p.box.Width() >= 9*p.size
}

// running reports whether a line could be prose, with its words spread to fill it.
func (l *line) running() bool {
	if l.lone() {
		return l.phrases[0].wordy()
	}
	if slices.ContainsFunc(l.phrases, (*phrase).valued) || !l.spaced(1.7) {
		return false
	}
	words := wordsOf([]*line{l})
	return len(words) >= 6 && len(words) >= 3*len(l.phrases) && 2*count(words, func(w *page.Word) bool { return lowerCase(w.Text) }) > len(words)
}

// rowsBeside reports whether figures stand beside just those lines of a paragraph
// that start with a capital, or just those before them.
func (para *paragraph) rowsBeside() bool {
	rows, starts, ends := 0, 0, 0
	for i, l := range para.lines {
		if !slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.kind == figure && p.box.X0 > para.box.X1 }) {
			continue
		}
		if rows++; !lowerCase(para.phrases[i].text) {
			starts++
		}
		if i+1 == len(para.lines) || !lowerCase(para.phrases[i+1].text) {
			ends++
		}
	}
	return rows > 0 && max(starts, ends) == rows && 4*rows >= len(para.lines) && (rows > 1 || len(para.lines[0].phrases) > 2)
}

// inColumn reports whether a paragraph starts where a cell of a row close by does,
// between a short first cell and a figure, or lies between a row's date and its amounts.
func (para *paragraph) inColumn(lines []*line) bool {
	em := para.phrases[0].size
	from, _ := slices.BinarySearchFunc(lines, para.box.Top-2*em, func(l *line, y float64) int { return cmp.Compare(l.mid(), y) })
	for _, l := range lines[from:] {
		if l.mid() > para.box.Bottom+2*em {
			break
		}
		if n := len(l.phrases); n > 2 && l.phrases[0].valued() && l.phrases[n-1].money() && l.phrases[0].box.X1 < para.box.X0 && l.phrases[1].box.X0 > para.box.X1 {
			return true
		}
		at := slices.IndexFunc(l.phrases, func(p *phrase) bool { return abs(p.box.X0-para.box.X0) < 0.3*em })
		if at > 0 && at < 3 && at+1 < len(l.phrases) && !l.phrases[at-1].wordy() && l.phrases[at+1].box.X0 > para.box.X1 && slices.ContainsFunc(l.phrases[at+1:], (*phrase).valued) {
			return true
		}
	}
	return false
}

// amongRows reports whether a paragraph is a long label: it keeps to the stub of rows
// over and under it whose figures line up, with no wide gap in between.
func (para *paragraph) amongRows(lines []*line) bool {
	em := para.phrases[0].size
	figureOf := func(from, step int) *phrase {
		for i := from; i >= 0 && i < len(lines) && abs(float64(i-from)) < 5; i += step {
			l := lines[i]
			if p := l.phrases[len(l.phrases)-1]; p.valued() && !l.lone() && p.box.X0 > para.box.X1 && abs(l.box.X0-para.box.X0) < 3*em && !slices.ContainsFunc(l.phrases[1:], (*phrase).wordy) {
				return p
			}
			if next := i + step; !l.lone() || next >= 0 && next < len(lines) && -l.box.Intersect(lines[next].box).Height() > 1.2*em {
				break
			}
		}
		return nil
	}
	first, _ := slices.BinarySearchFunc(lines, para.lines[0].mid(), func(l *line, y float64) int { return cmp.Compare(l.mid(), y) })
	last, _ := slices.BinarySearchFunc(lines, para.lines[len(para.lines)-1].mid(), func(l *line, y float64) int { return cmp.Compare(l.mid(), y) })
	over, under := figureOf(first, -1), figureOf(last, 1)
	return over != nil && under != nil && abs(over.box.X1-under.box.X1) < em
}

// withoutProse takes paragraphs out of the lines, and gives their boxes.
func (s *scene) withoutProse(lines []*line) (rest []*line, prose []page.Box) {
	gone := map[*phrase]bool{}
	for _, para := range paragraphs(lines) {
		if para.running() && !s.inCell(para) && !para.inColumn(lines) && !para.amongRows(lines) && !slices.ContainsFunc(s.shelved, func(b page.Box) bool { return holds(b, para.box) && para.box.Width() < 0.8*b.Width() }) {
			prose = append(prose, para.box)
			for _, p := range para.phrases {
				gone[p] = true
			}
		}
	}
	for _, l := range lines {
		kept := slices.DeleteFunc(slices.Clone(l.phrases), func(p *phrase) bool { return gone[p] || fringe(p, l, prose) })
		if len(kept) == len(l.phrases) {
			rest = append(rest, l)
		} else if len(kept) > 0 {
			rest = append(rest, newLine(kept))
		}
	}
	return rest, prose
}

func paragraphs(lines []*line) []*paragraph {
	var all, open []*paragraph
	for _, l := range lines {
		open = slices.DeleteFunc(open, func(para *paragraph) bool { return l.box.Top-para.box.Bottom > 0.9*para.phrases[0].size })
		for _, p := range l.phrases {
			at := slices.IndexFunc(open, func(para *paragraph) bool { return para.takes(p, l) })
			if at < 0 && !p.wordy() {
				continue
			}
			if at < 0 {
				at, open = len(open), append(open, &paragraph{})
				all = append(all, open[at])
			}
			para := open[at]
			para.phrases, para.lines, para.box = append(para.phrases, p), append(para.lines, l), para.box.Union(p.box)
		}
	}
	return all
}

// takes reports whether a phrase is the paragraph's next line: the last one was full, and this starts under it.
func (para *paragraph) takes(p *phrase, l *line) bool {
	last := para.phrases[len(para.phrases)-1]
	if p.box.MidY() < last.box.Bottom || abs(p.size-last.size) > 0.12*p.size || abs(p.box.X0-last.box.X0) > 3*p.size {
		return false
	}
	if p.box.X1 < para.box.X0 || !p.wordy() && count(l.phrases, func(o *phrase) bool { return o.across().overlap(across(para.box)) > 0 }) > 1 {
		return false
	}
	right := max(para.box.X1, p.box.X1)
	return last.wordy() && last.box.X1+p.words[0].Box.Width()+1.5*p.size >= right
}

// running reports whether sentences run on from line to line.
func (para *paragraph) running() bool {
	lower := count(para.phrases[1:], func(p *phrase) bool { return lowerCase(p.text) })
	return len(para.phrases) >= 3 && 5*lower >= 2*(len(para.phrases)-1) || len(para.phrases) == 2 && para.box.Width() > 32*para.phrases[0].size
}

// inCell reports whether a paragraph is a wrapped cell: few of its lines have
// something beside them, or rules tie it to what does.
func (s *scene) inCell(para *paragraph) bool {
	var beside page.Box
	lines, prose := 0, 0
	for i, l := range para.lines {
		if l.lone() {
			continue
		}
		lines++
		for _, p := range l.phrases {
			if p != para.phrases[i] {
				beside = beside.Union(p.box)
				if p.wordy() {
					prose++
				}
			}
		}
	}
	em := para.phrases[0].size
	if para.box.Width() < 14*em && len(para.lines) <= 4 {
		return true
	}
	if lines == 0 {
		return false
	}
	both := across(para.box.Union(beside))
	near := extent{para.box.Top - 2*em, para.box.Bottom + 2*em}
	if both.length() > para.box.Width()+2*em && max(s.level.cover(near.from, near.to, both), s.shades.cover(near.from, near.to, both)) > 0.95 && prose < len(para.lines) {
		return true
	}
	if para.rowsBeside() && prose == 0 {
		return true
	}
	// A narrow, ragged paragraph beside figures is a run of wrapped labels.
	flush := count(para.phrases, func(p *phrase) bool { return para.box.X1-p.box.X1 < 0.2*em })
	if para.box.Width() < 20*em && 2*flush < len(para.phrases) && prose == 0 && beside.X0 > para.box.X0 {
		return true
	}
	rows := count(para.lines, func(l *line) bool {
		return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.valued() })
	})
	return len(para.lines) <= 6 && (prose == 0 && lines*2 <= len(para.lines)+1 || rows == len(para.lines) && len(para.lines) <= 3)
}

// fringe reports whether a phrase is a heading or a last word in a column of
// prose, on a line that goes on outside that column.
func fringe(p *phrase, l *line, prose []page.Box) bool {
	return !l.lone() && slices.ContainsFunc(prose, func(b page.Box) bool {
		lane := b.Grow(p.size, 3*p.size)
		if !holds(lane, p.box) || p.box.X0 < lane.X0 || p.box.X1 > lane.X1 {
			return false
		}
		within := count(l.phrases, func(o *phrase) bool { return o.across().overlap(across(lane)) > 0 })
		return within == 1 && b.Width() < 36*p.size
	})
}

// aside reports whether a line is a sentence or a note between two tables, given the white space over and under it.
func aside(l *line, over, under float64) bool {
	first, said := l.phrases[0], l.text()
	em, words := first.size, len(first.words)
	if len(l.phrases) > 1 && (marker(first.text) || first.words[0].Raised) {
		words = len(l.phrases[1].words)
	}
	if words >= 9 && wording.Footnote(said) && !slices.ContainsFunc(l.phrases[1:], (*phrase).valued) {
		return true
	}
	return l.lone() && words >= 6 && !first.bold && strings.TrimRight(said, ":.") != said && over > 0.7*em && under > 0.7*em
}
