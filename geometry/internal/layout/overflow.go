package layout

import (
	"slices"
	"strings"
)

// findOverflows notes the lines whose figures are all the last digits of those over them, for which their
// cells had no room. Both parts read as figures, so it takes the file's order and a full cell to tell.
func (w *rowing) findOverflows() {
	for i := 1; i < len(w.body) && !w.scanned && w.opts.Strategy != "lines"; i++ {
		l := w.body[i]
		other := func(q *phrase) bool {
			p := w.body[i-1].over(q)
			if q.valued() {
				return !w.overflows(p, q)
			}
			return q.first == 0 && (p == nil || opening(q.text) >= inDigits && ending(p) >= plainEnd)
		}
		if slices.ContainsFunc(l.phrases, other) {
			continue
		}
		for _, q := range l.phrases {
			if q.valued() && !JoinsUp(w.body[i-1].over(q).text, q.text) {
				w.overflown[q.words[0]] = true
			}
		}
	}
}

func (w *rowing) overflowed(q *phrase) bool { return w.overflown[q.words[0]] }

func (w *rowing) overflows(p, q *phrase) bool {
	if p == nil || !p.valued() || len(q.text) >= len(p.text) || !digits(p.text[len(p.text)-1:]) || !digits(strings.ReplaceAll(q.text, " ", "")) ||
		q.box.Top-p.box.Bottom > padding*w.em || w.level.passes(p.box.MidY(), q.box.MidY(), q.box.MidX()) {
		return false
	}
	// A figure wraps at a space if it has one, and else between any digits.
	next := q.firstWord()
	if len(p.words) == 1 {
		next /= float64(len(q.words[0].Text))
	}
	if !w.framed() {
		return strings.ContainsAny(p.text, ".,") && w.order.follows(p, q) && p.box.Width()+next > w.cols[p.last].body.length()
	}
	walls := w.wallsAround(p.box.MidX(), p.box.MidY())
	// A box with just the two in it needs no sign from other rows.
	return p.box.Width()+next > walls.Width()-2*padding*w.em &&
		(w.order.follows(p, q) || p.leadsTo(q) && len(inside(w.words, walls)) == len(p.words)+len(q.words))
}
