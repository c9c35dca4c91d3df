package reconcile

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// tieContinued tries the last table under those before it, as the parts of one that was not stitched.
func tieContinued(audits []*audit) {
	const mostParts = 12
	last := len(audits) - 1
	from := last
	for from > 0 && last-from < mostParts && audits[from].couldFollow(audits[from-1]) && (from == last || audits[from].lacksTotal()) {
		from--
	}
	if from == last || !audits[last].hasLooseTotal() && !audits[last-1].hasLooseTotal() {
		return
	}
	var rows [][]stretch
	for _, a := range audits[from:] {
		rows = append(rows, a.stacked(0, a.width)...)
	}
	newView(rows).tieSums(audits[last], false)
}

func (a *audit) couldFollow(before *audit) bool {
	return a.width == before.width && a.places == before.places && a.firstPage()-before.lastPage() <= 1 && len(a.Rows) > 0 && len(before.Rows) > 0
}

func (a *audit) lacksTotal() bool {
	return !slices.ContainsFunc(a.Rows, func(r table.Row) bool { return r.Kind == table.Total })
}

// hasLooseTotal reports whether a row is labelled as a total that its own table explains in no column.
func (a *audit) hasLooseTotal() bool {
	lead := make([]int, len(a.Rows))
	for _, r := range a.relations {
		if r.Kind == relation.Sum && !r.Across {
			lead[r.Target/a.width] += count(r.Fit != relation.Miss && r.Printed != 0) - count(r.Fit == relation.Miss)
		}
	}
	for row, line := range a.grid.Rows {
		if line.Role.Has(lexicon.Leading|lexicon.Subtotal) && lead[row] <= 0 && a.hasFigures(row) {
			return true
		}
	}
	return false
}

// tieFacing tries two tables with as many rows of figures side by side, as the halves of a spread.
func tieFacing(left, right *audit) {
	const fewest = 5
	if right.width == 0 || left.places != right.places || right.firstPage()-left.lastPage() > 1 || len(left.Pages) > 1 || len(right.Pages) > 1 {
		return
	}
	lefts, rights := left.figureRows(), right.figureRows()
	sameHeadings := slices.EqualFunc(left.Columns, right.Columns, func(x, y table.Column) bool { return x.Name == y.Name }) &&
		(!right.scanned || right.Columns[right.width-1].Name != "")
	if len(lefts) != len(rights) || len(lefts) < fewest || sameHeadings {
		return
	}
	rows := make([][]stretch, len(lefts))
	for i := range rows {
		rows[i] = []stretch{{left, lefts[i], 0, left.width}, {right, rights[i], 0, right.width}}
	}
	newView(rows).tieSums(right, true)
}

func (a *audit) figureRows() (rows []int) {
	for row := range a.Rows {
		if a.hasFigures(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// tieSums binds the view's sums that have figures both in the last table and outside it, where they
// hold for most of their line. They replace what the tables alone made of those totals.
func (v *view) tieSums(last *audit, across bool) {
	lines := map[int][]relation.Relation{}
	var order []int
	for _, r := range v.grid.Find() {
		if r.Kind != relation.Sum || r.Across != across {
			continue
		}
		inside := 0
		for at := range r.Members {
			inside += count(v.places[at].audit == last)
		}
		line := r.Target / v.width
		if across {
			line = r.Target % v.width
		}
		if inside > 0 && inside <= len(r.Terms) && len(r.Terms) > 1 {
			if lines[line] = append(lines[line], r); len(lines[line]) == 1 {
				order = append(order, line)
			}
		}
	}
	for _, line := range order {
		if v.convincing(lines[line], across) {
			for _, r := range v.strictly(lines[line]) {
				v.tieSum(r)
			}
		}
	}
}

// convincing wants more of a sum between tables than of one within a table, since so many could be tried.
func (v *view) convincing(sums []relation.Relation, across bool) bool {
	exact, missed := 0, 0
	for _, r := range sums {
		exact += count(r.Fit == relation.Exact && abs(r.Printed) >= 100*v.grid.Entries[r.Target].Step)
		missed += count(r.Fit == relation.Miss)
		if slices.ContainsFunc(r.Terms, func(t relation.Term) bool { return t.Minus }) {
			return false
		}
	}
	if across {
		return exact >= 3 && 2*exact >= len(sums) && exact > 3*missed
	}
	return exact >= max(missed, 1) && v.grid.Rows[sums[0].Target/v.width].Role.Has(lexicon.Total|lexicon.Subtotal)
}

// strictly fails the one inexact sum of whole numbers in a line, where nothing declares rounding.
func (v *view) strictly(sums []relation.Relation) []relation.Relation {
	rounded := func(r relation.Relation) bool { return r.Fit == relation.Rounded }
	if i := slices.IndexFunc(sums, rounded); i >= 0 && !slices.ContainsFunc(sums[i+1:], rounded) && v.grid.Counted(&sums[i]) {
		sums[i].Fit, sums[i].Allowance = relation.Miss, 0
	}
	return sums
}

func (v *view) tieSum(r relation.Relation) {
	total := v.places[r.Target]
	t := tie{kind: "across_tables", total: total.amount(), allowance: decimal.New(r.Allowance, int32(-total.places))}
	for _, term := range r.Terms {
		t.terms = append(t.terms, v.places[term.At].amount())
	}
	if r.Fit == relation.Exact {
		t.allowance = decimal.Zero
	}
	t.subject, t.noun = total.cellName(total.at)+": "+plaintext.Count(len(t.terms), "figure")+" "+pagesOf(t.terms...), "the total "+pagesOf(t.total)
	total.dropRelations(func(own relation.Relation) bool {
		return own.Target == total.at && own.Across == r.Across && own.Kind == r.Kind
	})
	t.bind()
}

// excuseExcerpt withdraws the failed totals of a table that is the end of a longer one,
// whose start is on a page that the file does not have.
func (a *audit) excuseExcerpt(doc *table.Document) {
	first := a.firstFigures()
	p := pageOf(doc, a.firstPage())
	if first < 0 || p == nil || pageOf(doc, p.Page-1) != nil || len(a.Regions) == 0 {
		return
	}
	fromTop := func(r relation.Relation) bool {
		if r.Kind != relation.Sum || r.Across || r.Target < r.Terms[0].At {
			return false
		}
		above := r.Terms[0].At - a.width
		for above >= 0 && a.grid.Entries[above].State == relation.Blank && a.grid.Rows[above/a.width+1].Group == a.grid.Rows[first].Group {
			above -= a.width
		}
		return above/a.width <= first
	}
	short, far, held := 0, 0, 0
	for _, r := range a.relations {
		if !fromTop(r) {
			continue
		}
		largest := slices.MaxFunc(r.Terms, func(x, y relation.Term) int {
			return cmp.Compare(a.grid.Entries[x.At].Value, a.grid.Entries[y.At].Value)
		})
		held += count(r.Fit != relation.Miss && r.Printed >= 100*a.grid.Entries[r.Target].Step)
		short += count(r.Fit == relation.Miss && fallsShort(&r))
		far += count(r.Fit == relation.Miss && r.Printed-r.Computed > 2*a.grid.Entries[largest.At].Value)
	}
	// Page 1 starts its tables, and one row that was lost is no larger than a few others.
	later := p.Folio > 1 || p.Folio == 0 && p.Page > 1
	if short <= held || !later && (p.Folio == 1 || far < 2 || 2*far <= short) {
		return
	}
	a.dropRelations(func(r relation.Relation) bool { return fromTop(r) && r.Fit == relation.Miss && fallsShort(&r) })
}
