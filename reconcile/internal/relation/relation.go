package relation

// Kind is the form of a relation.
type Kind uint8

// The first five are sums of their terms. Whole is a sum that should be 100.
// Product is a×b×Factor, plus or less a third term, Tax is a×Factor, Ratio and Share are a/b×Factor, and Change
// is (a−b)/|b|×Factor.
const (
	Sum Kind = iota
	Balance
	Carried
	Brought
	Whole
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

// NoTarget is the Target of a Whole, whose 100 is printed nowhere.
const NoTarget = -1

// Relation says that the figure at Target follows from Terms.
type Relation struct {
	Kind   Kind
	Across bool
	Target int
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
func (r *Relation) Additive() bool { return r.Kind <= Whole }

// Find lists the relations that the grid gives reason to believe.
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
	found = append(found, down.judge(downSums)...)
	found = append(found, across.judge(acrossSums)...)
	found = append(found, down.insets()...)
	found = append(found, down.broughtForward()...)
	found = append(found, down.taxes()...)
	found = append(found, down.products()...)
	found = append(found, down.shares()...)
	found = append(found, across.shares()...)
	found = append(found, down.wholes()...)
	found = append(found, across.wholes()...)
	s.withdrawAllowance(found, down)
	return found
}

// tested fills in the outcome of r.
func (s *Grid) tested(r Relation) Relation {
	r.Outcome = s.Test(&r)
	return r
}
