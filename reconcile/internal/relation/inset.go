package relation

import "slices"

// insets finds sums in the layout of hand-kept accounts, where items stand in an
// inner column and their sum in the next, beside the last item or a row below it.
func (a *axis) insets() []Relation {
	var found []Relation
	for i := 1; i < len(a.other.filled); i++ {
		inner, outer := a.other.filled[i-1], a.other.filled[i]
		if (a.lanes[inner].Key == a.lanes[outer].Key || a.onlyTotals(outer, inner)) && !a.other.masked[inner] && !a.other.masked[outer] {
			found = append(found, a.insetsOf(inner, outer)...)
		}
	}
	return found
}

// onlyTotals reports whether a column has figures only in the rows of totals, where that of the items has none.
func (a *axis) onlyTotals(outer, inner int) bool {
	return !slices.ContainsFunc(a.filled, func(row int) bool {
		return a.entry(row, outer).State != Blank && (!a.totalled(row) || a.entry(row, inner).State != Blank)
	})
}

func (a *axis) insetsOf(inner, outer int) []Relation {
	var found []Relation
	var terms []Term
	var t tally
	for _, row := range a.filled {
		if a.entry(row, inner).State == Number {
			terms = append(terms, Term{At: a.at(row, inner)})
		}
		target := a.entry(row, outer)
		if target.State == Blank {
			continue
		}
		if len(terms) == 1 && a.totalled(row) && a.entry(row, inner).State == Blank && a.Entries[terms[0].At].Value == target.Value && abs(target.Value) >= 200*target.Step {
			t.held, t.bits = t.held+1, t.bits+1 // a total of one item proves no figure, but shows the layout
		} else if len(terms) > 1 && target.Value != 0 {
			r := a.inset(a.at(row, outer), terms)
			if found = append(found, r); r.Fit == Miss {
				t.missed++
			} else if t.held++; abs(target.Value) >= 200*target.Step {
				t.bits++
			}
		}
		terms = nil
	}
	if t.bits == 0 || t.held < t.missed {
		return nil
	}
	return found
}

// inset tries a sum, a sum in brackets, and a first item less the others.
func (a *axis) inset(target int, terms []Term) Relation {
	sum := a.Tested(Relation{Target: target, Terms: terms})
	for from := 0; from <= 1 && sum.Fit == Miss; from++ {
		other := Relation{Target: target}
		for i, t := range terms {
			other.Terms = append(other.Terms, Term{t.At, i >= from})
		}
		if other = a.Tested(other); other.Fit != Miss {
			return other
		}
	}
	return sum
}
