package layout

import (
	"cmp"
	"slices"
)

// outliers is the share of gaps, at either end, that say nothing of the others.
const outliers = 0.1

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
	// bandGap is the usual white space at a rule, and leading the least between two texts of one column.
	bandGap, leading float64
	order            order
	// ties says of each line what joins the texts from there on to those before it.
	ties []tie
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
	// starts counts the lines of its stub that are not in lower case, and stacked those with an amount under another.
	starts, stacked int
}

// tie sums up the texts that stand close under others across a possible break. In a row whose cells are
// centred, each column keeps to lines of its own, so the two are often not of neighbouring lines.
type tie struct {
	gap float64
	// full counts those for which the text over them had no room, and runOn those that start in lower case.
	full, runOn int
	// lowered counts those of them in a column that starts with a capital.
	lowered int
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
	w.order = orderOf(w.body)
	r.byCell = len(w.order.rows)
	w.findOverflows()
	w.findBands()
	w.measureGaps()
	w.findTies()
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
	var gaps []float64
	var figured *line
	for i, l := range w.body {
		if i > 0 {
			w.ruled[i] = w.ruleBetween(w.body[i-1], l)
		}
		if i == 0 || w.ruled[i] > 0 || w.shades.cover(w.body[i-1].mid(), l.mid(), across(w.box)) > drawn {
			if all, figured = append(all, &band{from: i}), nil; i > 0 {
				gaps = append(gaps, w.gap(i))
			}
		}
		b := all[len(all)-1]
		b.to, b.figured, b.labelled = i+1, b.figured+one(w.amounts(l)), b.labelled+one(!l.lone() && l.phrases[0].first == 0)
		if w.bands[i], b.starts = b, b.starts+one(l.phrases[0].first == 0 && opening(l.phrases[0].text) >= inDigits); w.amounts(l) {
			b.stacked, figured = b.stacked+one(figured != nil && w.amountsStacked(figured, l) > 0), l
		}
	}
	w.single = float64(count(all, func(b *band) bool { return b.figured < 2 })) / float64(len(all))
	w.banded = float64(len(all)-1) / float64(len(w.body))
	w.bandGap = median(gaps)
}

func (w *rowing) findTies() {
	w.ties = slices.Repeat([]tie{{gap: farRow * w.em}}, len(w.body))
	var gaps []float64
	firsts, texts, lines := make([]*phrase, len(w.cols)), make([]*phrase, len(w.cols)), make([]int, len(w.cols))
	for i, l := range w.body {
		for _, q := range l.phrases {
			p, from := texts[q.first], lines[q.first]
			firsts[q.first] = cmp.Or(firsts[q.first], q)
			if texts[q.first], lines[q.first] = q, i; p == nil || from == i || p.valued() && q.valued() || q.box.Top-p.box.Bottom > 2*w.em {
				continue
			}
			gaps = append(gaps, q.box.Top-p.box.Bottom)
			for j := from + 1; j <= i; j++ {
				t := &w.ties[j]
				t.gap, t.full, t.runOn = min(t.gap, q.box.Top-p.box.Bottom), t.full+one(w.spare(p, q) < touching), t.runOn+one(lowerCase(q.text))
				t.lowered += one(lowerCase(q.text) && !lowerCase(firsts[q.first].text))
			}
		}
	}
	w.leading = quantile(gaps, outliers)
}

// measureGaps takes the gap between rows from the widest between each two lines of
// figures, or failing those from the gaps over the labels.
func (w *rowing) measureGaps() {
	var rowGaps, labelGaps, gaps []float64
	widest, figured := -w.em, w.amounts(w.body[0])
	for i := 1; i < len(w.body); i++ {
		l, gap := w.body[i], w.gap(i)
		if gap > -graze*w.em {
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
	switch w.lineGap = quantile(gaps, outliers); {
	case len(rowGaps) > 0:
		w.rowGap = quantile(rowGaps, 0.4)
	case len(labelGaps) > 0:
		w.rowGap = median(labelGaps)
	default:
		w.rowGap = quantile(gaps, 1-outliers)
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
