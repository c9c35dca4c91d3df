package reconcile

import (
	"slices"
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
func (v votes) mixed() bool        { return v.dot > 0 && v.comma > 0 }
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
	// whole says that its points and commas can only group thousands.
	whole bool
	// numeric says that most of its cells are figures.
	numeric bool
	dollars bool
	dates   []dated
	filled  int
}

func (a *audit) surveyColumns() {
	a.surveys = make([]survey, a.width)
	for col := range a.width {
		column := survey{points: a.votesOf(col)}
		column.whole = !column.points.cast() && a.holdsWholeNumbers(col)
		unit, figures, others := "", 0, 0
		for s := range a.column(col) {
			figures += count(s.figure.Kind == figure.Number && !s.key)
			others += count(s.figure.Kind == figure.Words || s.key)
			if s.figure.Unit != "" && s.figure.Unit != unit {
				unit = s.figure.Unit
				column.currencies.add(figure.CurrencyPoint(unit))
			}
			column.dollars = column.dollars || (s.figure.Unit == "$" || lexicon.CurrencyCode(s.figure.Unit) == "USD")
			if d, ok := s.date(); ok {
				column.dates = append(column.dates, dated{s, d})
			}
		}
		column.filled = figures + others
		column.numeric = figures >= 2 && figures > others
		a.surveys[col] = column
	}
}

func usageOf(doc *table.Document, audits []*audit, language string, opts Options) usage {
	u := usage{language: language, orders: map[figure.Order]int{}}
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
	return u
}

// languageOf gives the language of the words in and around the first tables, or "".
func languageOf(audits []*audit) string {
	const tables, cells = 10, 200
	var texts []string
	for _, a := range audits[:min(len(audits), tables)] {
		texts = append(append(append(texts, a.Title, a.Scale), a.Nearby...), a.Footnotes...)
		for _, s := range a.slots[:min(len(a.slots), cells)] {
			if s.Cell != nil && s.figure.Kind == figure.Words && len(texts) < cells && !figure.Like(s.Text) && !slices.Contains(texts, s.Text) {
				texts = append(texts, s.Text)
			}
		}
	}
	return lexicon.Language(strings.Join(texts, " "))
}
