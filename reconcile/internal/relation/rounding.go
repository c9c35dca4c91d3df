package relation

import (
	"math"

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
	for _, t := range r.Terms {
		n.add(&s.Entries[t.At])
	}
	if r.Target != NoTarget {
		n.add(&s.Entries[r.Target])
	}
	return n
}

// record is how the sums of one precision came out.
type record struct {
	sums, inexact int
	// expected is the number that rounding would have made inexact.
	expected float64
}

// tooExact reports whether so few inexact sums have a chance below limit.
func (r record) tooExact(limit float64) bool {
	if r.inexact > 1 && 8*r.inexact > r.sums {
		return false
	}
	chance, term := 0.0, math.Exp(-r.expected)
	for k := 0; k <= r.inexact; k++ {
		chance, term = chance+term, term*r.expected/float64(k+1)
	}
	return chance < limit
}

// withdrawAllowance holds to the last digit the sums of counts, of money in
// cents, and of a table whose other sums are exact too often to be rounded.
func (s *Grid) withdrawAllowance(found []Relation, down *axis) {
	records := map[int64]record{}
	priced := make([]bool, len(s.Cols))
	for i := range found {
		r := &found[i]
		if r.Kind == Product && r.Across || r.Kind == Tax || r.Kind == Balance && !r.Across {
			priced[r.Target%len(s.Cols)] = true
		}
		if s.mayBeExact(r, down) && r.Fit != Miss {
			n := s.noiseOf(r)
			step := n.finest
			rec := records[step]
			rec.sums, rec.expected = rec.sums+1, rec.expected+1-n.chanceExact()
			if r.Fit == Rounded {
				rec.inexact++
			}
			records[step] = rec
		}
	}
	for i := range found {
		if r := &found[i]; s.mayBeExact(r, down) {
			step := s.noiseOf(r).finest
			rec := records[step]
			cents := 100*step == s.One && !s.Scaled && abs(r.Printed) >= 100*s.One
			if s.counts(r) || rec.tooExact(0.002) || cents && (priced[r.Target%len(s.Cols)] || rec.inexact == 1 && rec.sums > 1) {
				r.Allowance = 0
			} else if step == s.One && !s.roundsOpenly(r) && rec.inexact <= 1 {
				r.Allowance = min(r.Allowance, maxUndeclared*step)
			}
			r.Outcome = r.fitted(r.Outcome, 0)
		}
	}
}

// mayBeExact leaves out percentages, which are rounded even in a table of counts.
func (s *Grid) mayBeExact(r *Relation, down *axis) bool {
	if r.Kind != Sum && r.Kind != Carried {
		return false
	}
	e := s.Entries[r.Target]
	return !s.Rows[r.Target/len(s.Cols)].Role.Has(lexicon.Rounded) && !e.Percent && e.Value != 100*s.One && !down.percent[r.Target/len(s.Cols)] && !down.other.percent[r.Target%len(s.Cols)]
}

// maxUndeclared is the most that a sum of whole numbers may miss by when nothing else
// shows that they are rounded. They may well be counts.
const maxUndeclared = 4

func (s *Grid) roundsOpenly(r *Relation) bool {
	return s.Scaled || (s.Cols[r.Target%len(s.Cols)].Role | s.Rows[r.Target/len(s.Cols)].Role).Has(lexicon.Thousands|lexicon.Rounded)
}

func (s *Grid) counts(r *Relation) bool {
	lane := s.Cols[r.Target%len(s.Cols)]
	if r.Across {
		lane = s.Rows[r.Target/len(s.Cols)]
	}
	return lane.Role.Has(lexicon.Count) && !lane.Role.Has(lexicon.Mean|lexicon.Rate) && !s.roundsOpenly(r) && s.Entries[r.Target].Step == s.One
}
