package layout

import (
	"slices"
)

// rowing is the body's lines while they are grouped into rows.
type rowing struct {
	*region
	body []*line
	// ruled is, for each line, the share of the columns in which a rule parts it from the one before.
	ruled []float64
	// bands gives each line the run of lines that no rule parts it from.
	bands []*band
	// single is the share of the bands that hold at most one line of figures, and banded the share of lines that start one.
	single, banded float64
	// rowGap is the usual white space between two rows of one line each, and
	// lineGap the least between any two lines.
	rowGap, lineGap float64
	// ruledProse says that it has no column of figures, and that rules part it into many short runs of wrapped text.
	ruledProse bool
	// keys counts the columns of dates or numbers that come before the labels.
	keys int
	// figured and full are the shares of lines with figures and with several phrases, and runOn that of the figured ones that start in lower case.
	figured, full, runOn float64
}

// band is the lines between two rules.
type band struct {
	from, to int
	// figured counts its lines with amounts, and labelled those of several phrases that start in the stub.
	figured, labelled int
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
	w.findBands()
	w.measureGaps()
	figured, n := count(w.body, w.amounts), float64(len(w.body))
	w.figured, w.full = float64(figured)/n, 1-float64(count(w.body, (*line).lone))/n
	w.runOn = float64(count(w.body, func(l *line) bool { return w.amounts(l) && lowerCase(l.phrases[0].text) })) / float64(figured)
	return w
}

// ruleBetween is the share of the columns in which a rule that is no underline parts two lines.
func (r *region) ruleBetween(a, b *line) float64 {
	rules := r.level.between(a.mid(), b.mid())
	ruled := count(r.cols, func(c column) bool {
		return slices.ContainsFunc(rules, func(rule stroke) bool {
			return rule.has(c.body.mid()) && !slices.ContainsFunc(a.phrases, func(p *phrase) bool { return p.kind == text && r.sameEnds(p.across(), rule.extent) })
		})
	})
	return float64(ruled) / float64(len(r.cols))
}

func (w *rowing) findBands() {
	w.ruled, w.bands = make([]float64, len(w.body)), make([]*band, len(w.body))
	var all []*band
	for i, l := range w.body {
		if i > 0 {
			w.ruled[i] = w.ruleBetween(w.body[i-1], l)
		}
		if i == 0 || w.ruled[i] > 0 || w.shades.cover(w.body[i-1].mid(), l.mid(), across(w.box)) > drawn {
			all = append(all, &band{from: i})
		}
		b := all[len(all)-1]
		b.to, b.figured, b.labelled = i+1, b.figured+one(w.amounts(l)), b.labelled+one(!l.lone() && l.phrases[0].first == 0)
		w.bands[i] = b
	}
	w.single = float64(count(all, func(b *band) bool { return b.figured < 2 })) / float64(len(all))
	w.banded = float64(len(all)-1) / float64(len(w.body))
	wrapped := count(all, func(b *band) bool {
		return slices.ContainsFunc(w.body[b.from+1:b.to], func(l *line) bool {
			return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.wordy() && lowerCase(p.text) })
		})
	})
	w.ruledProse = len(all) > leastLeftOut && 2*wrapped > len(all) && !slices.ContainsFunc(w.cols, column.numeric)
}

// measureGaps takes the gap between rows from the widest between each two lines of
// figures, or failing those from the gaps over the labels.
func (w *rowing) measureGaps() {
	var rowGaps, labelGaps, gaps []float64
	widest, figured := -w.em, w.amounts(w.body[0])
	for i := 1; i < len(w.body); i++ {
		l, gap := w.body[i], w.gap(i)
		if gap > -w.em/4 {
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
		return b.Bottom - a.Bottom - (b.Height()-a.Height())/5 - w.em
	}
	return b.Top - a.Bottom
}

// counts reports whether a phrase is a figure in a column of figures.
func (r *region) counts(p *phrase) bool { return p.valued() && r.cols[p.last].numeric() }

// amounts reports whether a line has figures beyond the dates or numbers that its row starts with.
func (w *rowing) amounts(l *line) bool {
	return slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.last >= w.keys && w.counts(p) })
}
