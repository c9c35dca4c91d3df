package relation

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// ledger says that a column is the running balance of one or two others.
type ledger struct {
	balance   int
	movements []part
	// rows are in the order of booking, which some statements print in reverse.
	rows []int
	// undirected says that the amounts have no sign, and move the balance either way.
	undirected bool
}

// balances finds running balances. Their columns then take no part in sums.
func (a *axis) balances() []Relation {
	var rows []int
	for _, row := range a.filled {
		if !a.totalled(row) || a.carried(row) || !a.totalsLedger(row) {
			rows = append(rows, row)
		}
	}
	reversed := slices.Clone(rows)
	slices.Reverse(reversed)
	var found []Relation
	for _, col := range a.other.filled {
		if best, ok := a.bestLedger(col, rows, reversed); ok {
			found = append(found, a.post(best)...)
			a.other.masked[col] = true
		}
	}
	return found
}

// totalsLedger tells a line of totals from a payment to a firm called Total.
func (a *axis) totalsLedger(row int) bool {
	l := a.lines[row]
	return l.Role.Has(lexicon.Alone) || l.Marked || l.Role.Has(lexicon.Leading) && row >= a.filled[len(a.filled)-1]-2 ||
		!slices.ContainsFunc(a.other.filled, func(col int) bool {
			return a.lanes[col].Role.Has(lexicon.Balance) && a.entry(row, col).State == Number
		})
}

func (a *axis) bestLedger(col int, orders ...[]int) (best ledger, ok bool) {
	bar := 16.0
	if a.lanes[col].Role.Has(lexicon.Balance) {
		bar = 5
	}
	for _, movements := range a.movementsNear(col) {
		for _, rows := range orders {
			l := ledger{balance: col, movements: movements, rows: rows}
			if evidence := a.weigh(l) - float64(len(movements)); evidence > bar {
				best, bar, ok = l, evidence, true
			}
			if l.undirected = true; len(movements) == 1 && a.unsignedAmounts(l) {
				// Its freedom must explain more than a lost sign or two would.
				if evidence := a.weigh(l) - 20; evidence > bar {
					best, bar, ok = l, evidence, true
				}
			}
		}
	}
	return best, ok
}

// unsignedAmounts reports whether none of a ledger's amounts is negative.
func (a *axis) unsignedAmounts(l ledger) bool {
	return !slices.ContainsFunc(l.rows, func(row int) bool { return a.entry(row, l.movements[0].line).Value < 0 })
}

// postings lists the movements of one step, and adds them up. Where they have no
// direction, it takes the signs that come closest to the change in the balance.
func (a *axis) postings(terms []Term, l ledger, previous int, rows []int) (_ []Term, moved int64, unknown bool) {
	for _, row := range rows {
		for _, p := range l.movements {
			e := a.entry(row, p.line)
			if unknown = unknown || e.State == Unknown; e.State == Number && !a.carried(row) {
				terms, moved = append(terms, Term{a.at(row, p.line), p.minus}), moved+signed(e.Value, p.minus)
			}
		}
	}
	if !l.undirected || len(terms) > maxSigned {
		return terms, moved, unknown || l.undirected
	}
	change := a.entry(rows[len(rows)-1], l.balance).Value - a.entry(previous, l.balance).Value
	for minus := range 1 << len(terms) {
		var sum int64
		for i, t := range terms {
			sum += signed(a.Entries[t.At].Value, minus>>i&1 == 1)
		}
		if abs(sum-change) < abs(moved-change) {
			for i := range terms {
				terms[i].Minus = minus>>i&1 == 1
			}
			moved = sum
		}
	}
	return terms, moved, unknown
}

// movementsNear lists the signed columns, pairs and triples that may move col.
func (a *axis) movementsNear(col int) [][]part {
	const before, after = 4, 2
	at := slices.Index(a.other.filled, col)
	near := slices.Concat(a.other.filled[max(0, at-before):at], a.other.filled[at+1:min(at+1+after, len(a.other.filled))])
	near = slices.DeleteFunc(near, func(c int) bool { return a.other.masked[c] })
	var lists [][]part
	for i, x := range near {
		lists = append(lists, []part{{x, false}}, []part{{x, true}})
		for j, y := range near[:i] {
			lists = append(lists, []part{{y, false}, {x, true}}, []part{{y, true}, {x, false}}, []part{{y, false}, {x, false}})
			if j > 0 && j == i-1 {
				for _, minus := range []int{1, 2, 3, 4, 5, 6} {
					lists = append(lists, []part{{near[j-1], minus&1 > 0}, {y, minus&2 > 0}, {x, minus&4 > 0}})
				}
			}
		}
	}
	return lists
}

// steps calls visit for each printed balance but the first, with the row of the
// one before and the rows whose movements lie between, until it returns false.
func (a *axis) steps(l ledger, visit func(previous int, rows []int) bool) {
	previous, from := -1, 0
	for i, row := range l.rows {
		switch a.entry(row, l.balance).State {
		case Blank:
			continue
		case Unknown:
			previous = -1
			continue
		}
		restarts := a.lines[row].Role.Has(lexicon.Opening) && !a.moves(l, row) && previous >= 0 && row > previous
		if previous >= 0 && !restarts && !visit(previous, l.rows[from:i+1]) {
			return
		}
		previous, from = row, i+1
	}
}

func (a *axis) moves(l ledger, row int) bool {
	return !a.carried(row) && slices.ContainsFunc(l.movements, func(p part) bool { return a.entry(row, p.line).Value != 0 })
}

// weigh gives the evidence for a ledger in its first steps.
func (a *axis) weigh(l ledger) float64 {
	var t tally
	var last, moved int64
	terms := make([]Term, 0, 8)
	a.steps(l, func(previous int, rows []int) bool {
		terms, moved, _ = a.postings(terms[:0], l, previous, rows)
		before, after := a.entry(previous, l.balance), a.entry(rows[len(rows)-1], l.balance)
		if before.Value+moved != after.Value {
			if t.missed++; abs(moved) >= 1000*after.Step && isSlip(abs(before.Value+moved-after.Value)) {
				t.bits += 3
			}
		} else if moved != 0 && moved != last {
			t.held++
			t.bits += math.Log2(float64(abs(moved) / max(gcd(abs(moved), abs(after.Value)), 1)))
		}
		last = moved
		return t.held+t.missed < maxLanes && t.missed < 5+2*t.held
	})
	// A statement of changes has figures that carry over, too, but no long run of them.
	unnamed := !a.lanes[l.balance].Role.Has(lexicon.Balance)
	if t.held == 0 || t.held < t.missed && t.bits < 24 || unnamed && t.missed > 0 && t.held < 3+t.missed {
		return 0
	}
	return t.evidence()
}

func (a *axis) post(l ledger) []Relation {
	found := make([]Relation, 0, len(l.rows))
	a.steps(l, func(previous int, rows []int) bool {
		row := rows[len(rows)-1]
		terms, _, unknown := a.postings(nil, l, previous, rows)
		r := Relation{Kind: Balance, Target: a.at(row, l.balance), Terms: slices.Insert(terms, 0, Term{At: a.at(previous, l.balance)})}
		if a.carried(row) {
			r.Kind = Brought
		}
		newAccount := a.lines[row].Group != a.lines[previous].Group && !a.carried(row)
		if r = a.Tested(r); r.Fit == Miss && !a.carried(row) && a.closes(l, r, row) {
			r.Terms = r.Terms[:1]
			r = a.Tested(r)
		}
		if r.Fit == Miss && len(r.Terms) == 1 {
			r = a.summarised(r, l, previous, row)
		}
		if r.Fit != Miss && len(r.Terms) > 1 && a.moves(l, row) {
			a.lines[row].Plain = true // an entry that moves the balance is no total
		}
		if r.Fit != Miss || !unknown && !newAccount {
			found = append(found, r)
		}
		return true
	})
	return a.allowRoundedCumulation(found)
}

// summarised tries the totals that stand between two balances in their own column, as in a summary.
func (a *axis) summarised(r Relation, l ledger, previous, row int) Relation {
	terms := r.Terms
	for line := previous + 1; line < row; line++ {
		if a.entry(line, l.balance).State == Number {
			terms = append(terms, Term{a.at(line, l.balance), a.lines[line].Role.Has(lexicon.Debit) && a.entry(line, l.balance).Value > 0})
		}
	}
	r.Terms = terms
	return a.Tested(r)
}

// closes reports whether row repeats the last balance beside totals of the
// movements, which are not movements themselves.
func (a *axis) closes(l ledger, r Relation, row int) bool {
	return a.Entries[r.Terms[0].At].Value == r.Printed && (row == l.rows[len(l.rows)-1] || a.hinted(row))
}

// allowRoundedCumulation tells a cumulative column of rounded figures, such as
// percentages, from a ledger: it is one step out again and again.
func (a *axis) allowRoundedCumulation(found []Relation) []Relation {
	slight, percent := 0, false
	for _, r := range found {
		if abs(r.Printed-r.Computed) == a.Entries[r.Target].Step {
			slight++
		}
		percent = percent || a.Entries[r.Target].Percent || a.other.percent[r.Target%len(a.Cols)]
	}
	if percent || slight > 2 && 8*slight > len(found) {
		for i := range found {
			found[i].Allowance = a.noiseOf(&found[i]).allowance()
			found[i] = a.Tested(found[i])
		}
	}
	return found
}
