package relation

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// differences tries the last few lines with every choice of signs, and longer
// runs in which one line is followed by what is taken from it.
func (w *walk) differences(lines []int, cost float64) {
	limit := maxSigned
	if !w.lenient && len(w.filled) > tinyTable {
		limit = 3
	} else if !w.lenient {
		limit = 4 // in a regular series, longer ones hold in every lane and mean nothing
	}
	for n := 2; n <= min(len(lines), limit); n++ {
		w.signs(top(lines, n), cost+float64(n))
	}
	for i, hits := range w.sieveRuns(top(lines, window), -1) {
		if n := i + 1; n > limit && w.enough(hits) {
			w.consider(top(lines, n), ^uint64(1), cost+3+math.Log2(float64(n)))
		}
	}
}

// signs goes through the choices in Gray code, which flips one sign at a time.
func (w *walk) signs(lines []int, cost float64) {
	var hits [1 << maxSigned]uint8
	all, slips := uint64(1)<<len(lines)-1, w.slipsPass()
	for k, lane := range w.keys {
		// flips holds what each line's change of sign does to the sum.
		var flips [maxSigned]int64
		off, within := -w.want[k], w.step[k]*tolerance(len(lines))
		for i, line := range lines {
			value := w.entry(line, lane).Value
			off, flips[i] = off+value, -2*value
		}
		for code := uint64(1); code <= all; code++ {
			i := bits.TrailingZeros64(code)
			if off, flips[i] = off+flips[i], -flips[i]; abs(off) <= within || slips && isSlip(abs(off)) {
				hits[code]++
			}
		}
	}
	for code := uint64(1); code <= all; code++ {
		if minus := code ^ code>>1; w.enough(hits[code]) && minus != all {
			w.consider(lines, minus, cost+float64(2*(minus&1)))
		}
	}
}

// selections tries sums that pass over some lines.
func (w *walk) selections() {
	target, last := w.lines[w.target], w.lines[w.pile[len(w.pile)-1]]
	w.among(w.pile, 1, func(line int) bool {
		_, isPart := w.under[line]
		return !isPart && !w.lines[line].Role.Has(lexicon.Part) && !w.lines[line].Role.Has(lexicon.Mean)
	})
	w.among(w.pile, 2, func(line int) bool { return w.rate(line) == w.rate(w.target) })
	w.among(w.pile, 3, w.isTotal)
	for indent := range min(last.Indent+1, 4) {
		w.among(w.pile, 3, func(line int) bool { return w.lines[line].Indent <= indent })
	}
	w.among(w.pile, 3, func(line int) bool { return w.lines[line].Marked })
	if w.backward {
		return
	}
	w.among(w.seen, 3, func(line int) bool { return !w.isTotal(line) })
	w.among(w.seen, 4, w.isTotal)
	w.natural, w.trials = true, 0
	if target.Key != "" {
		w.among(w.seen, 3, func(line int) bool { return w.lines[line].Key == target.Key })
	}
	// "Total postal" sums the lines that end in "postal".
	if last := lastWord(target.Key); last != "" && w.lenient {
		w.among(w.seen, 4, func(line int) bool { return lastWord(w.lines[line].Key) == last })
	}
	w.natural = false
	if w.lenient && !w.settled() {
		w.gaps()
	}
}

func lastWord(key string) string { return key[strings.LastIndexByte(key, ' ')+1:] }

// withoutEchoes passes over the lines that give the line above them again, under another
// name or in parts.
func (w *walk) withoutEchoes() {
	const mostParts = 8
	lines := top(w.pile, window)
	w.view = w.view[:0]
	for i := 0; i < len(lines); i++ {
		w.view = append(w.view, lines[i])
		rest := w.keyedOf(lines[i])
		for j := i + 1; j < min(len(lines), i+1+mostParts) && rest != (keyed{}) && w.lines[lines[j]].Key != w.lines[lines[i]].Key; j++ {
			if rest = rest.plus(w.keyedOf(lines[j]), -1); rest == (keyed{}) && (j == i+1 || w.hinted(lines[i])) {
				i = j
			}
		}
	}
	if len(w.view) == len(lines) || len(w.keys) < 2 || w.backward {
		return
	}
	w.natural = true
	if w.runs(w.view, 1); !w.additive && !w.settled() {
		w.differences(w.view, 2)
	}
	w.natural = false
}

// maxLookBack bounds the selections of a table that is all subtotals.
const maxLookBack = 400

func (w *walk) among(lines []int, cost float64, keep func(line int) bool) {
	if w.settled() {
		return
	}
	if lines = w.reach(lines); !w.atEnd() && w.unexplained > window {
		return // the totals of this table follow no plan that a wider search would find
	} else if !w.atEnd() {
		lines = top(lines, maxLookBack)
	}
	w.view = w.view[:0]
	for _, line := range lines {
		if keep(line) {
			w.view = append(w.view, line)
		}
	}
	if len(w.view) < 2 || len(w.view) == len(lines) {
		return
	}
	w.runs(w.view, cost)
	if w.lenient && !w.additive && !w.settled() {
		w.differences(w.view, cost+1)
	}
}

// gaps tries sums that stop short of the target, as where notes lie between.
func (w *walk) gaps() {
	const maxGap = 8
	for gap := 1; gap <= maxGap && gap < len(w.pile)-1 && !w.settled(); gap++ {
		w.runs(top(w.pile[:len(w.pile)-gap], window), 7)
	}
}

// strides tries every second line, every third and so on, for tables that repeat
// a group of lines, such as a count and its share, or three years.
func (w *walk) strides() {
	const maxStride = 6
	for stride := 2; stride <= maxStride && 2*stride <= len(w.seen) && !w.settled(); stride++ {
		w.view = w.view[:0]
		for i := len(w.seen) - stride; i >= 0 && len(w.view) < window/stride; i -= stride {
			w.view = append(w.view, w.seen[i])
		}
		slices.Reverse(w.view)
		w.runs(w.view, 4)
		if !w.additive {
			w.differences(top(w.view, 3), 4)
		}
	}
}

// pairs tries the sum and the difference of any two lines nearby.
func (w *walk) pairs() {
	const nearby, cost = 12, 9
	if w.settled() {
		return
	}
	lines := top(w.seen, nearby)
	var values [nearby]keyed
	for i, line := range lines {
		values[i] = w.keyedOf(line)
		for j := range i {
			for minus, sum := range [...]keyed{values[j].plus(values[i], 1), values[i].plus(values[j], -1), values[j].plus(values[i], -1)} {
				if w.promising(sum, 2) {
					w.inner = append(w.inner[:0], lines[j], line)
					w.consider(w.inner, uint64(minus), cost)
				}
			}
		}
	}
}
