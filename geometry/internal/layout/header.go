package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// mostHeaderLines bounds the lines of a header.
const mostHeaderLines = 14

// ruleUnder is the share of the region's width that is ruled, or changes its shade, under line i.
func (r *region) ruleUnder(i int) float64 {
	from, to := r.lines[i].mid(), r.lines[i+1].mid()
	if start := r.box.X0 + r.em; !r.level.passes(from, to, start) && !r.shades.passes(from, to, start) {
		return 0 // it lies under a wide heading, however long it is
	}
	return max(r.level.cover(from, to, across(r.box)), r.shades.cover(from, to, across(r.box)))
}

// label reports whether a line has only a phrase at the left of the table.
func (r *region) label(l *line) bool {
	if len(r.cols) > 0 {
		return l.lone() && l.phrases[0].first == 0
	}
	return l.lone() && l.box.X0 < r.box.X0+r.box.Width()/6
}

// headerLines counts the lines above the body: down to the rule over the first
// figures, or to those figures, less the labels that lead up to them.
func (r *region) headerLines() int {
	n := len(r.lines)
	var ruled []int
	for i := range n - 1 {
		if r.ruleUnder(i) > 0.85 {
			ruled = append(ruled, i+1)
		}
	}
	first := slices.IndexFunc(r.lines, r.data)
	if len(ruled) > 0 && ruled[0] > first && first >= 0 && r.figuresHead(ruled) {
		return ruled[0]
	}
	if r.numberedColumns(first, ruled) {
		return first + 1
	}
	if first < 0 || first > mostHeaderLines || r.labelledLines(first) > 3 && !slices.Contains(ruled, first) {
		return r.headerOfWords(ruled)
	}
	// Under a rule, a header goes on only with the columns of a wide heading, or units.
	for _, at := range ruled {
		if at < first && !r.label(r.lines[at-1]) && (!r.stillHeader(at, first) || r.framed() && at == lastBefore(ruled, first) && !slices.Contains(ruled, first) && r.ruleUnder(first-1) < 0.3) {
			return at
		}
	}
	if at := first - 1; at > 0 && !slices.Contains(ruled, first) && r.restOfRow(at) {
		return at
	}
	if at, ok := r.earlierRow(first, ruled); ok {
		return at
	}
	if at := first - 1; at > 0 && r.lines[at].lone() && (slices.Contains(ruled, at) || r.firstOfSections(at)) && len(r.lines[at-1].phrases) > 1 {
		return at
	}
	if slices.Contains(ruled, first) && (!r.label(r.lines[first-1]) || !slices.Contains(ruled, first-1) && r.tight(first-1)) {
		return first
	}
	for first > 0 && r.label(r.lines[first-1]) && (first == 1 || r.lines[first-1].box.Top > r.lines[first-2].box.Bottom-0.2*r.em) {
		first--
	}
	for i := 1; i < first; i++ {
		if r.lines[i-1].bold() && !r.lines[i-1].lone() && !r.lines[i].bold() && len(r.lines[i].phrases) > 1 && !r.stillHeader(i, first) {
			return i
		}
	}
	return first
}

// restOfRow reports whether a line under bold headings is plain, as the end of a row from the page before is.
func (r *region) restOfRow(at int) bool {
	l := r.lines[at]
	return r.lines[at-1].bold() && !r.lines[at-1].lone() && !l.bold() && !slices.ContainsFunc(l.phrases, func(p *phrase) bool { return p.unit() || strings.HasPrefix(p.text, "(") }) &&
		lowerCase(l.text()) && !l.phrases[0].words[0].Scanned
}

// earlierRow finds a line of the body among the few over the first figures, with no rule between.
func (r *region) earlierRow(first int, ruled []int) (int, bool) {
	for at := first - 1; at > 0 && first-at <= 4 && !slices.Contains(ruled, at+1); at-- {
		if r.startsEntry(at, first) || r.plainRow(at) {
			return at, true
		}
	}
	return 0, false
}

// startsEntry reports whether a line over the first figures starts with a date or a code, as rows
// further down do, and ends short of the headings: it is the first line of a wrapped entry.
func (r *region) startsEntry(at, first int) bool {
	l, key := r.lines[at], r.lines[at].phrases[0]
	if l.lone() || !unicode.IsDigit(firstRune(key.text)) || key.kind == year || r.lines[at-1].lone() || l.box.X1 > r.lines[at-1].box.X1-2*r.em {
		return false
	}
	return slices.ContainsFunc(r.lines[first:], func(o *line) bool {
		p := o.phrases[0]
		return abs(p.box.X0-key.box.X0) < 0.3*r.em && len(p.words) == len(key.words) && unicode.IsDigit(firstRune(p.text))
	}) && r.lines[at-1].startsAt(key.box.X0, 2*r.em)
}

// plainRow reports whether a line over the first figures is a row, though what it has in each column
// could be a heading: nil marks, numbers in the range of years but in no order, or a run that starts late.
func (r *region) plainRow(at int) bool {
	l, over := r.lines[at], r.lines[at-1]
	if len(l.phrases) < 3 || len(l.phrases) != len(over.phrases) || l.phrases[0].valued() || over.phrases[0].valued() || l.bold() != r.lines[at+1].bold() {
		return false
	}
	var values []float64
	for _, p := range l.phrases[1:] {
		if v, ok := wording.Plain(p.text); ok {
			values = append(values, v)
		} else if !minus(p.text) && !nilWord(p.text) {
			return false
		}
	}
	if len(values) == 0 {
		return true
	}
	if numbering(l) {
		return values[0] > 2 && l.phrases[1].kind != year && !slices.ContainsFunc(over.phrases, (*phrase).valued)
	}
	// Years as headings keep an order, or come again under each wide heading.
	falls := slices.IsSortedFunc(values, func(a, b float64) int { return cmp.Compare(b, a) })
	return !falls && !slices.IsSorted(values) && len(slices.Compact(slices.Sorted(slices.Values(values)))) == len(values)
}

// firstOfSections reports whether a lone line over the figures is centred as another among them is.
func (r *region) firstOfSections(at int) bool {
	l := r.lines[at]
	return !r.label(l) && slices.ContainsFunc(r.lines[at+1:], func(o *line) bool {
		return o.lone() && !o.phrases[0].valued() && abs(o.box.MidX()-l.box.MidX()) < 0.3*r.em
	})
}

// tight reports whether line i follows the one before as a wrapped line does.
func (r *region) tight(i int) bool {
	return i > 0 && r.lines[i].box.Top-r.lines[i-1].box.Bottom < 0.45*r.em
}

// stillHeader reports whether the lines from one to another name columns, too.
func (r *region) stillHeader(from, to int) bool {
	l := r.lines[from]
	if r.label(l) && (from+1 == to || r.lines[from+1].box.Top > l.box.Bottom) {
		return false
	}
	if q := l.phrases[0]; widest(r.lines[from:to]) == 1 && slices.ContainsFunc(r.lines[to:min(to+2, len(r.lines))], func(o *line) bool { return o.startsAt(q.box.X0, 0.2*r.em) }) {
		return false // the first lines of a wrapped cell
	}
	above, below := widest(r.lines[:from]), widest(r.lines[from:to])
	stubless := !slices.ContainsFunc(r.lines[from:to], func(l *line) bool { return l.box.X0 < r.lines[to].phrases[0].box.X1 })
	return below > above && below > 1 || stubless && (below > 1 || to-from > 1) || l.bold() && !r.lines[to].bold() && below > 1
}

// labelledLines counts the first n lines that start in the stub and go on beyond it.
func (r *region) labelledLines(n int) int {
	return count(r.lines[:n], func(l *line) bool { return !l.lone() && l.box.X0 < r.box.X0+r.box.Width()/8 })
}

// headerOfWords finds the header of a table without figures by its rule or its type.
func (r *region) headerOfWords(ruled []int) int {
	for i, at := range ruled {
		if (r.lines[at].box.Top-r.box.Top < 8*r.em || r.framed() && at <= mostHeaderLines && len(ruled) > 2 && i == 0) && (i+1 == len(ruled) || !r.stillHeader(at, ruled[i+1]) || ruled[i+1] > 8) {
			return at
		}
	}
	bold := slices.IndexFunc(r.lines, func(l *line) bool { return !l.bold() })
	if bold > 0 && bold <= 6 {
		return bold
	}
	return min(1, len(r.lines)-1)
}

// lastBefore is the last of the ruled lines that is not below a line.
func lastBefore(ruled []int, line int) int {
	at, _ := slices.BinarySearch(ruled, line+1)
	return ruled[max(at-1, 0)]
}

// widest is the most phrases that one of the lines has.
func widest(lines []*line) int {
	n := 0
	for _, l := range lines {
		n = max(n, len(l.phrases))
	}
	return n
}
