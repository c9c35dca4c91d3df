package layout

import "slices"

// ruleBetween reports whether a rule or the edge of a fill parts two lines in some column.
func (r *region) ruleBetween(a, b *line) bool {
	from, to := a.mid(), b.mid()
	for _, rule := range r.level.between(from, to) {
		if slices.ContainsFunc(a.phrases, func(p *phrase) bool { return abs(p.box.X0-rule.from) < 0.3*r.em && abs(p.box.X1-rule.to) < 0.4*r.em }) && rule.length() < 0.9*r.box.Width() {
			continue // an underline
		}
		if c := r.cols[r.columnAt(rule.mid())]; rule.overlap(c.body) > 0.7*c.body.length() {
			return true
		}
	}
	return r.shades.cover(from, to, across(r.box)) > 0.85
}

// findBands marks the lines that rules make one row of. That takes most bands
// between rules to hold one row; a band that holds several is left to other evidence.
func (w *rowing) findBands() {
	w.banded = make([]bool, len(w.body))
	bands, crowded := 0, 0
	for from := 0; from < len(w.body); bands++ {
		to := from + 1
		for to < len(w.body) && !w.ruled[to] {
			to++
		}
		if w.severalRows(from, to) && w.opts.Strategy != "lines" {
			crowded++
		} else {
			for i := from; i < to; i++ {
				w.banded[i] = true
			}
		}
		from = to
	}
	if w.bandWeight = 3; crowded == 0 && bands > 3 {
		w.bandWeight = 6
	}
	drawn := count(w.level.between(w.body[0].mid(), w.box.Bottom), func(s stroke) bool { return s.overlap(across(w.box)) > 0.5*w.box.Width() })
	if w.opts.Strategy != "lines" && (2*crowded >= bands || !w.framed() && (drawn < 2 || 5*bands < len(w.body)) || bands == 1 && len(w.body) > 3) {
		clear(w.banded)
	}
}

// severalRows reports whether two of the lines have a label and figures, or a label and a blank line before it.
func (w *rowing) severalRows(from, to int) bool {
	starts, figures := 0, 0
	for i := from; i < to; i++ {
		l := w.body[i]
		labelled := !l.lone() && !w.cols[l.phrases[0].first].numeric() && !lowerCase(l.phrases[0].text) || l.phrases[0].first == 0 && !l.lone() && w.counts(l.phrases[0])
		if labelled && w.anchors(l) || count(l.phrases, w.counts) > 2 && l.phrases[len(l.phrases)-1].kind == figure && amount(l.phrases[len(l.phrases)-1].text) && l.phrases[len(l.phrases)-1].text[0] != '(' {
			figures++
		}
		if labelled && i > from && l.phrases[0].first == 0 && w.gap(i) > 0.8*w.em && len(l.phrases) == len(w.cols) {
			starts++
		}
	}
	return figures > 1 || starts > 0
}
