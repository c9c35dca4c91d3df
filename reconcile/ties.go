package reconcile

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// tieTables finds the sums whose figures stand in several tables, or in a table and a sentence.
func tieTables(doc *table.Document, audits []*audit) {
	for i, a := range audits {
		if i > 0 {
			tieContinued(audits[:i+1])
			tieFacing(audits[i-1], a)
			tieTotalsBox(audits[:i], a)
		}
	}
	tieStatements(doc, audits)
	lastPage := -1 // of the tables with figures: a box of titles may stand above an excerpt
	for _, a := range audits {
		a.tieStated()
		if lastPage < a.firstPage() {
			a.excuseExcerpt(doc)
		}
		if a.firstFigures() >= 0 {
			lastPage = a.lastPage()
		}
		if a.uses == nil {
			a.indexUses()
		}
	}
}

// amount is a figure in a tie. One that stands in no cell has no audit.
type amount struct {
	place
	value decimal.Decimal
}

func (p place) amount() amount { return amount{p, decimal.New(p.entry().Value, int32(-p.places))} }

func (m amount) negated() amount { return amount{m.place, m.value.Neg()} }

func sumOf(amounts []amount) (sum decimal.Decimal) {
	for _, m := range amounts {
		sum = sum.Add(m.value)
	}
	return sum
}

// tie says that terms come to a total. Each table that has a part in it gets the same
// check with its own cells, since the fault may lie in any of them.
type tie struct {
	kind string
	// subject names the terms, and noun the total.
	subject, noun string
	total         amount
	terms         []amount
	allowance     decimal.Decimal
}

func (t tie) holds() bool {
	return t.total.value.Sub(sumOf(t.terms)).Abs().LessThanOrEqual(t.allowance)
}

func (t tie) check() table.Check {
	computed := sumOf(t.terms)
	places := max(0, -computed.Exponent(), -t.total.value.Exponent())
	for off := t.total.value; places > 0 && places != 2 && off.Round(places-1).Equal(off) && computed.Round(places-1).Equal(computed); {
		places--
	}
	c := table.Check{Kind: t.kind, Status: table.Passed, Printed: t.total.value.StringFixed(places), Computed: computed.StringFixed(places)}
	c.Message = fmt.Sprintf("%s come to %s; %s is %s", capitalised(t.subject), c.Computed, t.noun, c.Printed)
	if off := t.total.value.Sub(computed); !t.holds() {
		c.Status, c.Difference = table.Failed, off.StringFixed(places)
		c.Message += ", a difference of " + off.Abs().StringFixed(places)
	} else if c.Rounded = !off.IsZero(); c.Rounded {
		c.Difference, c.Message = off.StringFixed(places), c.Message+", which rounding explains"
	}
	return c
}

func (t tie) bind() {
	all := append(slices.Clone(t.terms), t.total.negated())
	var bound []*audit
	for _, m := range all {
		if m.audit != nil && !slices.Contains(bound, m.audit) {
			bound = append(bound, m.audit)
			m.takePart(t, all)
		}
	}
}

// takePart adds the table's side of a tie, whose amounts should all come to nothing.
func (a *audit) takePart(t tie, all []amount) {
	c, others := t.check(), decimal.Zero
	r := relation.Relation{Kind: relation.Tie, Target: relation.NoTarget, Allowance: t.allowance.Shift(int32(a.places)).IntPart()}
	for i, m := range all {
		if m.audit != a {
			others = others.Add(m.value)
			continue
		}
		r.Terms = append(r.Terms, relation.Term{At: m.at, Minus: m.value.IsNegative() != (m.entry().Value < 0)})
		if at := a.position(m.at); i == len(t.terms) {
			c.Target = &at
		} else {
			c.Cells = append(c.Cells, at)
		}
	}
	slices.SortFunc(r.Terms, func(x, y relation.Term) int { return x.At - y.At })
	r.Stated = others.Neg().Shift(int32(a.places)).Round(0).IntPart()
	if r = a.grid.Tested(r); !t.holds() {
		r.Fit = relation.Miss
	}
	a.relations, a.ties, a.uses = append(a.relations, r), append(a.ties, c), nil
}

// dropRelations forgets some of the table's own relations.
func (a *audit) dropRelations(unwanted func(r relation.Relation) bool) {
	a.relations, a.uses = slices.DeleteFunc(a.relations, func(r relation.Relation) bool { return r.Kind != relation.Tie && unwanted(r) }), nil
}

func (a *audit) firstPage() int { return append(slices.Clip(a.Pages), 0)[0] }

func (a *audit) lastPage() int {
	if len(a.Pages) == 0 {
		return 0
	}
	return a.Pages[len(a.Pages)-1]
}

// pagesOf writes "on page 2" or "on pages 2-4" for some amounts.
func pagesOf(amounts ...amount) string {
	var pages []int
	for _, m := range amounts {
		if m.audit != nil {
			pages = append(pages, int(m.slot().Page))
		}
	}
	switch {
	case len(pages) == 0:
		return "beside the table"
	case slices.Min(pages) == slices.Max(pages):
		return "on page " + strconv.Itoa(pages[0])
	}
	return fmt.Sprintf("on pages %d-%d", slices.Min(pages), slices.Max(pages))
}

// entries lists a column's figures in the rows that are records. whole says that none is unknown.
func (a *audit) entries(col int) (amounts []amount, whole bool) {
	whole = true
	for row, line := range a.grid.Rows {
		if a.isHeader(row) || a.Rows[row].Kind != table.Data || line.Role.Sums() && !line.Plain || line.Role.Opens() {
			continue
		}
		p := place{a, row*a.width + col}
		if whole = whole && !p.entry().Unread; p.entry().State == relation.Number {
			amounts = append(amounts, p.amount())
		}
	}
	return amounts, whole
}

// amountColumns lists the columns that have figures other than percentages.
func (a *audit) amountColumns() (cols []int) {
	for col := range a.width {
		for at := col; at < len(a.slots); at += a.width {
			if e := a.grid.Entries[at]; e.State == relation.Number && !e.Percent {
				cols = append(cols, col)
				break
			}
		}
	}
	return cols
}

// footed reports whether a column ends in a sum of the table's own.
func (a *audit) footed(col int) bool {
	return slices.ContainsFunc(a.relations, func(r relation.Relation) bool {
		return r.Kind == relation.Sum && !r.Across && r.Target%a.width == col && a.Rows[r.Target/a.width].Kind == table.Total
	})
}
