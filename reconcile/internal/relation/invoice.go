package relation

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// adjusted mends a product by a discount or a surcharge in its own row, if it can.
func (a *axis) adjusted(r Relation, f scaling, lane int) Relation {
	value := func(at int) float64 { return float64(a.Entries[at].Value) }
	product := value(r.Terms[0].At) * value(r.Terms[1].At) / float64(a.One) * r.Factor
	for _, line := range a.filled {
		if line < min(f.x, f.y) || line >= f.target || line == f.x || line == f.y || a.entry(line, lane).Value == 0 {
			continue
		}
		for form := range 4 {
			// Exact decimals are slow, and most tries are far off.
			change := value(a.at(line, lane)) * float64(2*(form&1)-1)
			if form&2 == 0 {
				change *= product / float64(100*a.One)
			}
			reach := float64(r.Allowance+2*max(a.Entries[r.Target].Step, 1)) + 1e-9*(math.Abs(product)+math.Abs(change))
			if math.Abs(product+change-value(r.Target)) > reach {
				continue
			}
			other := r
			other.Terms, other.Percentage = []Term{r.Terms[0], r.Terms[1], {a.at(line, lane), form&1 == 0}}, form&2 == 0
			if other = a.Tested(other); other.Fit != Miss {
				return other
			}
		}
	}
	return r
}

// allowRoundedPrices sees that prices have more decimals than are printed, or that
// amounts are cut off and not rounded, when several products miss by that little.
func (a *axis) allowRoundedPrices(found []Relation) {
	play := func(r *Relation) int64 {
		x, y := a.Entries[r.Terms[0].At], a.Entries[r.Terms[1].At]
		if x.Step < y.Step {
			x, y = y, x
		}
		return a.Entries[r.Target].Step + int64(float64(abs(x.Value))/float64(a.One)*float64(y.Step)*r.Factor/2)
	}
	slight := 0
	for i := range found {
		if r := &found[i]; r.Fit == Miss && abs(r.Printed-r.Computed) <= play(r) {
			slight++
		}
	}
	if slight < 2 || 8*slight < len(found) {
		return
	}
	for i := range found {
		found[i].Allowance = play(&found[i])
		found[i] = a.Tested(found[i])
	}
}

// taxes checks lines such as "VAT 19%" against what stands above them.
func (a *axis) taxes() []Relation {
	var found []Relation
	for i, row := range a.filled {
		if a.lines[row].Percentage == 0 {
			continue
		}
		for _, col := range a.other.filled {
			if r, ok := a.tax(i, col); ok {
				found = append(found, r)
			}
		}
	}
	return found
}

// markTaxBases knows the subtotal of an invoice, whatever its name, by the tax that
// is charged on it. The line after the taxes is likely to be the total.
func (a *axis) markTaxBases() {
	for i := 2; i < len(a.filled); i++ {
		base, row := a.filled[i-1], a.filled[i]
		if a.lines[row].Percentage == 0 || !a.lines[row].Role.Has(lexicon.Tax) || a.lines[base].Plain {
			continue
		}
		col, alone := a.soleFigure(base)
		if _, charge := a.soleFigure(a.filled[i-2]); !alone || charge || a.totalled(base) {
			continue
		}
		if r, ok := a.tax(i, col); ok && r.Fit != Miss && r.Terms[0].At == a.at(base, col) {
			a.lines[base].Role |= lexicon.Subtotal
			if i+1 < len(a.filled) {
				a.lines[a.filled[i+1]].Role |= lexicon.Result
			}
		}
	}
}

// tax fails a line only for a slip of the pen, since the rate may apply to a part.
func (a *axis) tax(i, col int) (best Relation, ok bool) {
	const lookBack = 4
	row := a.filled[i]
	target, named := a.entry(row, col), a.lines[row].Role.Has(lexicon.Tax)
	if target.Value == 0 || !named && abs(target.Value) < 1000*target.Step {
		return best, false
	}
	for _, above := range slices.Backward(top(a.filled[:i], lookBack)) {
		base := a.entry(above, col)
		if base.Value == 0 {
			continue
		}
		factor := math.Round(a.lines[row].Percentage*1e4) / 1e6
		if target.Value < 0 != (base.Value < 0) {
			factor = -factor
		}
		r := a.Tested(Relation{Kind: Tax, Factor: factor, Target: a.at(row, col), Terms: []Term{{At: a.at(above, col)}}, Allowance: 2 * target.Step})
		if r.Fit != Miss {
			return r, true
		}
		if off := abs(r.Printed - r.Computed); !ok && named && a.derived[above] && isSlip(off) && abs(r.Printed) >= 1000*target.Step {
			best, ok = r, true
		}
	}
	return best, ok
}
