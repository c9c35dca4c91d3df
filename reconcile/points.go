package reconcile

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// point is how a column reads a figure such as 1,234.
type point struct {
	// mark sets off its decimals, unless it is whole: then it has none.
	mark  figure.Point
	whole bool
	// borrowed says that the column's own figures did not settle it, and open that nothing did.
	borrowed, open bool
}

func (p point) of(f figure.Figure) figure.Point {
	if p.whole && f.Ambiguous() {
		return f.Separator().Other()
	}
	return p.mark
}

// votesOf counts a column's evidence. A figure or two cannot turn many others into
// fractions: 14,66 among figures like 8,490 has more likely lost a digit.
func (a *audit) votesOf(col int) votes {
	var v, sure, ambiguous votes
	open, scanned := 0, false
	for s := range a.column(col) {
		switch f := *s.figure; {
		case s.key || f.Kind != figure.Number:
		case f.Evidence() == figure.NoPoint:
			if open++; f.Ambiguous() {
				ambiguous.add(f.Separator())
			}
		case len(f.Digits) == len("0.125") && f.Digits[0] == '0' && (len(s.Doubts) == 0 || s.Review != nil):
			sure.add(f.Evidence())
		case !s.Scanned || s.Review != nil:
			v.add(f.Evidence())
		case len(s.Doubts) == 0:
			v.add(f.Evidence())
			scanned = true
		}
	}
	outvoted := 10
	if scanned {
		outvoted = 3
	}
	if scanned && (v.dot+v.comma)*outvoted*outvoted <= open || scanned && v.dot+v.comma == 1 && open >= outvoted && ambiguous == (votes{}) {
		return sure
	}
	if outvoted*v.dot <= ambiguous.dot {
		v.dot = 0
	}
	if outvoted*v.comma <= ambiguous.comma {
		v.comma = 0
	}
	return v.plus(sure)
}

// holdsWholeNumbers reports whether a column has figures such as 97 and 363, which would
// have their decimals too if 1.726 had any. Money has no three decimals either.
func (a *audit) holdsWholeNumbers(col int) bool {
	short, long, money, marked := 0, 0, 0, 0
	for s := range a.column(col) {
		switch f := *s.figure; {
		case s.key || f.Kind != figure.Number || f.Unit == "%":
		case f.Ambiguous():
			marked, money = marked+1, money+count(figure.Currency(f.Unit))
		case f.Whole() && len(f.Digits) > len("999"):
			long++
		case f.Whole() && len(f.Digits) > 1 && f.Digits != "100":
			short++
		}
	}
	return short >= 2 && long <= marked/2 && 30*short >= marked || money > 0 && short > 0
}

// settlePoints chooses each column's decimal point from the nearest evidence.
func (a *audit) settlePoints(u usage) {
	var all, grouping votes
	marks := make([]votes, a.width)
	for col, column := range a.surveys {
		for s := range a.column(col) {
			if !s.key && s.figure.Ambiguous() {
				marks[col].add(s.figure.Separator())
			}
		}
		if all = all.plus(column.points); column.whole {
			grouping = grouping.plus(marks[col])
		}
	}
	a.points = make([]point, a.width)
	for col, column := range a.surveys {
		p, printed := &a.points[col], marks[col].winner()
		*p = u.point(column.points, all, printed)
		switch {
		case u.given.Point != figure.NoPoint:
		case column.whole:
			p.whole, p.borrowed, p.open = true, false, false
		case marks[col].mixed() && grouping.mixed() && a.surelyWhole(col):
			// The table was put together from sources that group thousands differently.
			p.whole, p.open = true, false
		case column.points.cast():
		case printed != figure.NoPoint && grouping.winner() == printed && !a.hasThreeDecimals(printed):
			p.whole, p.open = true, false
		}
		p.open = p.open && marks[col].cast()
		if p.whole && printed != figure.NoPoint {
			p.mark = printed.Other()
		}
	}
}

// surelyWhole reports whether a column's differing marks are as printed, and nothing speaks for decimals in it.
// In a scan, one mark may be a misreading of the other.
func (a *audit) surelyWhole(col int) bool {
	for s := range a.column(col) {
		if s.Scanned || !s.key && !s.figure.Ambiguous() && strings.Contains(s.figure.Value(figure.NoPoint), ".") {
			return false
		}
	}
	return !a.hasThreeDecimals(figure.Dot) && !a.hasThreeDecimals(figure.Comma)
}

// hasThreeDecimals reports whether some figure surely has three decimals after a mark, as 0.125 has.
func (a *audit) hasThreeDecimals(mark figure.Point) bool {
	return slices.ContainsFunc(a.slots, func(s slot) bool {
		at := len(s.figure.Digits) - len(".125")
		return s.figure.Evidence() == mark && at >= 0 && s.figure.Digits[at] == byte(mark) && len(s.Doubts) == 0
	})
}

// point goes by the figures of the column, the table and the document, and then by the
// currency and the language. printed is the mark that the column's ambiguous figures have.
func (u usage) point(column, all votes, printed figure.Point) point {
	if u.given.Point != figure.NoPoint {
		return point{mark: u.given.Point}
	}
	p := point{borrowed: !column.cast()}
	for _, v := range []votes{column, all, u.points} {
		if p.mark = v.winner(); p.mark != figure.NoPoint {
			return p
		}
		p.open = p.open || v.cast()
	}
	spoken, _ := figure.ParseLocale(u.language)
	switch {
	case u.currency != figure.NoPoint:
		p.mark = u.currency
	case u.dollars && printed == figure.Comma:
		p.mark = figure.Dot
	case spoken.Point == printed.Other():
		// The words count before the declared language, which office software takes from its menus.
		p.mark = spoken.Point
	case u.declared.Point == printed.Other():
		p.mark = u.declared.Point
	case printed == figure.Comma:
		// Three decimals after a comma are rare, even where commas mark them.
		p.mark, p.open = figure.Dot, p.open || spoken.Point == figure.Comma || u.declared.Point == figure.Comma
	default:
		p.mark, p.open = figure.Dot, p.open || spoken.Point == figure.NoPoint && u.declared.Point == figure.NoPoint
	}
	return p
}

// reconsiderPoints lets the arithmetic decide for the columns whose own figures could not.
// It then flags what is left open, and the figures that go against their column.
func (a *audit) reconsiderPoints() {
	first := slices.Clone(a.points)
	var turned []int
	for col, p := range a.points {
		for s := range a.column(col) {
			if f := *s.figure; p.borrowed && !s.key && f.Ambiguous() && (p.open || p.of(f) == f.Separator()) {
				turned = append(turned, col)
				break
			}
		}
	}
	if len(turned) > 0 && a.hasShortFigures() {
		before := a.exactSums()
		for _, col := range turned {
			a.points[col].mark, a.points[col].whole = first[col].mark.Other(), false
		}
		a.reread()
		after := a.exactSums()
		if after <= before {
			a.points = first
			a.reread()
		}
		for _, col := range turned {
			a.points[col].open = a.points[col].open && after == before
		}
	}
	a.flagPoints()
}

// hasShortFigures reports whether some figure reads the same either way. If none does, so do the sums.
func (a *audit) hasShortFigures() bool {
	return slices.ContainsFunc(a.slots, func(s slot) bool { return s.Cell != nil && s.Value != "" && !s.figure.Ambiguous() })
}

func (a *audit) reread() {
	a.giveValues()
	a.findRelations()
}

func (a *audit) exactSums() (n int) {
	for _, r := range a.relations {
		n += count(r.Additive() && r.Fit == relation.Exact && len(r.Terms) > 1)
	}
	return n
}

func (a *audit) flagPoints() {
	for col, p := range a.points {
		own := a.surveys[col].points
		if p.open {
			a.raise(table.LocaleUnsure)
		}
		for s := range a.column(col) {
			switch {
			case s.key || s.figure.Evidence() != p.mark.Other() || own.cast() && own.winner() != p.mark:
			case !own.cast() && !s.Scanned && a.opts.Locale == "":
				a.raise(table.LocaleUnsure) // it was outvoted, yet it is no misreading
			case s.Scanned || len(s.figure.Digits) > 6:
				s.raise(table.OddSeparator)
			}
		}
	}
}
