package reconcile

import (
	"github.com/crossfoot/crossfoot/internal/figure"
	"github.com/crossfoot/crossfoot/table"
)

// usage is what the document as a whole says about its figures and dates.
type usage struct {
	// given is from Options.Locale, and declared from the file's language.
	given, declared figure.Locale
	points          votes
	orders          map[figure.Order]int
	currency        figure.Point
	dollars         bool
}

// votes counts the figures that can be read with one decimal point only.
type votes struct{ dot, comma int }

func (v *votes) add(p figure.Point) {
	switch p {
	case figure.Dot:
		v.dot++
	case figure.Comma:
		v.comma++
	}
}

func (v votes) plus(w votes) votes { return votes{v.dot + w.dot, v.comma + w.comma} }
func (v votes) cast() bool         { return v.dot+v.comma > 0 }

// winner needs a clear lead, so that a misprint or two do not make a conflict.
func (v votes) winner() figure.Point {
	switch {
	case v.dot > 3*v.comma:
		return figure.Dot
	case v.comma > 3*v.dot:
		return figure.Comma
	}
	return figure.NoPoint
}

func usageOf(doc *table.Document, audits []*audit, opts Options) usage {
	u := usage{orders: map[figure.Order]int{}}
	u.given, _ = figure.ParseLocale(opts.Locale)
	u.declared, _ = figure.ParseLocale(doc.Lang)
	var currencies votes
	for _, a := range audits {
		a.describeColumns()
		for col := range a.width {
			u.points = u.points.plus(a.votesOf(col))
			for s := range a.column(col) {
				currencies.add(figure.CurrencyPoint(s.figure.Unit))
				u.dollars = u.dollars || s.figure.Unit == "$"
				if d, ok := s.date(); ok && d.Plain && d.Numeric() {
					u.orders[d.Evidence()]++
				}
			}
		}
	}
	u.currency = currencies.winner()
	return u
}

func (a *audit) votesOf(col int) (v votes) {
	for s := range a.column(col) {
		if !s.key {
			v.add(s.figure.Evidence())
		}
	}
	return v
}

// settlePoints chooses each column's decimal point from the nearest evidence.
func (a *audit) settlePoints(u usage) {
	columns, all := make([]votes, a.width), votes{}
	for col := range columns {
		columns[col] = a.votesOf(col)
		all = all.plus(columns[col])
	}
	all = all.plus(a.groupingVotes())
	a.points = make([]figure.Point, a.width)
	for col := range columns {
		point, sure := u.point(columns[col], all)
		a.points[col] = point
		for s := range a.column(col) {
			switch evidence := s.figure.Evidence(); {
			case s.key:
			case !sure && s.figure.Ambiguous():
				a.raise(table.LocaleUnsure)
			case evidence == point.Other() && columns[col].winner() == point && (s.Scanned || len(s.figure.Digits) > 6):
				s.raise(table.OddSeparator)
			}
		}
	}
}

// groupingVotes reads the convention from a table of whole numbers: where 950
// stands among 1.200 and 3.400, and no figure has other decimals, points group.
func (a *audit) groupingVotes() votes {
	dotted, short := 0, 0
	for col := range a.width {
		dots, bare := 0, 0
		for s := range a.column(col) {
			switch f := s.figure; {
			case s.key || f.Kind != figure.Number:
			case f.Evidence() != figure.NoPoint || f.Ambiguous() && f.Digits[len(f.Digits)-4] == ',':
				return votes{}
			case f.Ambiguous():
				dots++
			case len(f.Digits) == 3:
				bare++
			}
		}
		if dots > 0 {
			dotted, short = dotted+dots, short+bare
		}
	}
	if dotted >= 3 && short >= 2 {
		return votes{comma: 1}
	}
	return votes{}
}

func (u usage) point(column, all votes) (point figure.Point, sure bool) {
	if u.given.Point != figure.NoPoint {
		return u.given.Point, true
	}
	sure = true
	for _, v := range []votes{column, all, u.points} {
		if point = v.winner(); point != figure.NoPoint {
			return point, sure
		}
		sure = sure && !v.cast()
	}
	switch {
	case u.currency != figure.NoPoint:
		// Office software declares the language of its menus, not of the text.
		return u.currency, sure
	case u.declared.Point != figure.NoPoint:
		return u.declared.Point, sure
	}
	return figure.Dot, sure
}
