package reconcile

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
)

// tieTotalsBox ties a small table of totals to the lines of the table before it.
func tieTotalsBox(earlier []*audit, box *audit) {
	const mostRows = 8
	items := earlier[len(earlier)-1]
	rows, cols, boxCols := box.figureRows(), items.amountColumns(), box.amountColumns()
	if len(rows) == 0 || len(rows) > mostRows || len(cols) == 0 || len(boxCols) == 0 || len(box.ties) > 0 || box.firstPage()-items.lastPage() > 1 {
		return
	}
	col := cols[len(cols)-1]
	terms, whole := items.entries(col)
	if len(terms) == 0 || items.footed(col) {
		return
	}
	t := tie{kind: "across_tables", terms: terms}
	t.subject = items.columnName(col) + ": " + plaintext.Count(len(terms), "line") + " " + pagesOf(terms...)
	priced := slices.ContainsFunc(items.relations, func(r relation.Relation) bool { return r.Kind == relation.Product && r.Target%items.width == col })
	var first tie
	for i, row := range rows {
		total := place{box, row*box.width + boxCols[len(boxCols)-1]}
		role := box.grid.Rows[row].Role
		if total.entry().State != relation.Number || !role.Has(lexicon.Total|lexicon.Subtotal|lexicon.Result) {
			continue
		}
		t.total, t.noun = total.amount(), wording.OneLine(box.rowLabel(row))+" "+pagesOf(total.amount())
		if t.holds() && (priced || len(terms) > 1 && abs(total.entry().Value) >= 1000*total.entry().Step) {
			t.bind()
			return
		}
		if i == 0 && role.Has(lexicon.Total|lexicon.Subtotal) {
			first = t
		}
	}
	// Lines on an earlier page that were not stitched to these may make up the difference.
	alone := len(earlier) < 2 || !items.couldFollow(earlier[len(earlier)-2]) || len(earlier[len(earlier)-2].amountColumns()) != len(cols)
	if first.terms != nil && priced && whole && alone && len(boxCols) == 1 {
		first.bind()
	}
}

// surroundings lists the lines that are printed around a table.
func (a *audit) surroundings() []string {
	lines := slices.Concat(a.Nearby, a.Footnotes)
	for _, field := range a.Context {
		lines = append(lines, field.Label+": "+field.Value)
	}
	return lines
}

// tieStated ties a column with no total of its own to one that a line beside the table states.
// Such a line fails only if it gives an amount of money near the sum, and no tax could lie between them.
func (a *audit) tieStated() {
	var lines []string
	taxed := false
	for _, line := range append(a.surroundings(), a.Title) {
		if !figure.HasDigit(line) {
			continue
		}
		role := a.words.Read(line)
		if taxed = taxed || role.Has(lexicon.Tax|lexicon.Subtotal); role.Has(lexicon.Total | lexicon.Subtotal) {
			lines = append(lines, wording.OneLine(line))
		}
	}
	if len(lines) == 0 || len(a.ties) > 0 {
		return
	}
	var missed []tie
	for _, col := range a.amountColumns() {
		terms, whole := a.entries(col)
		if len(terms) < 2 || a.footed(col) || a.grid.Cols[col].Role.Has(lexicon.Balance|lexicon.Rate) {
			continue
		}
		for _, t := range a.statedTotals(lines, col, terms) {
			sum, stated := sumOf(terms).Abs(), t.total.value
			if t.holds() && stated.NumDigits() > 2 {
				t.bind()
				break
			}
			near := stated.LessThan(sum.Add(sum)) && sum.LessThan(stated.Add(stated))
			if whole && near && stated.Exponent() == -2 && !a.prints(stated) {
				missed = append(missed, t)
			}
		}
	}
	if len(missed) == 1 && len(lines) == 1 && len(a.ties) == 0 && !taxed {
		missed[0].bind()
	}
}

func (a *audit) statedTotals(lines []string, col int, terms []amount) (ties []tie) {
	for _, line := range lines {
		for _, text := range figure.Within(line) {
			if stated, err := decimal.NewFromString(a.value(figure.Parse(text), col)); err == nil {
				if sumOf(terms).IsNegative() {
					stated = stated.Neg()
				}
				ties = append(ties, tie{kind: "stated_total", subject: a.columnName(col) + ": " + plaintext.Count(len(terms), "row"),
					noun: "the total in “" + line + "”", total: amount{value: stated}, terms: terms})
			}
		}
	}
	return ties
}

func (a *audit) prints(value decimal.Decimal) bool {
	text := value.StringFixed(-value.Exponent())
	return slices.ContainsFunc(a.slots, func(s slot) bool { return s.Cell != nil && s.Value == text })
}
