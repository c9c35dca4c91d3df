package layout

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// wording weighs what the texts of a line and of one over it say about a break.
func (w *rowing) wording(a, b *line) float64 {
	q := b.phrases[0]
	if p := a.phrases[0]; p.first > 0 && !w.anchors(a) && w.anchors(b) && !w.cols[p.last].numeric() {
		if q := b.over(p); q != nil && q.first == p.first {
			return w.runsOn(p, q)
		}
	}
	p := a.over(q)
	switch {
	case p == nil && q.first > a.phrases[len(a.phrases)-1].last && !w.amounts(a) && !strings.HasSuffix(a.text(), ":"):
		return -1 // figures on the line after their label
	case p == nil && (q.first == 0 || w.anchors(b) || q.first < q.last):
		return 2
	case p == nil:
		return -0.5
	}
	if a.lone() && p.last > p.first+1 && w.cols[p.last].numeric() && !lowerCase(q.text) {
		return 4 // a section's label, across the figures
	}
	score := w.runsOn(p, q)
	if len(b.phrases) > 1 && !w.anchors(b) {
		score = w.allRunOn(a, b)
	}
	switch {
	case q.first == 0 && len(b.phrases) > 1 && !lowerCase(q.text) && lowerCase(p.text) && q.box.X0 < p.box.X0-0.4*w.em:
		score += 3 // the end of a hanging indent
	case q.first > 0 && !w.anchors(b) && q.last == p.last && !w.cols[q.last].numeric():
	case !a.lone() && !w.amounts(a) && w.amounts(b) && q.first >= w.keys && q.first > a.phrases[0].first && !w.cols[q.first].numeric():
		score = min(score, 0) - 2 // a row that has its date or its code, and waits for its figures
	case slices.ContainsFunc(a.phrases, (*phrase).partial):
		score -= 3
	case w.anchors(a) && w.anchors(b), a.lone() && !b.lone() && !w.anchors(b):
		score += 1.5
	case len(b.phrases) > 1 && len(a.phrases) > 1 && !w.anchors(b):
		score += 0.5
		if len(b.phrases) == len(w.cols) {
			score += min(float64(len(w.cols)-1), 3)
		}
	}
	return score
}

// over is the line's first phrase that shares a column with q, or nil.
func (l *line) over(q *phrase) *phrase {
	for _, p := range l.phrases {
		if p.first <= q.last && p.last >= q.first {
			return p
		}
	}
	return nil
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
		if score -= 3; len(p.words) > 2 && q.box.X0 > p.box.X0+0.3*r.em {
			score-- // a hanging indent
		}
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
		// A line may be broken on purpose, but a new label does not start in lower case alone.
		if score += 2.5; lowerCase(q.text) && !lowerCase(p.text) && p.first == 0 && !strings.HasSuffix(q.text, ":") && len(q.words) > 1 {
			score -= 2
		}
	} else if len(p.words) > 2 && (lowerCase(q.text) || p.first > 0 || !r.roomy(p)) {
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

// roomy reports whether a label ends so far from the next column that it had no need to wrap.
func (r *region) roomy(p *phrase) bool {
	return p.last+1 < len(r.cols) && r.cols[p.last+1].ink.from-p.box.X1 > max(p.box.Width(), 10*r.em)
}

func capitals(s string) bool {
	return strings.IndexFunc(s, unicode.IsLower) < 0 && strings.IndexFunc(s, unicode.IsUpper) >= 0
}

// sharesIndent reports whether q is set in from p as far as the label of the row after it is.
func (r *region) sharesIndent(p, q *phrase) bool {
	if q.box.X0 < p.box.X0+0.3*r.em || lowerCase(q.text) {
		return false
	}
	at := sort.Search(len(r.lines), func(i int) bool { return r.lines[i].mid() > q.box.Bottom })
	return at < len(r.lines) && !r.lines[at].lone() && abs(r.lines[at].box.X0-q.box.X0) < 1.2*r.em && r.lines[at].box.X0 > p.box.X0+0.3*r.em
}
