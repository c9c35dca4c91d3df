package relation

import (
	"math"
	"slices"

	"github.com/shopspring/decimal"
)

// Test works r out from the grid as it is now.
func (s *Grid) Test(r *Relation) Outcome {
	out, slack := Outcome{Printed: r.Stated}, int64(0)
	if r.Target != NoTarget {
		out.Printed = s.Entries[r.Target].Value
	}
	switch {
	case r.Additive():
		for _, t := range r.Terms {
			out.Computed += signed(s.Entries[t.At].Value, t.Minus)
		}
	case r.Kind == Mean:
		for _, t := range r.Terms {
			out.excess += unwrap(s.Entries[t.At].Value-out.Printed, r.Period)
		}
		out.Computed = s.mean(r, out.excess)
	default:
		var ok bool
		if out.Computed, slack, ok = s.quotient(r); !ok {
			return out
		}
	}
	return r.fitted(out, slack)
}

// TestWith gives the outcome that r would have if one of its cells held e. For a
// sum or a mean, its time does not grow with the number of terms.
func (s *Grid) TestWith(r *Relation, at int, e Entry) Outcome {
	out, was := r.Outcome, s.Entries[at]
	switch {
	case r.Additive() && at == r.Target:
		out.Printed = e.Value
	case r.Additive():
		out.Computed += signed(e.Value-was.Value, r.Subtracts(at))
	case r.Kind == Mean && at != r.Target:
		out.excess += unwrap(e.Value-out.Printed, r.Period) - unwrap(was.Value-out.Printed, r.Period)
		out.Computed = s.mean(r, out.excess)
	default:
		s.Entries[at] = e
		out = s.Test(r)
		s.Entries[at] = was
		return out
	}
	return r.fitted(out, 0)
}

// Subtracts reports whether the term at a position is taken away.
func (r *Relation) Subtracts(at int) bool {
	i, ok := slices.BinarySearchFunc(r.Terms, at, func(t Term, at int) int { return t.At - at })
	if !ok { // the terms of a balance are in the order of booking
		i = slices.IndexFunc(r.Terms, func(t Term) bool { return t.At == at })
	}
	return i >= 0 && r.Terms[i].Minus
}

func (r *Relation) fitted(out Outcome, slack int64) Outcome {
	out.Fit = Miss
	switch off := abs(out.Printed - out.Computed); {
	case off <= slack:
		out.Computed, out.Fit = out.Printed, Exact
	case off <= r.Allowance:
		out.Fit = Rounded
	}
	return out
}

// mean rounds to the target's step, and on a tie towards the target.
func (s *Grid) mean(r *Relation, excess int64) int64 {
	target := s.Entries[r.Target]
	unit := int64(len(r.Terms)) * max(target.Step, 1)
	steps := (2*abs(excess) + unit - 1) / (2 * unit)
	return target.Value + signed(steps*target.Step, excess < 0)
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
func (s *Grid) quotient(r *Relation) (value, slack int64, ok bool) {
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
