package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// mostHeaderLines bounds the lines of a header.
const mostHeaderLines = 14

// data reports whether a line has figures beside its label, and few words among them.
func (r *region) data(l *line) bool {
	if numbering(l) {
		return false
	}
	figures, words := 0, 0
	for i, p := range l.phrases {
		_, unit := wording.Unit(p.text)
		switch {
		case i == 0 && p.box.X0 < r.box.X0+r.box.Width()/5 && p.kind != figure:
		case p.kind == figure && !unit && (p.text == "" || p.text[0] != '(' || wording.Letters(p.text) == "") && !dated(p.text) && !p.words[0].Raised:
			figures++
		case p.kind == text && figures > 0, p.kind == year:
			words++
		}
	}
	return figures > 0 && (figures >= words || l.phrases[len(l.phrases)-1].kind == figure || l.phrases[0].kind == figure)
}

// numbering reports whether most of a line counts up by ones, as the headings of days or hours do.
func numbering(l *line) bool {
	steps, last := 0, math.NaN()
	for _, p := range l.phrases {
		value, _ := wording.Plain(strings.Trim(p.text, "()"))
		if value == last+1 {
			steps++
		}
		last = value
	}
	return steps >= 3 && 3*steps >= 2*(len(l.phrases)-2)
}

// dated reports whether a text is a day and a month in words, or a year with them, as headings have.
func dated(s string) bool {
	fields := strings.Fields(s)
	return len(fields) > 1 && wording.Year(fields[len(fields)-1]) && len(wording.Letters(s)) >= 3
}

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
		if at < first && !r.label(r.lines[at-1]) && (!r.stillHeader(at, first) || r.framed() && at == lastBefore(ruled, first) && 6*len(ruled) > n && !slices.Contains(ruled, first)) {
			return at
		}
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
	above, below := widest(r.lines[:from]), widest(r.lines[from:to])
	stubless := !slices.ContainsFunc(r.lines[from:to], func(l *line) bool { return l.box.X0 < r.lines[to].phrases[0].box.X1 })
	return below > above && below > 1 || stubless && (below > 1 || to-from > 1) || l.bold() && !r.lines[to].bold() && below > 1
}

// figuresHead reports whether the lines over the first rule are headings though they have figures.
func (r *region) figuresHead(ruled []int) bool {
	at, n := ruled[0], len(r.lines)
	rows := count(r.lines[:at], r.data)
	drawn := r.level.cover(r.lines[at-1].mid(), r.lines[at].mid(), across(r.box)) > 0.85
	first := slices.IndexFunc(r.lines, r.data)
	if rest := r.lines[first].phrases[1:]; first > 0 && len(rest) > 1 && len(rest)+2 >= widest(r.lines) && count(rest, func(p *phrase) bool { return amount(p.text) }) == len(rest) && r.framed() {
		return false
	}
	// Rows have labels, where a header has at most one line with a heading for them.
	if drawn && r.labelledLines(at) <= 1 && at > 2 && at <= 8 && 2*at < n && r.wrapsHeadings(at-1) {
		return true
	}
	if at > mostHeaderLines || rows > 2 || rows == 2 && at > 4 || 2*rows > n-at+1 {
		return false
	}
	if l := r.lines[first]; !l.phrases[0].valued() && count(l.phrases, (*phrase).money) > 1 && !r.wrapsHeadings(first) {
		return false
	}
	if r.lines[first].bold() && !r.lines[at].bold() && (drawn || first == 0) {
		return true
	}
	return drawn && (3*len(ruled) < n && (first > 0 || rows == 1) || r.framed() && first > 0 && rows == 1 && r.tight(first))
}

// labelledLines counts the first n lines that start in the stub and go on beyond it.
func (r *region) labelledLines(n int) int {
	return count(r.lines[:n], func(l *line) bool { return !l.lone() && l.box.X0 < r.box.X0+r.box.Width()/8 })
}

// wrapsHeadings reports whether line i follows on, unruled, from a line with as many headings.
func (r *region) wrapsHeadings(i int) bool {
	return i > 1 && r.lines[i].box.Top-r.lines[i-1].box.Bottom < 0.6*r.em && r.ruleUnder(i-1) == 0 && len(r.lines[i-1].phrases)+2 >= len(r.lines[i].phrases)
}

// numberedColumns reports whether a line of figures names the columns of the wide heading over it.
func (r *region) numberedColumns(at int, ruled []int) bool {
	if at < 1 || at > 4 || !slices.Contains(ruled, at+1) {
		return false
	}
	l := r.lines[at]
	wide := !slices.ContainsFunc(r.lines[:at], func(o *line) bool { return 2*len(o.phrases) > len(l.phrases) })
	return wide && !r.label(r.lines[at-1]) && !slices.ContainsFunc(l.phrases[1:], func(p *phrase) bool { return len(p.text) > 4 && amount(p.text) || p.money() })
}

// headerOfWords finds the header of a table without figures by its rule or its type.
func (r *region) headerOfWords(ruled []int) int {
	for i, at := range ruled {
		if at <= 6 && (i+1 == len(ruled) || !r.stillHeader(at, ruled[i+1]) || ruled[i+1] > 8) {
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
