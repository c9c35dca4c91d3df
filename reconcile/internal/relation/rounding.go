package relation

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// sigmas is how far out rounding may put a sum: it goes further once in 2,000.
const sigmas = 3.5

// noise gathers the steps of the figures in a sum. Each was rounded by up to half
// a step, evenly, so that it adds a twelfth of a squared step to the variance.
type noise struct {
	squares, steps float64
	finest         int64
}

func (n *noise) add(e *Entry) {
	if e.State != Number {
		return
	}
	step := float64(e.Step)
	n.squares, n.steps = n.squares+step*step, n.steps+step
	if n.finest == 0 || e.Step < n.finest {
		n.finest = e.Step
	}
}

func (n noise) deviation() float64 { return math.Sqrt(n.squares / 12) }

// allowance is what rounding is likely to cause, and less than its worst case.
func (n noise) allowance() int64 {
	if n.finest == 0 {
		return 0
	}
	step := float64(n.finest)
	return int64(min(math.Round(sigmas*n.deviation()/step), math.Ceil(n.steps/2/step)-1)) * n.finest
}

// chanceExact is the chance that a sum of rounded figures comes out exactly.
func (n noise) chanceExact() float64 {
	if n.allowance() == 0 {
		return 1
	}
	return math.Erf(float64(n.finest) / 2 / math.Sqrt(2*(n.squares-float64(n.finest)*float64(n.finest))/12))
}

func (s *Grid) noiseOf(r *Relation) noise {
	var n noise
	for at := range r.Members {
		n.add(&s.Entries[at])
	}
	return n
}

// record is how the sums of one precision came out.
type record struct {
	sums, inexact int
	// expected is the number that rounding would have made inexact.
	expected float64
}

// Exactness says how the sums of a table or a document came out, by their number of decimals.
type Exactness map[int]record

// Add takes in the sums of another table.
func (e Exactness) Add(other Exactness) {
	for places, r := range other {
		e[places] = record{e[places].sums + r.sums, e[places].inexact + r.inexact, e[places].expected + r.expected}
	}
}

// tooExact reports whether rounding would seldom leave so few sums inexact.
func (r record) tooExact() bool {
	const fewest, seldom = 1.2, 0.01
	if r.inexact <= 1 {
		return r.expected >= fewest
	}
	chance, term := 0.0, math.Exp(-r.expected)
	for k := 0; k <= r.inexact; k++ {
		chance, term = chance+term, term*r.expected/float64(k+1)
	}
	return 8*r.inexact <= r.sums && chance < seldom
}

func (s *Grid) placesOf(step int64) int {
	return int(math.Round(math.Log10(float64(s.One) / float64(step))))
}

// Exactness counts the sums that hold. Inexact ones that share a figure count once,
// since one slip in that figure would explain them all.
func (s *Grid) Exactness(found []Relation) Exactness {
	records, slipped := Exactness{}, map[int]bool{}
	for i := range found {
		r := &found[i]
		if !s.mayBeExact(r) || r.Fit == Miss || r.Printed == 0 && r.Fit == Exact {
			continue
		}
		n := s.noiseOf(r)
		rec := records[s.placesOf(n.finest)]
		if rec.sums++; r.Fit == Exact {
			rec.expected += 1 - n.chanceExact()
		} else {
			rec.inexact++
		}
		records[s.placesOf(n.finest)] = rec
		if r.Fit == Rounded {
			slipped = shared(slipped, r)
		}
	}
	for places, rec := range records {
		if rec.inexact > 1 && len(slipped) > 0 {
			rec.inexact = 1
			records[places] = rec
		}
	}
	return records
}

// shared keeps those of the positions that r has too. It is nil once there are none.
func shared(positions map[int]bool, r *Relation) map[int]bool {
	var kept map[int]bool
	for at := range r.Members {
		if positions != nil && (len(positions) == 0 || positions[at]) {
			if kept == nil {
				kept = map[int]bool{}
			}
			kept[at] = true
		}
	}
	return kept
}

// WithdrawAllowance holds to the last digit the sums of counts, of money in cents, and
// of a table that speaks of counts, or of one or a document whose other sums are exact too often to be rounded.
//
// It reports whether that fails a sum. Such a sum may have been believed only for its
// allowance, so the search is worth repeating, and will then give none.
func (s *Grid) WithdrawAllowance(found []Relation, document Exactness) (again bool) {
	records, priced := s.Exactness(found), make([]bool, len(s.Cols))
	for i := range found {
		if r := &found[i]; r.Kind == Product && r.Across || r.Kind == Tax || r.Kind == Balance && !r.Across {
			priced[r.Target%len(s.Cols)] = true
		}
	}
	tallies := slices.ContainsFunc(slices.Concat(s.Rows, s.Cols), func(l Line) bool { return l.Role.Has(lexicon.Count) })
	for i := range found {
		r := &found[i]
		if !s.mayBeExact(r) || r.Allowance == 0 {
			continue
		}
		step := s.noiseOf(r).finest
		rec, all := records[s.placesOf(step)], document[s.placesOf(step)]
		cents := 100*step == s.One && !s.Scaled && abs(r.Printed) >= 100*s.One
		exactElsewhere := rec.inexact <= 1 && all.tooExact() && 20*(all.inexact-1) <= all.sums
		counted := tallies && rec.inexact <= 1 && s.Counted(r)
		if s.counts(r.Target) || counted || rec.tooExact() || exactElsewhere || cents && (priced[r.Target%len(s.Cols)] || rec.inexact == 1 && rec.sums > 1) {
			// A total that is printed without the decimals of a part has itself been rounded.
			if r.Allowance = 0; counted && step < s.One {
				r.Allowance = s.One / 2
			} else if r.Fit == Rounded {
				s.exact, again = map[int64]bool{step: true}, true
			}
		} else if step == s.One && !s.roundsOpenly(r.Target) && rec.inexact <= 1 {
			r.Allowance = min(r.Allowance, maxUndeclared*step)
		}
		r.Outcome = r.fitted(r.Outcome, 0)
	}
	return again
}

// Counted reports whether a sum may be of counts: its figures are whole, and nothing says that they are rounded.
func (s *Grid) Counted(r *Relation) bool {
	return s.mayBeExact(r) && s.Entries[r.Target].Step == s.One && !s.roundsOpenly(r.Target)
}

// mayBeExact leaves out percentages, which are rounded even in a table of counts.
func (s *Grid) mayBeExact(r *Relation) bool {
	return (r.Kind == Sum || r.Kind == Carried) && s.mayBeExactAt(r.Target)
}

func (s *Grid) mayBeExactAt(at int) bool {
	e, row, col := s.Entries[at], at/len(s.Cols), at%len(s.Cols)
	return !s.Rows[row].Role.Has(lexicon.Rounded) && !e.Percent && (e.Value != 100*s.One || s.counts(at)) && !s.percentRows[row] && !s.percentCols[col]
}

// maxUndeclared is the most that a sum of whole numbers may miss by when nothing else
// shows that they are rounded. They may well be counts.
const maxUndeclared = 4

func (s *Grid) rolesAt(at int) lexicon.Role {
	return s.Cols[at%len(s.Cols)].Role | s.Rows[at/len(s.Cols)].Role
}

func (s *Grid) roundsOpenly(at int) bool {
	return s.Scaled || s.rolesAt(at).Has(lexicon.Thousands|lexicon.Rounded)
}

func (s *Grid) counts(at int) bool {
	role := s.rolesAt(at)
	return role.Has(lexicon.Count) && !role.Has(lexicon.Mean|lexicon.Rate) && !s.roundsOpenly(at) && s.Entries[at].Step == s.One
}

// tighten takes away the allowance of a set of quotients that have no need of it:
// their terms are exact, and the results were rounded from them.
func (s *Grid) tighten(found []Relation) []Relation {
	const fewest = 2
	exact, rounded := 0, 0
	for _, r := range found {
		if r.Fit == Rounded {
			rounded++
		} else if r.Fit == Exact && r.Printed != 0 && r.Allowance > 3*s.Entries[r.Target].Step && !s.dividesByRound(&r) {
			exact++
		}
	}
	for i := range found {
		if r := &found[i]; rounded == 1 && exact >= fewest {
			r.Allowance = s.Entries[r.Target].Step
			*r = s.Tested(*r)
		}
	}
	return found
}

// dividesByRound is true of a divisor such as 0.50, which gives a short quotient of any term, exact or not.
func (s *Grid) dividesByRound(r *Relation) bool {
	divisor := s.Entries[r.Terms[len(r.Terms)-1].At]
	return r.Kind == Ratio && divisor.Step < s.One && divisor.Value%(10*divisor.Step) == 0
}
