package relation

import (
	"math"

	"github.com/shopspring/decimal"
)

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

// Term is a figure that another is worked out from. At indexes Sheet.Entries.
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
}

// Additive reports whether r is a plain sum of its terms.
func (r *Relation) Additive() bool { return r.Kind <= Whole }

// Test works r out from the sheet as it is now.
func (s *Sheet) Test(r *Relation) Outcome {
	out, slack := Outcome{Printed: 100 * s.One}, int64(0)
	if r.Target != NoTarget {
		out.Printed = s.Entries[r.Target].Value
	}
	switch {
	case r.Additive():
		for _, t := range r.Terms {
			out.Computed += signed(s.Entries[t.At].Value, t.Minus)
		}
	case r.Kind == Mean:
		out.Computed, slack = s.mean(r)
	default:
		var ok bool
		if out.Computed, slack, ok = s.quotient(r); !ok {
			return out
		}
	}
	switch off := abs(out.Printed - out.Computed); {
	case off <= slack:
		out.Computed, out.Fit = out.Printed, Exact
	case off <= r.Allowance:
		out.Fit = Rounded
	}
	return out
}

// mean rounds to the target's step. On a tie, slack lets it go either way.
func (s *Sheet) mean(r *Relation) (mean, slack int64) {
	target := s.Entries[r.Target]
	var excess int64
	for _, t := range r.Terms {
		excess += unwrap(s.Entries[t.At].Value-target.Value, r.Period)
	}
	unit := int64(len(r.Terms)) * max(target.Step, 1)
	steps := (2*abs(excess) + unit - 1) / (2 * unit)
	return target.Value + signed(steps*target.Step, excess < 0), 0
}

// unwrap gives the difference of least size that is d but for whole periods.
func unwrap(d, period int64) int64 {
	if period == 0 {
		return d
	}
	if d %= period; 2*abs(d) > period {
		d -= signed(period, d < 0)
	}
	return d
}

// quotient works out a product or a ratio in exact decimals, rounded to the
// target's step. On a tie, slack lets it go either way.
func (s *Sheet) quotient(r *Relation) (value, slack int64, ok bool) {
	a, b := s.Entries[r.Terms[0].At].Value, s.One
	if len(r.Terms) > 1 {
		b = s.Entries[r.Terms[1].At].Value
	}
	over, under := decimal.NewFromInt(b), decimal.NewFromInt(s.One)
	switch r.Kind {
	case Ratio, Share:
		over, under = under, over
	case Change:
		a, over, under = a-b, under, over.Abs()
	}
	target := s.Entries[r.Target]
	step := max(target.Step, 1)
	if over = over.Mul(decimal.NewFromInt(a)); r.Factor != 1 {
		over = over.Mul(decimal.NewFromFloat(r.Factor))
	}
	if len(r.Terms) > 2 {
		third := decimal.NewFromInt(signed(s.Entries[r.Terms[2].At].Value, r.Terms[2].Minus))
		if hundred := decimal.NewFromInt(100 * s.One); r.Percentage {
			over, under = over.Mul(hundred.Add(third)), under.Mul(hundred)
		} else {
			over = over.Add(third.Mul(under))
		}
	}
	if under = under.Mul(decimal.NewFromInt(step)); under.IsZero() {
		return 0, 0, false
	}
	steps := over.DivRound(under, 0)
	if steps.Abs().InexactFloat64()*float64(step) > math.MaxInt64/4 {
		return 0, 0, false
	}
	value = steps.IntPart() * step
	if rest := over.Sub(steps.Mul(under)).Abs(); rest.Add(rest).Equal(under.Abs()) && abs(target.Value) < abs(value) {
		slack = step
	}
	return value, slack, true
}

func signed(v int64, minus bool) int64 {
	if minus {
		return -v
	}
	return v
}

// Find lists the relations that the sheet gives reason to believe.
func (s *Sheet) Find() []Relation {
	down, across := s.axes()
	if len(down.filled) == 0 {
		return nil
	}
	found := down.balances()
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
func (s *Sheet) tested(r Relation) Relation {
	r.Outcome = s.Test(&r)
	return r
}
