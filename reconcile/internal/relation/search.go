package relation

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

const (
	// window is how many lines a sum with no label may take in.
	window = 48
	// maxSigned is the most lines among which every choice of signs is tried.
	maxSigned = 6
	// maxKeys is the number of lanes that sieve candidates before a full trial.
	maxKeys = 4
	// tinyTable is the most lines at which every line gets the whole search, and
	// smallTable the most at which lines that look like data get more than the least.
	tinyTable, smallTable = 20, 120
	// maxTrials bounds the full trials for one line, which small figures multiply.
	maxTrials = 24
)

// keyed holds a figure for each key lane.
type keyed [maxKeys]int64

// search is the state of the search for one target's formula.
type search struct {
	target int
	keys   []int
	want   keyed
	step   keyed
	// lenient lets a slip through the sieve, for a line that looks like a total.
	lenient bool
	// natural says that the lines on trial are chosen as a reader would, so that a
	// sum of them which is exact throughout beats any other.
	natural     bool
	bar         float64
	trials      int
	best        formula
	parts       []part
	view, inner []int
	hits        []uint8
}

// start picks the target's most telling lanes as keys, if it has any.
func (w *walk) start(target int) bool {
	w.target, w.keys, w.trials = target, w.keys[:0], 0
	w.best, w.bar, w.lenient = formula{score: math.Inf(-1)}, w.doubt(target), w.hinted(target)
	var worth keyed
	for _, lane := range w.other.filled {
		e := w.entry(target, lane)
		if e.Value == 0 || w.other.masked[lane] {
			continue
		}
		digits := abs(e.Value)
		if w.other.rate(lane) {
			digits = 1
		}
		k := len(w.keys)
		if k < maxKeys {
			w.keys = append(w.keys, lane)
		} else if k = slices.Index(worth[:], slices.Min(worth[:])); worth[k] >= digits {
			continue
		}
		w.keys[k], worth[k], w.want[k], w.step[k] = lane, digits, e.Value, e.Step
	}
	return len(w.keys) > 0
}

func (w *walk) keyedOf(line int) (values keyed) {
	for k, lane := range w.keys {
		values[k] = w.entry(line, lane).Value
	}
	return values
}

func (k keyed) plus(other keyed, times int64) keyed {
	for i := range k {
		k[i] += times * other[i]
	}
	return k
}

// tolerance is how many steps a sum of n lines may be off and still get a trial.
func tolerance(n int) int64 { return int64(min(n+1, 12+n/16) / 2) }

// slipsPass reports whether a slip gets through the sieve: there is no other lane to go by.
func (w *walk) slipsPass() bool { return w.lenient && len(w.keys) == 1 }

// enough is the sieve: a sum must come close in half the key lanes, or for a likely total in one.
func (w *walk) enough(hits uint8) bool {
	return hits > 0 && (w.lenient || 2*int(hits) >= len(w.keys))
}

// promising sieves one sum of n lines.
func (w *walk) promising(sum keyed, n int) bool {
	var hits uint8
	steps, slips := tolerance(n), w.slipsPass()
	for k := range w.keys {
		if off := abs(sum[k] - w.want[k]); off <= w.step[k]*steps || slips && isSlip(off) {
			hits++
		}
	}
	return w.enough(hits)
}

// sieveRuns counts, for the run of the last n lines, in how many key lanes it comes close.
// A run is its first line plus the others, or with a sign of -1 less them. The counts
// start at n = 1, and last until the next call. Every row of a long table comes through
// here, so it goes lane by lane, and is nil if nothing comes close.
func (w *walk) sieveRuns(lines []int, sign int64) []uint8 {
	w.hits = slices.Grow(w.hits[:0], len(lines))[:len(lines)]
	clear(w.hits)
	var found []uint8
	slips, lineStep := w.slipsPass(), w.lineStep
	for k, lane := range w.keys {
		entries, want, step := w.Entries[w.at(0, lane):], w.want[k], w.step[k]
		widest := step * tolerance(len(lines))
		for i := len(lines) - 1; i >= 0; i-- {
			first := entries[lines[i]*lineStep].Value
			if off := abs(first - want); off <= widest || slips {
				if n := len(lines) - i; off <= step*tolerance(n) || slips && isSlip(off) {
					w.hits[n-1]++
					found = w.hits
				}
			}
			want -= sign * first
		}
	}
	return found
}

// consider gives lines a full trial. minus has a bit for each that is subtracted,
// and the last bit stands for all further lines.
func (w *walk) consider(lines []int, minus uint64, cost float64) {
	if w.trials++; w.trials > maxTrials && cost > 0 || minus != 0 && w.amongSiblings(lines) {
		return
	}
	if w.backward && w.target != w.filled[0] && !w.across && w.lines[lines[0]].Group > w.lines[w.target].Group+1 {
		return // the total of one section does not head the sections after it
	}
	if w.across && !w.percent[w.target] && len(lines) == 1 && w.percent[lines[0]] {
		return // a count is no copy of the share beside it
	}
	if len(lines) == 1 && !w.lenient {
		return // a line that only repeats another is no sum, unless it looks like one
	}
	w.parts = slices.Grow(w.parts[:0], len(lines))
	for i, line := range lines {
		w.parts = append(w.parts, part{line, minus>>min(i, 63)&1 == 1})
	}
	t := w.try(w.target, w.parts)
	if minus != 0 && !w.lenient && t.approximate(len(lines)) {
		return
	}
	if len(lines) == 1 && t.missed >= t.held && t.slips == 0 && !w.across && !w.plainlyTotals(w.target) && !w.lines[w.target].Marked {
		return // two lines that share one figure
	}
	evidence, labelled := t.evidence(), w.bar == 0
	if w.lines[w.target].Role.Has(lexicon.Closing) && w.lines[lines[0]].Role.Has(lexicon.Opening) {
		evidence += 5
	}
	if w.lenient && t.held > t.copies && t.slips == 1 {
		evidence += t.slipBits + 2
	}
	switch {
	case labelled && cost == 0 && t.held > 0 && (t.held >= t.missed || t.bits > 4):
		evidence = max(0, max(evidence, 0)+float64(t.held)-float64(t.missed)/2)
	case t.held == 0 && w.lenient && t.missed == 1 && t.slips == 1:
		evidence = t.slipBits - 4
	case t.held == t.copies || !w.lenient && t.held < t.missed:
		return
	}
	if score := evidence - cost - w.bar; score > w.best.score || w.natural && w.outdoes(t) {
		w.best = formula{target: w.target, parts: slices.Clone(w.parts), score: max(score, w.best.score), tally: t}
		slices.SortFunc(w.best.parts, func(x, y part) int { return x.line - y.line })
	}
}

func (w *walk) outdoes(t tally) bool {
	return w.best.score >= 0 && t.rounded+t.missed == 0 && t.held > 1 && w.best.rounded+w.best.missed > 0
}

// settled reports whether a formula was found that no stranger one need replace.
func (w *walk) settled() bool { return w.best.score >= 0 && w.best.missed == 0 }

func (w *walk) propose() {
	w.runs(w.pile, 0)
	if w.lenient && (!w.settled() || w.best.rounded > 0) {
		w.withoutEchoes()
	}
	thorough := w.lenient || len(w.filled) <= smallTable
	if w.settled() || !thorough && w.additive {
		return
	}
	if !w.additive {
		w.differences(w.pile, 0)
	}
	if w.settled() || !thorough {
		return
	}
	w.selections()
	if !w.lenient && !w.across && len(w.filled) > tinyTable || w.unexplained > window {
		return
	}
	w.strides()
	if !w.additive {
		w.pairs()
	}
}

// reach is the top of lines that the target may take in.
func (w *walk) reach(lines []int) []int {
	if w.totalled(w.target) || w.carried(w.target) || w.lines[w.target].Usual || w.lenient && w.atEnd() {
		return lines
	}
	return top(lines, window)
}

func (w *walk) atEnd() bool { return w.target == w.filled[0] || w.target == w.filled[len(w.filled)-1] }

func top(lines []int, n int) []int { return lines[max(0, len(lines)-n):] }

// runs tries the sum of each run of lines that ends with the last.
func (w *walk) runs(lines []int, cost float64) {
	reach := len(w.reach(lines))
	if w.atEnd() {
		reach = len(lines)
	}
	for i, hits := range w.sieveRuns(w.beforeStrays(top(lines, reach)), 1) {
		if !w.enough(hits) {
			continue
		}
		n, from := i+1, len(lines)-i-1
		if from == 0 || w.boundary(lines[from-1], lines[from]) {
			w.consider(lines[from:], 0, cost)
		} else if n > 1 {
			w.consider(lines[from:], 0, cost+3+math.Log2(float64(n)))
		}
	}
}

// beforeStrays cuts off the far end of lines. A sum is unlikely to take in many totals that are not understood.
func (w *walk) beforeStrays(lines []int) []int {
	for i, strays := len(lines)-1, 0; i > 0 && len(lines) > window; i-- {
		if w.totalled(lines[i]) && !w.summed[lines[i]] {
			if strays++; strays == window {
				return lines[i:]
			}
		}
	}
	return lines
}

// boundary reports whether a group may well start between two lines of the pile.
func (w *walk) boundary(before, first int) bool {
	return w.lines[before].Group != w.lines[first].Group || w.isTotal(before) || w.isTotal(first) ||
		w.lines[first].Role.Has(lexicon.Opening|lexicon.Before) || w.namedLikeTarget(first) && !w.namedLikeTarget(before)
}

// namedLikeTarget reports whether a line starts with the word that the target's label starts with, as "Postal: Ash" and "Postal total" do.
func (w *walk) namedLikeTarget(line int) bool {
	word, _, more := strings.Cut(w.lines[w.target].Key, " ")
	return more && w.totalled(w.target) && strings.HasPrefix(w.lines[line].Key, word+" ")
}

func (w *walk) isTotal(line int) bool { return w.summed[line] || w.totalled(line) }
