package reconcile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/print/wording"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile/internal/relation"
	"github.com/crossfoot/crossfoot/table"
)

// slip is a way in which one figure can come to differ from another.
type slip uint8

const (
	anyChange slip = iota
	wrongDigit
	swappedDigits
	lostSign
	lostPoint
	otherReading
)

// likelihood is the rough chance of one particular change of each kind, given that
// a figure is wrong.
var likelihood = map[slip]float64{anyChange: 2e-4, wrongDigit: 0.01, swappedDigits: 0.03, lostSign: 0.05, lostPoint: 0.05, otherReading: 0.4}

// suspect is a cell that may be the cause of a failed check.
type suspect struct {
	at int
	// should is the value that would mend the check.
	should int64
	slip   slip
	// mends counts the failed checks that this value mends.
	mends  int
	weight float64
}

// blame ranks the cells of a failed check by how well a fault in each explains
// all the checks that the cell is in. It returns the likely ones.
func (a *audit) blame(r *relation.Relation) []suspect {
	all := make([]suspect, 0, len(r.Terms)+1)
	total := 0.0
	for at := range r.Members {
		if s := a.suspect(r, at); s.weight > 0 {
			all, total = append(all, s), total+s.weight
		}
	}
	slices.SortStableFunc(all, func(x, y suspect) int { return cmp.Compare(y.weight, x.weight) })
	sum := 0.0
	for i := range all {
		all[i].weight /= total
		if sum += all[i].weight; sum >= 0.97 {
			return all[:i+1]
		}
	}
	return all
}

// strayMinuses gives the scanned terms of a failed sum that would hold if none of them were negative.
// Specks come in numbers, and then no one figure explains the miss.
func (a *audit) strayMinuses(r *relation.Relation) (specks []suspect) {
	if r.Kind != relation.Sum {
		return nil
	}
	computed := r.Computed
	for _, t := range r.Terms {
		if s, value := &a.slots[t.At], a.grid.Entries[t.At].Value; value < 0 && !t.Minus && s.Scanned && s.Review == nil {
			specks, computed = append(specks, suspect{at: t.At, should: -value, slip: lostSign}), computed-2*value
		}
	}
	if len(specks) < 2 || abs(r.Printed-computed) > r.Allowance {
		return nil
	}
	return specks
}

func (a *audit) suspect(r *relation.Relation, at int) suspect {
	const misprint, mistyped = 1e-3, 1e-2
	cell := &a.slots[at]
	if cell.Review != nil && cell.Review.Verdict != table.Corrected {
		return suspect{}
	}
	e := a.grid.Entries[at]
	s := suspect{at: at, should: a.solve(r, at), weight: misprint + cell.readOdds()}
	if s.slip = a.slipBetween(e, s.should); cell.Review != nil {
		s.weight = mistyped
	} else if s.should < 0 && e.Value >= 0 && s.slip != lostSign {
		s.weight /= 10
	}
	for _, other := range a.readings(at) {
		if a.grid.TestWith(r, at, other.entry).Fit != relation.Miss {
			s.should, s.slip = other.entry.Value, otherReading
			break
		}
	}
	if r.Kind == relation.Mean && s.slip == anyChange {
		s.slip = wrongDigit // a mean cannot say by how much, exactly
	}
	s.weight *= likelihood[s.slip]
	e.Value = s.should
	for _, i := range a.uses.of(at) {
		s.weight *= a.bearing(&a.relations[i], r, &s, e)
	}
	return s
}

// bearing is how much another check speaks for or against the suspect, whose entry
// would have to be e.
func (a *audit) bearing(other, failed *relation.Relation, s *suspect, e relation.Entry) float64 {
	if other == failed {
		s.mends++
		return 1
	}
	out := a.grid.TestWith(other, s.at, e)
	before, after := abs(other.Printed-other.Computed), abs(out.Printed-out.Computed)
	switch {
	case other.Fit != relation.Miss && after > other.Allowance+failed.Allowance:
		return 1e-6
	case other.Fit != relation.Miss:
		return 1
	case after <= other.Allowance+failed.Allowance && after < before:
		s.mends++
		return 1e5
	}
	return 3
}

// solve gives the value at which the figure at a position would make r hold.
func (a *audit) solve(r *relation.Relation, at int) int64 {
	e, off := a.grid.Entries[at], r.Printed-r.Computed
	if at == r.Target {
		return r.Computed
	}
	if r.Additive() {
		if r.Subtracts(at) {
			return e.Value - off
		}
		return e.Value + off
	}
	if r.Kind == relation.Mean {
		return e.Value + off*int64(len(r.Terms))
	}
	printed, computed := float64(r.Printed), float64(r.Computed)
	if r.Kind == relation.Change {
		printed, computed = printed+100*float64(a.grid.One), computed+100*float64(a.grid.One)
	}
	if r.Kind >= relation.Ratio && at == r.Terms[1].At {
		printed, computed = computed, printed
	}
	steps := float64(e.Value) * printed / computed / float64(e.Step)
	if computed == 0 || max(steps, -steps)*float64(e.Step) > 1e17 {
		return e.Value
	}
	if steps < 0 {
		return int64(steps-0.5) * e.Step
	}
	return int64(steps+0.5) * e.Step
}

func (a *audit) slipBetween(e relation.Entry, should int64) slip {
	if e.Value == 0 || should == 0 {
		if e.State == relation.Number && abs(e.Value+should) < 10*e.Step {
			return wrongDigit
		}
		return anyChange
	}
	if should == -e.Value {
		return lostSign
	}
	large, small := max(abs(e.Value), abs(should)), min(abs(e.Value), abs(should))
	if should < 0 != (e.Value < 0) {
		return anyChange
	}
	if large%small == 0 && slices.Contains([]int64{10, 100, 1000, 10000}, large/small) {
		return lostPoint
	}
	places, x, y := make([]int, 0, 3), make([]int64, 0, 3), make([]int64, 0, 3)
	for place := 0; large > 0 && len(places) < 3; place, large, small = place+1, large/10, small/10 {
		if large%10 != small%10 {
			places, x, y = append(places, place), append(x, large%10), append(y, small%10)
		}
	}
	switch {
	case should%e.Step != 0:
	case len(places) == 1:
		return wrongDigit
	case len(places) == 2 && places[1] == places[0]+1 && x[0] == y[1] && x[1] == y[0]:
		return swappedDigits
	}
	return anyChange
}

// lacksRow reports whether a failed sum down a column looks like a missing row, since no
// one figure explains it. alike counts the sums of its row that fail with it, if most do.
func (a *audit) lacksRow(r *relation.Relation, suspects []suspect) (lacks bool, alike int) {
	if r.Across || !r.Additive() || r.Kind == relation.Whole || r.Kind == relation.Brought || len(suspects) > 0 && suspects[0].mends > 1 {
		return false, 0
	}
	short, all := 0, 0
	for at := r.Target / a.width * a.width; r.Kind != relation.Tie && at/a.width == r.Target/a.width; at++ {
		for _, i := range a.uses.of(at) {
			if other := &a.relations[i]; other.Target == at && !other.Across && other.Kind == r.Kind {
				all, short = all+1, short+count(other.Fit == relation.Miss && !a.slipped(other))
			}
		}
	}
	if all > 1 {
		if short > 1 && 2*short > all {
			return true, short
		}
		return false, 0
	}
	unexplained := !slices.ContainsFunc(suspects, func(s suspect) bool { return s.slip != anyChange })
	return unexplained && (r.Kind == relation.Balance || r.Kind == relation.Tie || fallsShort(r)), 0
}

func fallsShort(r *relation.Relation) bool { return abs(r.Printed) > abs(r.Computed) }

// slipped reports whether one misread digit would explain a miss on a scan, where many are misread.
func (a *audit) slipped(r *relation.Relation) bool {
	off := abs(r.Printed - r.Computed)
	for off%10 == 0 && off > 0 {
		off /= 10
	}
	return a.scanned && off < 10
}

// rowHint speaks of a missing row, where there is a reason to.
func (a *audit) rowHint(r *relation.Relation, alike int) string {
	switch {
	case alike > 0 && fallsShort(r):
		return plaintext.Count(alike, "total") + " of this row fail together. A row is probably missing."
	case alike > 0:
		return plaintext.Count(alike, "total") + " of this row fail together. A row may be missing, or listed twice."
	case slices.Contains(a.Doubts, page.RowLeftOut):
		return "A line beside the table looks like one more row. A row is probably missing."
	}
	return "No slip in one figure explains it."
}

// hint names the likely cause of a failed check, or is empty.
func (a *audit) hint(r *relation.Relation, suspects []suspect) string {
	switch {
	case r.Kind == relation.Brought:
		return "A page may be missing between them."
	case len(suspects) == 0 || suspects[0].weight < 0.6:
		return ""
	}
	s := suspects[0]
	why := map[slip]string{
		wrongDigit: " (one digit differs)", swappedDigits: " (two digits transposed)", lostSign: " (a lost sign)",
		lostPoint: " (a misplaced decimal point)", otherReading: " (another reading of it)",
	}[s.slip]
	cell := a.slots[s.at]
	var text strings.Builder
	text.WriteString("The likely cause is " + wording.OneLine(cell.Text) + " in " + a.cellName(s.at))
	if s.mends > 1 {
		text.WriteString(", which is in " + plaintext.Count(s.mends, "failed check"))
	}
	if r.Kind != relation.Mean || s.slip == otherReading {
		text.WriteString(": " + a.exact(s.should, max(a.grid.Entries[s.at].Step, a.patterns[cell.Col].step)) + " would agree" + why)
	}
	return text.String() + "."
}
