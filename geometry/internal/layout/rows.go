package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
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
	// rowGap is the usual white space between two rows of one line each, and
	// lineGap the least between any two lines.
	rowGap, lineGap float64
	// hanging says that a wrapped row has its figures on its first line.
	hanging bool
}

// bodyRows groups the body's lines. Two lines with figures in the same column are
// never one row, and are parted where the evidence for a break is strongest.
func (r *region) bodyRows() []row {
	if r.head == len(r.lines) {
		return nil
	}
	w := r.newRowing()
	breaks := make([]float64, len(w.body))
	for i := 1; i < len(w.body); i++ {
		breaks[i] = w.breakBefore(i)
	}
	taken, anchor := make([]int, len(r.cols)), -1 // the last line with a figure in each column, from 1
	start := 0
	for i, l := range w.body {
		if breaks[i] > 0 {
			start = i
		}
		if !w.anchors(l) {
			continue
		}
		if anchor >= start && w.clashes(i, taken, start) {
			start = anchor + 1
			for j := start; j <= i; j++ {
				if breaks[j] >= breaks[start] {
					start = j
				}
			}
			breaks[start] = certain
		}
		anchor = i
		for _, p := range l.phrases {
			if w.counts(p) {
				taken[p.last] = i + 1
			}
		}
	}
	var rows []row
	for i, l := range w.body {
		if i == 0 || breaks[i] > 0 && len(wordsOf(w.body[i:i+1])) >= r.opts.MinWordsRow {
			rows = append(rows, row{})
		}
		last := &rows[len(rows)-1]
		last.lines, last.extent = append(last.lines, l), last.union(down(l.box))
	}
	return rows
}

func (r *region) newRowing() *rowing {
	w := &rowing{region: r, body: r.lines[r.head:]}
	w.ruled = make([]bool, len(w.body))
	var rowGaps, gaps []float64
	under, over := 0, 0
	for i, l := range w.body {
		if i > 0 {
			before, gap := w.body[i-1], w.gap(i)
			w.ruled[i] = w.ruleBetween(before, l)
			if gap > -0.25*r.em {
				gaps = append(gaps, gap)
			}
			switch a, b := w.anchors(before), w.anchors(l); {
			case a && b:
				rowGaps = append(rowGaps, gap)
			case a && lowerCase(l.phrases[0].text) && !w.ruled[i]:
				under++
			case b && lowerCase(l.phrases[0].text) && !w.ruled[i]:
				over++
			}
		}
	}
	w.hanging = under > over
	w.findBands()
	if w.rowGap = median(rowGaps); len(gaps) > 0 {
		slices.Sort(gaps)
		if w.lineGap = gaps[len(gaps)/10]; len(rowGaps) == 0 {
			w.rowGap = gaps[len(gaps)*9/10]
		}
	}
	return w
}

func (w *rowing) gap(i int) float64 { return w.body[i].box.Top - w.body[i-1].box.Bottom }

// counts reports whether a phrase is a figure in a column of figures.
func (r *region) counts(p *phrase) bool { return p.valued() && r.cols[p.last].numeric() }

// anchors reports whether a line has figures, of which a row has one line.
func (w *rowing) anchors(l *line) bool { return slices.ContainsFunc(l.phrases, w.counts) }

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

// breakBefore weighs the evidence that line i starts a row. More than zero says that it does.
func (w *rowing) breakBefore(i int) float64 {
	a, b, gap := w.body[i-1], w.body[i], w.gap(i)
	switch {
	case w.ruled[i]:
		return certain
	case gap < -0.25*w.em:
		return -certain + gap/w.em
	case w.banded[i] && (w.framed() || w.opts.Strategy == "lines"):
		return -certain/2 + gap/w.em + w.wording(i)/10
	}
	score := w.wording(i)
	if spread := w.rowGap - w.lineGap; gap < w.rowGap-w.noise() && gap < 0.55*w.em {
		score -= 4
	} else if spread > w.noise() && gap > w.lineGap+w.noise() || gap > 0.8*w.em {
		score += 3
	}
	if w.label(a) && (i == 1 || w.gap(i-1) > gap+0.3*w.em) && gap > w.rowGap-w.noise() {
		score++ // set off from the rows above, as a section's label is
	}
	if w.banded[i] {
		score -= 3
	}
	if gap > w.rowGap+0.4*w.em {
		score += 3
	}
	if w.anchors(a) && w.anchors(b) && b.phrases[0].first <= a.phrases[len(a.phrases)-1].last {
		score += 4
	}
	return score + gap/w.em/10
}

// noise is how much two gaps that were set alike may differ.
func (w *rowing) noise() float64 {
	if w.body[0].phrases[0].words[0].Scanned {
		return 0.22 * w.em
	}
	return 0.11 * w.em
}

// wording weighs what the texts of line i and those over them say about a break.
func (w *rowing) wording(i int) float64 {
	a, b := w.body[i-1], w.body[i]
	q := b.phrases[0]
	at := slices.IndexFunc(a.phrases, func(p *phrase) bool { return p.first <= q.last && p.last >= q.first })
	switch {
	case at < 0 && q.first > a.phrases[len(a.phrases)-1].last && !w.anchors(a) && !strings.HasSuffix(a.text(), ":"):
		return -1 // figures on the line after their label
	case at < 0 && (q.first == 0 || w.anchors(b) || q.first < q.last):
		return 2
	case at < 0:
		return -0.5
	}
	p := a.phrases[at]
	score := w.runsOn(p, q)
	if len(b.phrases) > 1 && !w.anchors(b) {
		score = w.allRunOn(a, b)
	}
	switch {
	case q.first == 0 && len(b.phrases) > 1 && !lowerCase(q.text) && lowerCase(p.text) && q.box.X0 < p.box.X0-0.4*w.em:
		score += 3 // the end of a hanging indent
	case q.first > 0 && !w.anchors(b) && q.last == p.last && !w.cols[q.last].numeric():
		if score -= 2.5; w.anchors(a) || a.phrases[0].first > 0 {
			score -= 1.5
		}
	case w.anchors(b) && w.hanging, w.anchors(a) && !w.hanging, len(a.phrases) == 1 && len(b.phrases) > 1 && !w.anchors(b):
		score += 1.5
	case len(b.phrases) > 1 && len(a.phrases) > 1 && !w.anchors(b):
		score += 0.5
		if len(b.phrases) == len(w.cols) {
			score += min(float64(len(w.cols)-1), 3)
		}
	}
	return score
}

// allRunOn weighs all the phrases of b that stand under one of a. Several that agree count for more than one.
func (r *region) allRunOn(a, b *line) float64 {
	sum, n := 0.0, 0.0
	for _, q := range b.phrases {
		if at := slices.IndexFunc(a.phrases, func(p *phrase) bool { return p.first == q.first }); at >= 0 {
			p := a.phrases[at]
			if sum, n = sum+r.runsOn(p, q), n+1; p.words[0].Text == q.words[0].Text {
				sum += 2
			}
		}
	}
	if n > 1 && !slices.ContainsFunc(b.phrases, func(q *phrase) bool { return lowerCase(q.text) || strings.HasPrefix(q.text, "(") }) {
		sum += n
	}
	return sum / math.Sqrt(max(n, 1))
}

// runsOn is less than zero as far as q reads like the rest of p, which stands over it.
func (r *region) runsOn(p, q *phrase) float64 {
	score := 1.0
	scanned := p.words[0].Scanned
	if !scanned && (p.bold != q.bold || p.words[0].Italic != q.words[0].Italic) && abs(p.size-q.size) < 0.05*p.size {
		score += 2.5
	}
	if lowerCase(q.text) && (!lowerCase(p.text) || len(p.words) > 2) {
		score -= 3
	} else if q.text != "" && q.text[0] == '(' && q.kind == text && !marker(q.words[0].Text) {
		score -= 3
	}
	switch end := p.words[len(p.words)-1].Text; {
	case strings.HasSuffix(end, ":"):
		score += 3
	case p.kind == text && wording.Unfinished(end), strings.Count(p.text, "(") > strings.Count(p.text, ")"):
		score -= 3.5
	}
	// The next word would have fitted, so the line was not wrapped.
	c := r.cols[p.last]
	spare := c.body.to - p.box.X1
	if p.box.X0 > c.body.from+3*r.em && abs(p.box.X0-q.box.X0) > 0.2*r.em {
		spare = c.body.length() - p.box.Width()
	}
	if spare > q.words[0].Box.Width()+r.em {
		score += 2.5
	} else if len(p.words) > 2 {
		score -= 1.5
	}
	if p.first == 0 && r.sharesIndent(p, q) {
		score += 2
	}
	if q.box.X0 < p.box.X0-0.4*r.em && abs(q.box.MidX()-p.box.MidX()) > 0.4*r.em {
		score += 2
	}
	if capitals(p.text) && !capitals(q.text) && p.first == 0 {
		score++
	}
	return score
}

func capitals(s string) bool {
	return strings.IndexFunc(s, unicode.IsLower) < 0 && strings.IndexFunc(s, unicode.IsUpper) >= 0
}

// sharesIndent reports whether q is set in from p as far as the label of the row after it is.
func (r *region) sharesIndent(p, q *phrase) bool {
	at := slices.IndexFunc(r.lines, func(l *line) bool { return l.phrases[0] == q })
	return q.box.X0 > p.box.X0+0.3*r.em && !lowerCase(q.text) && at >= 0 && at+1 < len(r.lines) && !r.lines[at+1].lone() && abs(r.lines[at+1].box.X0-q.box.X0) < 1.2*r.em &&
		r.lines[at+1].box.X0 > p.box.X0+0.3*r.em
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
