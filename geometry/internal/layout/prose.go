package layout

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/odds"
	"github.com/crossfoot/crossfoot/internal/packed"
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
	return p.kind == text && p.box.Width() >= 9*p.size && (len(p.words) >= 4 || p.length() >= 4)
}

// withoutProse takes the paragraphs with more than some log odds out of the lines. It gives their boxes, and the least odds of one.
func (s *scene) withoutProse(lines []*line, over float64) (rest []*line, prose []page.Box, least float64) {
	least = odds.Far
	gone := map[*phrase]bool{}
	for _, para := range paragraphs(lines) {
		if len(para.phrases) < 2 {
			continue
		}
		if running := s.running(para, lines); running > over {
			prose, s.prose[para.box], least = append(prose, para.box), running, min(least, running)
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
	return rest, prose, least
}

func paragraphs(lines []*line) []*paragraph {
	var all, open []*paragraph
	for _, l := range lines {
		open = slices.DeleteFunc(open, func(para *paragraph) bool { return l.box.Top-para.box.Bottom > 2*padding*para.phrases[0].size })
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
	if p.box.MidY() < last.box.Bottom || abs(p.size-last.size) > 0.12*p.size || abs(p.box.X0-last.box.X0) > near*p.size {
		return false
	}
	if p.box.X1 < para.box.X0 || !p.wordy() && count(l.phrases, func(o *phrase) bool { return o.across().overlap(across(para.box)) > 0 }) > 1 {
		return false
	}
	right := max(para.box.X1, p.box.X1)
	return last.wordy() && last.box.X1+p.words[0].Box.Width()+1.5*p.size >= right
}

// running weighs whether a paragraph is running text, rather than a wrapped cell or a run of labels.
func (s *scene) running(para *paragraph, lines []*line) float64 {
	n, em, e := len(para.phrases), para.phrases[0].size, s.note()
	e.Count("lines", n)
	e.Add("width", para.box.Width()/em)
	e.Add("share of the page", para.box.Width()/s.ink.Width())
	e.Add("margin", min(para.box.X0-s.ink.X0, s.ink.X1-para.box.X1)/em)
	e.Add("size", em/s.em)
	e.Share("run on", count(para.phrases[1:], func(p *phrase) bool { return lowerCase(p.text) || opening(p.text) == caseless }), n-1)
	e.Share("justified", count(para.phrases[:n-1], func(p *phrase) bool { return para.box.X1-p.box.X1 < s.slack()/2 }), n-1)
	e.Count("end", ending(para.phrases[n-1]))
	var beside page.Box
	alone, prose, valued, starts, others := 0, 0, 0, 0, 0
	for i, l := range para.lines {
		own := para.phrases[i]
		alone, others = alone+one(l.lone()), others+len(l.phrases)-1
		prose += one(count(l.phrases, (*phrase).wordy) > one(own.wordy()))
		if count(l.phrases, (*phrase).valued) > one(own.valued()) {
			valued, starts = valued+1, starts+one(!lowerCase(own.text) || i+1 == n || !lowerCase(para.phrases[i+1].text))
		}
		beside = beside.Union(l.box)
	}
	e.Share("alone", alone, n)
	e.Share("beside prose", prose, n)
	e.Share("beside figures", valued, n)
	e.Share("figures at its ends", starts, valued)
	e.Share("phrases beside", others, n-alone)
	e.Add("reach left", (para.box.X0-beside.X0)/em)
	e.Add("reach right", (beside.X1-para.box.X1)/em)
	around := para.box.Grow(0, 2*em)
	e.Add("rule over", max(s.level.cover(around.Top, para.box.Top+em/2, across(beside)), s.shades.cover(around.Top, para.box.Top+em/2, across(beside))))
	e.Add("rule under", max(s.level.cover(para.box.Bottom-em/2, around.Bottom, across(beside)), s.shades.cover(para.box.Bottom-em/2, around.Bottom, across(beside))))
	e.Add("in a lattice", covered(para.box, s.frames))
	e.Is("in a wider rack", slices.ContainsFunc(s.racks, func(b page.Box) bool { return holds(b, para.box) && b.Width() > para.box.Width()+shortestRack*em }))
	para.noteRows(e, lines)
	para.noteOrder(e, lines)
	return s.ask(odds.Prose, func() (a, b []*packed.Word) { return (&line{phrases: para.phrases}).words(), nil })
}

// noteRows looks over and under a paragraph for lines of several phrases that leave its column to one of them.
func (para *paragraph) noteRows(e *odds.Evidence, lines []*line) {
	em := para.phrases[0].size
	from, _ := slices.BinarySearchFunc(lines, para.box.Top-mostSkipped*em/2, func(l *line, y float64) int { return cmp.Compare(l.mid(), y) })
	over, under, rows, figured, across := float64(odds.Far), float64(odds.Far), 0, 0, 0
	for _, l := range lines[from:] {
		if l.mid() > para.box.Bottom+mostSkipped*em/2 {
			break
		}
		within := count(l.phrases, func(p *phrase) bool { return p.box.X1 > para.box.X0 && p.box.X0 < para.box.X1 })
		across += one(within > 1)
		if within != 1 || l.lone() || !l.startsAt(para.box.X0, 2*em) || count(l.phrases, (*phrase).wordy) > 1 {
			continue
		}
		rows, figured = rows+1, figured+one(l.traits().figures > 0)
		if l.mid() < para.box.Top {
			over = (para.box.Top - l.box.Bottom) / em
		} else if l.mid() > para.box.Bottom {
			under = min(under, (l.box.Top-para.box.Bottom)/em)
		}
	}
	e.Add("row over", over)
	e.Add("row under", under)
	e.Count("rows near", rows)
	e.Count("rows of figures near", figured)
	e.Count("rows across it", across)
}

// fringe reports whether a phrase is a heading or a last word in a column of
// prose, on a line that goes on outside that column.
func fringe(p *phrase, l *line, prose []page.Box) bool {
	return !l.lone() && slices.ContainsFunc(prose, func(b page.Box) bool {
		lane := b.Grow(p.size, near*p.size)
		if !holds(lane, p.box) || p.box.X0 < lane.X0 || p.box.X1 > lane.X1 {
			return false
		}
		within := count(l.phrases, func(o *phrase) bool { return o.across().overlap(across(lane)) > 0 })
		return within == 1 && b.Width() < 36*p.size
	})
}
