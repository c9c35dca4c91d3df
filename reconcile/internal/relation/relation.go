package relation

import "slices"

// Kind is the form of a relation.
type Kind uint8

// The first six are sums of their terms. Whole is a sum that should be 100, and Tie
// this table's side of a sum that runs over several.
// Product is a×b×Factor, plus or less a third term, Tax is a×Factor, Ratio and Share are a/b×Factor, and Change
// is (a−b)/|b|×Factor.
const (
	Sum Kind = iota
	Balance
	Carried
	Brought
	Whole
	Tie
	Mean
	Product
	Tax
	Ratio
	Share
	Change
)

// Term is a figure that another is worked out from. At indexes Grid.Entries.
type Term struct {
	At    int
	Minus bool
}

// NoTarget is the Target of a Whole or a Tie, whose terms must come to Stated.
const NoTarget = -1

// Relation says that the figure at Target follows from Terms.
type Relation struct {
	Kind   Kind
	Across bool
	Target int
	Stated int64
	Terms  []Term
	Factor float64
	// Percentage says that the third term of a Product is a percentage of it.
	Percentage bool
	// Period is the worth of the leading digit that the terms of a Mean leave out.
	Period int64
	// Allowance is the difference that rounding may explain.
	Allowance int64
	Outcome
}

// Fit is how well a relation holds.
type Fit uint8

// Exact is to the last printed digit. Rounded is within the allowance.
const (
	Miss Fit = iota
	Rounded
	Exact
)

// Outcome is a relation's two sides.
type Outcome struct {
	Printed, Computed int64
	Fit               Fit
	// excess is the sum of what the terms of a Mean lie above its target.
	excess int64
}

// Additive reports whether r is a plain sum of its terms.
func (r *Relation) Additive() bool { return r.Kind <= Tie }

// Members yields the positions that r is made of.
func (r *Relation) Members(yield func(at int) bool) {
	for _, t := range r.Terms {
		if !yield(t.At) {
			return
		}
	}
	if r.Target != NoTarget {
		yield(r.Target)
	}
}

// Find lists the relations that the grid gives reason to believe. They keep their
// allowance for rounding until [Grid.WithdrawAllowance].
func (s *Grid) Find() []Relation {
	down, across := s.axes()
	if len(down.filled) == 0 {
		return nil
	}
	found := down.balances()
	found = append(found, down.closings()...)
	down.markTaxBases()
	found = append(found, down.means()...)
	found = append(found, across.means()...)
	downSums, acrossSums := down.sums(), across.sums()
	found = append(found, across.products()...)
	insets := down.insets()
	found = append(found, slices.DeleteFunc(down.judge(downSums), func(r Relation) bool {
		return r.Fit == Miss && slices.ContainsFunc(insets, func(inset Relation) bool { return inset.Target == r.Target && inset.Fit != Miss })
	})...)
	found = append(found, across.judge(acrossSums)...)
	found = append(found, insets...)
	found = append(found, down.broughtForward()...)
	found = append(found, down.taxes()...)
	found = append(found, down.products()...)
	found = append(found, down.shares(downSums)...)
	found = append(found, across.shares(acrossSums)...)
	found = append(found, down.wholes()...)
	found = append(found, across.wholes()...)
	return found
}

// Declared makes a sum that is known from outside. It has no force for a total that is no
// quantity or is a percentage, nor where a part is unknown, unless the others hold or exceed the total.
func (s *Grid) Declared(target int, terms []Term, across bool) (Relation, bool) {
	r, unknown := Relation{Across: across, Target: target}, false
	for _, t := range terms {
		if state := s.Entries[t.At].State; state == Number || state == Nil {
			r.Terms = append(r.Terms, t)
		} else if state == Unknown {
			unknown = true
		}
	}
	if e := s.Entries[target]; len(r.Terms) == 0 || e.State != Number {
		return r, false
	}
	if s.roundsOpenly(target) || !s.mayBeExactAt(target) {
		r.Allowance = s.noiseOf(&r).allowance()
	}
	r = s.Tested(r)
	return r, r.Fit != Miss || !s.Entries[target].Percent && (!unknown || r.Computed > r.Printed)
}

// Tested fills in the outcome of r.
func (s *Grid) Tested(r Relation) Relation {
	r.Outcome = s.Test(&r)
	return r
}
