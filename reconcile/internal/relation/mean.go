package relation

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// means finds the lines that are the plain mean of those before or after them.
// A weighted mean holds in few lanes, and is left alone. An unlabelled last line
// is tried too, since a scan may have lost its heading.
func (a *axis) means() []Relation {
	var found []Relation
	period, from := a.period(), 0
	for i, line := range a.filled {
		labelled := a.lines[line].Role.Has(lexicon.Mean)
		if !labelled && (i < len(a.filled)-1 || a.totalled(line)) || a.lines[line].Plain {
			continue
		}
		bar := 24.0
		if labelled {
			bar = 4
		}
		var best []Relation
		for _, lines := range a.meanRuns(i, from) {
			for _, p := range slices.Compact([]int64{0, period}) {
				if _, evidence := a.average(line, lines, p, maxLanes); evidence > bar {
					bar = evidence
					best, _ = a.average(line, lines, p, len(a.lanes))
				}
			}
		}
		if best != nil {
			found, from = append(found, best...), i+1
			a.derived[line], a.masked[line] = true, true
		}
	}
	return found
}

// meanRuns lists the runs of lines that the i-th filled line may be the mean of.
func (a *axis) meanRuns(i, from int) [][]int {
	plain := func(lines []int) []int {
		return slices.DeleteFunc(slices.Clone(lines), func(line int) bool {
			return a.totalled(line) || a.lines[line].Role.Has(lexicon.Mean)
		})
	}
	if i == 0 {
		return [][]int{plain(a.filled[1:])}
	}
	if i < len(a.filled)-1 {
		from = max(from, i-maxLookBack)
	}
	since := plain(a.filled[from:i])
	runs := [][]int{since}
	if from > 0 && i == len(a.filled)-1 {
		runs = append(runs, plain(a.filled[:i]))
	}
	group := a.lines[a.filled[i-1]].Group
	if at := slices.IndexFunc(since, func(line int) bool { return a.lines[line].Group == group }); at > 0 {
		runs = append(runs, since[at:])
	}
	// The first lines may be keys or sizes, and not part of the series.
	for skip := 1; skip <= 2 && skip < len(since); skip++ {
		runs = append(runs, since[skip:])
	}
	return runs
}

// period is the power of ten that the figures would wrap around at if a leading
// digit were left out: they then crowd both ends of their range.
func (a *axis) period() int64 {
	var all []int64
	for i := range a.Entries[:min(len(a.Entries), 2000)] {
		if e := &a.Entries[i]; e.State == Number && e.Step < a.One {
			all = append(all, abs(e.Value))
		}
	}
	if len(all) == 0 {
		return 0
	}
	slices.Sort(all)
	period := a.One
	for period <= all[len(all)-1-len(all)/20] && period < math.MaxInt64/100 {
		period *= 10
	}
	return period
}

func (a *axis) average(target int, lines []int, period int64, limit int) (found []Relation, evidence float64) {
	var t tally
	for _, lane := range a.other.filled[:min(limit, len(a.other.filled))] {
		e := a.entry(target, lane)
		r := Relation{Kind: Mean, Across: a.across, Target: a.at(target, lane), Period: period, Allowance: e.Step}
		if e.State != Number {
			continue
		}
		var distances []int64
		unknown := false
		for _, line := range lines {
			term := a.entry(line, lane)
			if unknown = unknown || term.State == Unknown || term.State == Nil; term.State == Number {
				r.Terms, distances = append(r.Terms, Term{At: a.at(line, lane)}), append(distances, abs(unwrap(term.Value-e.Value, period)))
				r.Allowance = max(r.Allowance, term.Step/2)
			}
		}
		if len(r.Terms) < 2 {
			continue
		}
		if r = a.Tested(r); r.Fit != Miss {
			slices.Sort(distances)
			t.held++
			if unknown {
				distances = []int64{0} // leaving figures out is one more way to fit by chance
			}
			t.bits += max(0, math.Log2(float64(distances[len(distances)/2]/(e.Step+2*abs(r.Printed-r.Computed))))-1)
		} else if unknown {
			continue
		} else if t.missed++; t.missed > 8 && t.held == 0 && limit == maxLanes {
			return nil, 0
		}
		found = append(found, r)
	}
	if 2*t.held < t.missed {
		return nil, 0
	}
	return a.keepMeant(found, t), t.bits - logChoose(t.held+t.missed, t.missed)
}

// keepMeant drops the misses of a line that is the plain mean in a few lanes only,
// unless a slip of the pen explains them.
func (a *axis) keepMeant(found []Relation, t tally) []Relation {
	if t.held >= 3*t.missed || t.held >= 8 {
		return found
	}
	return slices.DeleteFunc(found, func(r Relation) bool {
		off, lane := abs(r.Printed-r.Computed), r.Target/a.laneStep%len(a.lanes)
		slip := t.held >= t.missed && isSlip(off) && off >= 10*a.Entries[r.Target].Step && !a.other.rate(lane)
		return r.Fit == Miss && !slip
	})
}
