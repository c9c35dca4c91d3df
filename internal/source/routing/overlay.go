package routing

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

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

// straight undoes [page.Page.Shown] for a point.
func straight(scan *page.Page, shownX, shownY float64) (x, y float64) {
	x, y = shownX, shownY
	for _, f := range slices.Backward(scan.Frames) {
		if x, y, _ = f.Straight(shownX, shownY); f.Region.Contains(x, y) {
			break
		}
	}
	return x, y
}
