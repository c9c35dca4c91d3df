package reconcile

import (
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// usage is what the document as a whole says about its figures and dates.
type usage struct {
	// given is from Options.Locale, and declared from the file's language.
	given, declared figure.Locale
	points          votes
	orders          map[figure.Order]int
	// language is that of the words in and around the tables.
	language string
	currency figure.Point
	dollars  bool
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

// survey is what one column has to say.
type survey struct {
	points, currencies votes
	dollars            bool
	dates              []dated
}

func (a *audit) surveyColumns() {
	a.surveys = make([]survey, a.width)
	for col := range a.width {
		column := survey{points: a.votesOf(col)}
		unit := ""
		for s := range a.column(col) {
			if s.figure.Unit != "" && s.figure.Unit != unit {
				unit = s.figure.Unit
				column.currencies.add(figure.CurrencyPoint(unit))
			}
			column.dollars = column.dollars || s.figure.Unit == "$"
			if d, ok := s.date(); ok {
				column.dates = append(column.dates, dated{s, d})
			}
		}
		a.surveys[col] = column
	}
}

func usageOf(doc *table.Document, audits []*audit, opts Options) usage {
	u := usage{orders: map[figure.Order]int{}}
	u.given, _ = figure.ParseLocale(opts.Locale)
	u.declared, _ = figure.ParseLocale(doc.Lang)
	var currencies votes
	for _, a := range audits {
		for _, column := range a.surveys {
			u.points, currencies, u.dollars = u.points.plus(column.points), currencies.plus(column.currencies), u.dollars || column.dollars
			for _, d := range column.dates {
				if d.Plain && d.Numeric() {
					u.orders[d.Evidence()]++
				}
			}
		}
	}
	u.currency = currencies.winner()
	if language, confidence := lexicon.Language(strings.Join(wordsOf(audits), " ")); confidence > 0.3 {
		u.language = language
	}
	return u
}

// wordsOf samples the texts that show a document's language.
func wordsOf(audits []*audit) []string {
	const tables, cells = 10, 200
	var texts []string
	for _, a := range audits[:min(len(audits), tables)] {
		texts = append(append(texts, a.Title, a.Scale), a.Nearby...)
		for _, s := range a.slots[:min(len(a.slots), cells)] {
			if s.Cell != nil && s.figure.Kind == figure.Words {
				texts = append(texts, s.Text)
			}
		}
	}
	return texts
}

// votesOf counts a column's evidence. A figure or two cannot turn many others into
// fractions: 14,66 among figures like 8,490 has more likely lost a digit.
func (a *audit) votesOf(col int) votes {
	var v, sure, ambiguous votes
	open, scanned := 0, false
	for s := range a.column(col) {
		switch f := s.figure; {
		case s.key || f.Kind != figure.Number:
		case f.Evidence() == figure.NoPoint:
			if open++; f.Ambiguous() {
				ambiguous.add(f.Separator())
			}
		case len(f.Digits) == len("0.125") && f.Digits[0] == '0':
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
	if scanned && v.dot+v.comma == 1 && open >= outvoted && ambiguous == (votes{}) {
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

// settlePoints chooses each column's decimal point from the nearest evidence.
func (a *audit) settlePoints(u usage) {
	columns, all := make([]votes, a.width), votes{}
	for col := range columns {
		columns[col] = a.surveys[col].points
		all = all.plus(columns[col])
	}
	mark, grouped := a.ambiguousMark(columns)
	if grouped {
		all.add(mark.Other())
	}
	a.points = make([]figure.Point, a.width)
	for col := range columns {
		point, sure := u.point(columns[col], all, mark)
		a.points[col] = point
		for s := range a.column(col) {
			switch evidence := s.figure.Evidence(); {
			case s.key:
			case !sure && s.figure.Ambiguous():
				a.raise(table.LocaleUnsure)
			case evidence != point.Other() || columns[col].cast() && columns[col].winner() != point:
			case !columns[col].cast() && !s.Scanned && u.given.Point == figure.NoPoint:
				a.raise(table.LocaleUnsure) // it was outvoted, yet it is no misreading
			case s.Scanned || len(s.figure.Digits) > 6:
				s.raise(table.OddSeparator)
			}
		}
	}
}

// ambiguousMark gives the separator of a table whose figures could all be whole
// numbers. Where 950 stands among 1.200 and 3.400, it is sure to group them.
func (a *audit) ambiguousMark(columns []votes) (mark figure.Point, grouped bool) {
	marked, short := 0, 0
	for col := range a.width {
		marks, bare := 0, 0
		for s := range a.column(col) {
			switch f := s.figure; {
			case s.key || f.Kind != figure.Number:
			case f.Evidence() != figure.NoPoint && columns[col].cast():
				return figure.NoPoint, false
			case f.Ambiguous():
				printed := f.Separator()
				if mark != figure.NoPoint && mark != printed {
					return figure.NoPoint, false
				}
				mark, marks = printed, marks+1
			case len(f.Digits) == 3:
				bare++
			}
		}
		if marks > 0 {
			marked, short = marked+marks, short+bare
		}
	}
	return mark, marked >= 3 && short >= 2
}

func (u usage) point(column, all votes, ambiguous figure.Point) (point figure.Point, sure bool) {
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
		return u.currency, sure
	case u.language == "de", u.language == "fr", u.language == "es" && ambiguous == figure.Dot:
		// Half the Spanish-speaking world groups with commas. The words count before
		// the declared language, which office software takes from its menus.
		return figure.Comma, sure
	case u.language == "en" && ambiguous == figure.Comma:
		return figure.Dot, sure
	case u.declared.Point != figure.NoPoint:
		return u.declared.Point, sure
	}
	return figure.Dot, sure
}
