package layout

import (
	"slices"
	"strings"
)

// certain outweighs all other evidence about a break between two lines.
const certain = 100

// rowing is the body's lines while they are grouped into rows.
type rowing struct {
	*region
	body []*line
	// ruled says of each line that a rule parts it from the one before.
	ruled []bool
	// banded says of each line that it lies between two rules that hold one row.
	banded []bool
	// bandWeight is how much that speaks against a break, where there are no upright rules.
	bandWeight float64
	// rowGap is the usual white space between two rows of one line each, and
	// lineGap the least between any two lines.
	rowGap, lineGap float64
	// keys counts the columns of dates or numbers that come before the labels.
	keys int
}

// bodyRows groups the body's lines.
func (r *region) bodyRows() []row {
	if r.head == len(r.lines) {
		return nil
	}
	w := r.newRowing()
	starts := w.rowStarts()
	rows := make([]row, 0, len(w.body))
	for i, l := range w.body {
		if i == 0 || starts[i] && l.wordCount() >= r.opts.MinWordsRow {
			rows = append(rows, row{})
		}
		last := &rows[len(rows)-1]
		last.lines, last.extent = append(last.lines, l), last.union(down(l.box))
	}
	return rows
}

func (r *region) newRowing() *rowing {
	w := &rowing{region: r, body: r.lines[r.head:]}
	if labels := slices.IndexFunc(r.cols, func(c column) bool { return !c.numeric() }); labels > 0 && slices.ContainsFunc(r.cols[labels:], column.numeric) {
		w.keys = labels
	}
	w.ruled = make([]bool, len(w.body))
	for i := 1; i < len(w.body); i++ {
		w.ruled[i] = w.ruleBetween(w.body[i-1], w.body[i])
	}
	w.findBands()
	w.measureGaps()
	return w
}

// measureGaps takes the gap between rows from the widest between each two lines of
// figures, or failing those from the gaps over the labels.
func (w *rowing) measureGaps() {
	var rowGaps, labelGaps, gaps []float64
	widest, figured := -w.em, w.amounts(w.body[0])
	for i := 1; i < len(w.body); i++ {
		l, gap := w.body[i], w.gap(i)
		if gap > -0.25*w.em {
			gaps = append(gaps, gap)
		}
		if first := l.phrases[0]; first.first == 0 && !l.lone() && !lowerCase(first.text) {
			labelGaps = append(labelGaps, gap)
		}
		if widest = max(widest, gap); w.amounts(l) {
			if figured {
				rowGaps = append(rowGaps, widest)
			}
			widest, figured = -w.em, true
		}
	}
	switch w.lineGap = quantile(gaps, 0.1); {
	case len(rowGaps) > 0:
		w.rowGap = quantile(rowGaps, 0.4)
	case len(labelGaps) > 0:
		w.rowGap = median(labelGaps)
	default:
		w.rowGap = quantile(gaps, 0.9)
	}
}

// gap is the white space over line i. The baselines of a scan are surer than its type sizes.
func (w *rowing) gap(i int) float64 {
	a, b := w.body[i-1].box, w.body[i].box
	if w.scanned {
		return b.Bottom - a.Bottom - 0.2*(b.Height()-a.Height()) - w.em
	}
	return b.Top - a.Bottom
}

// counts reports whether a phrase is a figure in a column of figures.
func (r *region) counts(p *phrase) bool {
	return p.valued() && r.cols[p.last].numeric() && !p.partial()
}

// anchors reports whether a line has figures, of which a row has one line.
func (w *rowing) anchors(l *line) bool { return slices.ContainsFunc(l.phrases, w.counts) }

// amounts reports whether a line has figures beyond the dates or numbers that its row starts with.
func (w *rowing) amounts(l *line) bool {
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.last >= w.keys && w.counts(p) })
}

// clashes reports whether line i has a figure under one of the row that starts at a line.
func (w *rowing) clashes(i int, taken []int, start int) bool {
	l := w.body[i]
	under := count(l.phrases, func(p *phrase) bool { return w.counts(p) && taken[p.last] > start })
	if w.opts.Strategy == "lines" || under == 0 {
		return false
	}
	// In a ruled row, a second line without a label is the rest of its cells.
	return !w.banded[i] || l.phrases[0].first == 0 && under > 1 && !lowerCase(l.phrases[0].text) || under > 2 && !strings.HasPrefix(l.phrases[len(l.phrases)-1].text, "(")
}

// breakBefore weighs the evidence that line i starts a row. More than zero says that it does.
func (w *rowing) breakBefore(i int) float64 {
	a, b, gap := w.body[i-1], w.body[i], w.gap(i)
	switch {
	case w.ruled[i]:
		return certain
	case gap < -0.25*w.em && w.straddles(i-1):
		return w.allRunOn(w.body[i-2], b) - 3
	case gap < -0.25*w.em:
		return -certain + gap/w.em
	case w.banded[i] && (w.framed() || w.opts.Strategy == "lines"):
		return -certain/2 + gap/w.em + w.wording(a, b)/10
	}
	score := w.wording(a, b)
	if spread := w.rowGap - w.lineGap; gap < w.rowGap-w.noise() && gap < 0.55*w.em {
		score -= 4
	} else if spread > w.noise() && gap > w.lineGap+w.noise() || gap > 0.8*w.em {
		score += 3
	}
	if w.label(a) && (i == 1 || w.gap(i-1) > gap+0.3*w.em) && gap > w.rowGap-w.noise() {
		score++ // set off from the rows above, as a section's label is
	}
	if w.banded[i] {
		score -= w.bandWeight
	}
	if gap > w.rowGap+0.4*w.em {
		score += 3
	}
	if w.anchors(a) && w.anchors(b) && (w.amounts(a) || b.phrases[0].first < w.keys) && b.phrases[0].first <= a.phrases[len(a.phrases)-1].last {
		score += 4
	}
	if w.namesOver(a, b) {
		score += 6
	}
	return score + gap/w.em/10
}

// noise is how much two gaps that were set alike may differ.
func (w *rowing) noise() float64 {
	if w.scanned {
		return 0.17 * w.em
	}
	return 0.11 * w.em
}

// namesOver reports whether a has headings over several figures of b, as a header within the body does.
func (w *rowing) namesOver(a, b *line) bool {
	return count(b.phrases, func(q *phrase) bool {
		p := a.over(q)
		return q.first > 0 && w.counts(q) && p != nil && p.kind == text && p.first > 0
	}) > 1
}

// straddles reports whether line i is a label set midway between two full lines of words,
// which may be two rows as well as one.
func (w *rowing) straddles(i int) bool {
	if i < 1 || w.banded[i] || w.gap(i) > -0.25*w.em {
		return false
	}
	over, under := w.body[i-1], w.body[i+1]
	return w.label(w.body[i]) && len(over.phrases) > 1 && len(over.phrases) == len(under.phrases) && !w.anchors(over) && !w.anchors(under)
}
