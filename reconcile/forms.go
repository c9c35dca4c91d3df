package reconcile

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// settleForms lets a column say what its cells alone cannot: that 3/4 is a fraction and
// no day, and that the 5 of 10⁵ is an exponent and no footnote's mark.
func (a *audit) settleForms(col int) {
	var forms [figure.Power + 1]int
	for s := range a.column(col) {
		forms[s.figure.Form] += count(s.figure.Kind == figure.Number)
	}
	for s := range a.column(col) {
		switch {
		case s.figure.Kind == figure.Words && forms[figure.Fraction] > 0:
			if f := figure.Parse("0 " + s.Text); f.Form == figure.Fraction {
				s.figure = &f
			}
		case s.figure.Form == figure.Power && s.figure.Digits == "1" && forms[figure.Power] == 1 && forms[figure.Decimal] > 0:
			a.settlePower(s)
		}
	}
}

// settleLetters reads the capitals after amounts: D and C as sides where the table has a balance,
// and a receipt's codes for tax where it has a total. K, M and B alone may be a scale.
func (a *audit) settleLetters(col int) {
	letters := ""
	for s := range a.column(col) {
		if s.figure.Kind == figure.Words {
			_, letter := figure.Lettered(s.Text)
			letters += letter
		}
	}
	if letters == "" {
		return
	}
	sided := strings.Trim(letters, "CD") == "" && slices.ContainsFunc(a.Columns, func(c table.Column) bool { return a.words.Read(c.Name).Has(lexicon.Balance) })
	coded := len(letters) > 1 && col == a.width-1 && strings.Trim(letters, "B") != "" && !strings.ContainsAny(letters, "KM") && a.hasLabel(lexicon.Total)
	for s := range a.column(col) {
		if f, letter := figure.Lettered(s.Text); letter != "" && (sided || coded) {
			if s.figure = &f; sided {
				f.Side = figure.SideOf(letter)
			}
		}
	}
}

func (a *audit) hasLabel(role lexicon.Role) bool {
	for row := range a.Rows {
		if a.words.Read(a.rowLabel(row)).Has(role) {
			return true
		}
	}
	return false
}

// settlePower decides about the one 10ⁿ among plain figures.
func (a *audit) settlePower(s *slot) {
	mark := strings.TrimPrefix(s.Text, "10")
	if strings.ContainsAny(mark, "-−–⁻^") || s.Review != nil {
		return
	}
	mark = figure.Raised(mark)
	noted := slices.ContainsFunc(a.Footnotes, func(note string) bool { return strings.HasPrefix(figure.Raised(note), mark) }) ||
		slices.ContainsFunc(a.slots, func(other slot) bool {
			return other.Cell != nil && other.figure.Form != figure.Power && figure.Like(other.Mark)
		})
	if s.figure = &noFigure; noted {
		s.figure = new(figure.Parse("10"))
	} else {
		s.raise(table.NotUnderstood)
	}
}

// settleArrows tells the Japanese minus sign from an arrow that marks a rise.
func (a *audit) settleArrows(language string) {
	has := func(arrows string) bool {
		return slices.ContainsFunc(a.slots, func(s slot) bool { return s.figure.Arrow != 0 && strings.ContainsRune(arrows, s.figure.Arrow) })
	}
	a.rising = has("▼▽") || has("▲") && language != "ja" && language != "zh" && language != "ko"
}

// restoreLeadingDigits reads 003·7 as 1003.7 in a table that also has 989·1: zeros in front
// stand for a digit that was left out. Where no such figure shows which, it flags the column once.
func (a *audit) restoreLeadingDigits() {
	// high holds the numbers of whole digits with which some figure is near the next power of ten.
	high := map[int]bool{}
	padded := make([][]*slot, a.width)
	for _, s := range a.body {
		width := s.figure.WholeDigits()
		switch {
		case s.Value == "" || width < 2 || s.figure.Dressed || s.figure.Ambiguous():
		case s.figure.Digits[0] == '0':
			padded[s.Col] = append(padded[s.Col], s)
		case s.figure.Digits[0] == '9':
			high[width] = true
		}
	}
	for col, slots := range padded {
		if len(slots) < 2 {
			continue
		}
		width := slots[0].figure.WholeDigits()
		if !high[width] || !a.wrapsAround(col, width) {
			slots[0].raise(table.DigitsLeftOut)
			continue
		}
		for _, s := range slots {
			if value := decimal.RequireFromString(s.Value); s.figure.WholeDigits() == width {
				s.Value = value.Add(decimal.New(1, int32(width))).StringFixed(-value.Exponent())
			}
		}
	}
}

// wrapsAround reports whether nearly all of a column's figures of a width start with 0 or 9.
func (a *audit) wrapsAround(col, width int) bool {
	ends, middle := 0, 0
	for s := range a.column(col) {
		if digits := s.figure.Digits; s.figure.WholeDigits() == width {
			ends, middle = ends+count(digits[0] == '0' || digits[0] == '9'), middle+count(digits[0] != '0' && digits[0] != '9')
		}
	}
	return 5*middle <= ends
}

// markLacking finds the cells among figures that have no value. One that is mostly digits,
// and no range, bound or the like, was not understood. A scan's are doubted as misfits instead.
func (a *audit) markLacking() {
	for _, s := range a.body {
		if !a.surveys[s.Col].numeric || s.Value != "" || s.key || s.ColSpan > 1 || !a.hasFigures(s.Row) && !figure.Like(s.Text) {
			continue
		}
		switch s.figure.Kind {
		case figure.Missing, figure.Lost:
			s.lacking = true
		case figure.Words:
			text := strings.TrimSuffix(s.Text, s.Mark)
			s.lacking = s.Col > 0 && !a.grid.Rows[s.Row].Plain || figure.Like(text)
			if figure.Like(text) && !figure.Compound(text) && !s.misfit {
				s.raise(table.NotUnderstood)
			}
		}
	}
}
