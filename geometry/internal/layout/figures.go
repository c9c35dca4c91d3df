package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/wording"
)

// data reports whether a line has figures beside its label, and few words among them.
func (r *region) data(l *line) bool {
	if numbering(l) || l.lone() && l.phrases[0].text == "" || datesAcross(l) {
		return false
	}
	figures, words := 0, 0
	for i, p := range l.phrases {
		switch {
		case i == 0 && p.box.X0 < r.box.X0+r.box.Width()/5 && p.kind != figure:
		case p.kind == figure && !p.unit() && (p.text == "" || p.text[0] != '(' || wording.Letters(p.text) == "") && !wording.Dated(p.text) && !p.words[0].Raised && !p.partial() && !p.closes():
			figures++
		case p.kind == text && figures > 0, p.kind == year:
			words++
		}
	}
	return figures > 0 && (figures >= words || l.phrases[len(l.phrases)-1].kind == figure || l.phrases[0].kind == figure)
}

// datesAcross reports whether a line has several dates and nothing else beside its stub.
func datesAcross(l *line) bool {
	dates := count(l.phrases, func(p *phrase) bool { return p.kind == figure && strings.Count(p.text, "/") == 2 })
	return dates > 1 && (dates == len(l.phrases) || dates == len(l.phrases)-1 && l.phrases[0].kind == text && dates > 2)
}

// numbering reports whether most of a line counts up by ones, as the headings of days or hours do.
func numbering(l *line) bool {
	if len(l.phrases) < 4 {
		return false
	}
	steps, last := 0, math.NaN()
	for _, p := range l.phrases {
		value, _ := wording.Plain(strings.Trim(p.text, "()"))
		if value == last+1 && !strings.HasSuffix(p.text, ".00") {
			steps++
		}
		last = value
	}
	return steps >= 3 && 3*steps >= 2*(len(l.phrases)-2)
}

// closes reports whether a phrase closes a bracket that an earlier line opened.
func (p *phrase) closes() bool {
	return strings.HasSuffix(p.text, ")") && !strings.Contains(p.text, "(") && !p.words[0].Scanned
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
	if drawn && r.underlinesHeading(at) && 3*len(ruled) < n {
		return true
	}
	if l := r.lines[first]; !l.phrases[0].valued() && count(l.phrases, (*phrase).money) > 1 && !r.wrapsHeadings(first) {
		return false
	}
	if next := at + max(slices.IndexFunc(r.lines[at:], r.data), 0); r.lines[first].bold() && !r.lines[next].bold() && (drawn || first == 0) {
		return true
	}
	return drawn && (3*len(ruled) < n && (first > 0 || rows == 1) || r.framed() && first > 0 && rows == 1 && r.tight(first))
}

// underlinesHeading reports whether one of the first n lines has a few phrases on short rules, over a line of more.
func (r *region) underlinesHeading(n int) bool {
	for i := 1; i < n; i++ {
		wide := r.lines[i-1]
		last := wide.phrases[len(wide.phrases)-1]
		if len(wide.phrases) < widest(r.lines[i:n]) && r.ruleUnder(i-1) == 0 && r.level.passes(wide.mid(), r.lines[min(i+1, n-1)].mid(), last.box.MidX()) && !last.money() {
			return true
		}
	}
	return false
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
