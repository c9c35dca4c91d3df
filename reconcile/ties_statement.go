package reconcile

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// summary is the opening and closing balance of a statement, printed apart from its movements.
type summary struct {
	opening, closing amount
	// moves are the totals that stand between the two.
	moves []amount
}

// tieStatements ties each summary to the lists of movements that follow it, up to the next.
// The first may also follow its lists.
func tieStatements(doc *table.Document, audits []*audit) {
	var open *summary
	var lists []*audit
	for _, a := range audits {
		if s, ok := a.summary(); ok && (open == nil || !s.opening.value.Equal(open.opening.value) || !s.closing.value.Equal(open.closing.value)) {
			if open != nil {
				open.tie(doc, lists)
				lists = nil
			}
			open = &s
		}
		if a.listsMovements() {
			lists = append(lists, a)
		}
	}
	if open != nil {
		open.tie(doc, lists)
	}
}

// summary finds the two balances in a table's rows, in its columns, or in the lines around it.
func (a *audit) summary() (summary, bool) {
	const mostRows = 16
	var inRows, inColumns, around []labelled
	for _, field := range a.Context {
		if value, err := decimal.NewFromString(figure.Parse(field.Value).Value(a.pointBeside())); err == nil {
			around = append(around, labelled{a.words.Read(field.Label), amount{value: value}})
		}
	}
	for _, line := range a.Nearby {
		// After a digit, the space may be one that groups thousands.
		at := strings.LastIndexByte(line, ' ')
		value, err := decimal.NewFromString(figure.Parse(line[at+1:]).Value(a.pointBeside()))
		if err == nil && at > 0 && value.Exponent() == -2 && (!figure.HasDigit(line[at-1:at]) || len(line[at+1:]) > len("000.00")) {
			around = append(around, labelled{a.words.Read(line), amount{value: value}})
		}
	}
	if rows, cols := a.figureRows(), a.amountColumns(); len(rows) <= mostRows && !a.listsMovements() {
		inRows = a.headerFigures(cols)
		for _, row := range rows {
			for _, col := range cols {
				if p := (place{a, row*a.width + col}); p.entry().State == relation.Number && len(cols) == 1 {
					inRows = append(inRows, labelled{a.grid.Rows[row].Role, p.amount()})
				} else if p.entry().State == relation.Number && len(rows) == 1 {
					inColumns = append(inColumns, labelled{a.grid.Cols[col].Role, p.amount()})
				}
			}
		}
	}
	for _, figures := range [][]labelled{inRows, inColumns, around, slices.Concat(around, inRows)} {
		from := slices.IndexFunc(figures, func(l labelled) bool { return l.role.Opens() })
		to := slices.IndexFunc(figures, func(l labelled) bool { return l.role.Has(lexicon.Closing) && l.role.Has(lexicon.Balance) })
		if from >= 0 && to >= 0 && from != to {
			s := summary{opening: figures[from].amount, closing: figures[to].amount}
			for _, l := range figures[from+1 : max(from+1, to)] {
				s.moves = append(s.moves, l.amount)
			}
			return s, true
		}
	}
	return summary{}, false
}

// headerFigures reads the first lines of a box, where they were taken for its header.
func (a *audit) headerFigures(cols []int) (found []labelled) {
	for row := 0; row < min(a.HeaderRows, len(a.Rows)) && len(cols) == 1; row++ {
		if value, err := decimal.NewFromString(a.value(*a.row(row)[cols[0]].figure, cols[0])); err == nil {
			found = append(found, labelled{a.words.Read(a.rowLabel(row)), amount{value: value}})
		}
	}
	return found
}

type labelled struct {
	role lexicon.Role
	amount
}

func (a *audit) pointBeside() figure.Point {
	if len(a.points) == 0 {
		return figure.NoPoint
	}
	return a.points[len(a.points)-1].mark
}

// listsMovements reports whether a table's rows start with dates.
func (a *audit) listsMovements() bool {
	for col := range min(a.width-1, 2) {
		days := 0
		for s := range a.column(col) {
			days += count(a.hasFigures(s.Row) && s.Value == "" && (s.Date != "" || figure.IsDay(s.Text)))
			if days > 2 || days > 0 && a.grid.Cols[col].Role.Has(lexicon.Date) {
				return true
			}
		}
	}
	return false
}

// movements gives a list's columns of amounts, each cut into its sections if bySection.
func (a *audit) movements(bySection bool) (lanes [][]amount, whole bool) {
	whole = true
	for _, col := range a.amountColumns() {
		amounts, known := a.entries(col)
		if a.grid.Cols[col].Role.Has(lexicon.Balance|lexicon.Rate) || a.isRunningBalance(col) ||
			!slices.ContainsFunc(amounts, func(m amount) bool { return 100*m.entry().Step <= a.grid.One || a.places == 0 }) {
			continue
		}
		whole = whole && known
		for i, m := range amounts {
			if i == 0 || bySection && a.grid.Rows[m.at/a.width].Group != a.grid.Rows[amounts[i-1].at/a.width].Group {
				lanes = append(lanes, nil)
			}
			lanes[len(lanes)-1] = append(lanes[len(lanes)-1], m)
		}
	}
	return lanes, whole
}

func (a *audit) isRunningBalance(col int) bool {
	return slices.ContainsFunc(a.relations, func(r relation.Relation) bool { return r.Kind == relation.Balance && r.Target%a.width == col })
}

// mostLanes bounds the columns and sections among which every choice of signs is tried.
const mostLanes = 7

// tie finds the signs with which the lists lead from one balance to the other. If none do, it
// fails the statement where that leaves no doubt about which list is meant.
func (s *summary) tie(doc *table.Document, lists []*audit) {
	for _, bySection := range []bool{false, true} {
		var lanes [][]amount
		for _, a := range lists {
			own, _ := a.movements(bySection)
			lanes = append(lanes, own...)
		}
		if len(lanes) > 0 && len(lanes) <= mostLanes {
			if t := s.closest(lanes, true); t.holds() {
				t.bind()
				return
			}
		}
	}
	lists = slices.DeleteFunc(slices.Clone(lists), func(a *audit) bool { return !a.lacksTotal() && len(lists) > 1 && a.width != largest(lists).width })
	if len(lists) != 1 || doc.Partial {
		return
	}
	lanes, whole := lists[0].movements(false)
	if len(lanes) == 0 || len(lanes) > 2 || !whole {
		return
	}
	t := s.closest(lanes, false)
	if len(lanes) == 1 && !slices.ContainsFunc(lanes[0], func(m amount) bool { return m.value.IsNegative() }) {
		// Amounts with no signs can only be compared with the summary's own totals.
		var turnover decimal.Decimal
		for _, m := range s.moves {
			turnover = turnover.Add(m.value.Abs())
		}
		if len(s.moves) == 0 || sumOf(lanes[0]).Equal(turnover) {
			return
		}
	}
	t.bind()
}

// closest gives the tie with the signs that come nearest. If optional, a lane may be left out.
func (s *summary) closest(lanes [][]amount, optional bool) tie {
	factors := []int64{1, -1, 0}[:2+count(optional)]
	sums, choices := make([]decimal.Decimal, len(lanes)), 1
	for i, lane := range lanes {
		sums[i], choices = sumOf(lane), choices*len(factors)
	}
	best, least := 0, decimal.Zero
	for choice := range choices - count(optional) {
		off := s.opening.value.Sub(s.closing.value)
		for i, rest := 0, choice; i < len(lanes); i, rest = i+1, rest/len(factors) {
			off = off.Add(sums[i].Mul(decimal.NewFromInt(factors[rest%len(factors)])))
		}
		if choice == 0 || off.Abs().LessThan(least) {
			best, least = choice, off.Abs()
		}
	}
	var moves []amount
	for i := 0; i < len(lanes); i, best = i+1, best/len(factors) {
		for _, m := range lanes[i] {
			if factor := factors[best%len(factors)]; factor != 0 {
				moves = append(moves, amount{m.place, m.value.Mul(decimal.NewFromInt(factor))})
			}
		}
	}
	return tie{
		kind: "across_tables", total: s.closing, terms: slices.Concat([]amount{s.opening}, moves), noun: "the closing balance " + pagesOf(s.closing),
		subject: "The opening balance " + pagesOf(s.opening) + " and " + plaintext.Count(len(moves), "movement") + " " + pagesOf(moves...),
	}
}
