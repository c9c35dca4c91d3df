package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/packed"
)

const (
	// tallestBand is the most room, in ems, between two rules that have only one line between them.
	tallestBand = 2.4
	// farAside is the way along a line that parts two words as much as one step across it.
	farAside = 30
)

// strand is words of a scan that follow each other, from the left, and may be a part of a longer line.
type strand struct {
	words []*packed.Word
	// foot, middle and size are means, in which a word counts by its weight.
	foot, middle, size, weight float64
	// band lies between the rules close over and under it, if there are any.
	band extent
	// figured says that it has a figure, which belongs to its row wherever it stands between the rules. Text may wrap there.
	figured bool
}

// levelled sets the words of a scan on their lines. A hand wanders, a typist misses the printed line, and a
// table beside another keeps its own step, so each word goes with its neighbours rather than with all at its height.
func (s *scene) levelled(words []*packed.Word) []*packed.Word {
	var out []*packed.Word
	var sure, unsure []*strand
	for _, w := range words {
		switch {
		case !w.Scanned || w.Turn != 0 || w.Raised || w.Lowered:
			out = append(out, w)
		case len(w.Doubts()) == 0:
			sure = append(sure, s.strandOf(w))
		default:
			unsure = append(unsure, s.strandOf(w))
		}
	}
	// A speck must not take the place of a figure.
	for _, line := range s.twined(append(s.twined(sure), unsure...)) {
		uneven := slices.ContainsFunc(line.words, func(w *packed.Word) bool { return abs(line.foot-baseline(w)) > levelWithin(w)/2 })
		for _, w := range line.words {
			if shift := line.foot - baseline(w); uneven {
				w = new(*w)
				w.Box.Top, w.Box.Bottom = w.Box.Top+shift, w.Box.Bottom+shift
			}
			out = append(out, w)
		}
	}
	slices.SortStableFunc(out, func(a, b *packed.Word) int { return topFirst(a.Box, b.Box) })
	return out
}

func (s *scene) strandOf(w *packed.Word) *strand {
	// A caller's own engine may give no confidence.
	t := &strand{words: []*packed.Word{w}, foot: baseline(w), middle: w.Box.MidY(), size: w.Size, weight: cmp.Or(w.Confidence(), 1) * max(w.Box.Width(), w.Size)}
	t.figured = kindOf(w.Text) == numeral
	over, under := math.Inf(-1), math.Inf(1)
	for _, rule := range s.level.between(t.middle-tallestBand*s.em, t.middle+tallestBand*s.em) {
		if rule.has(w.Box.MidX()) && rule.at < t.middle {
			over = rule.at
		} else if rule.has(w.Box.MidX()) {
			under = min(under, rule.at)
		}
	}
	if under-over < tallestBand*s.em {
		t.band = extent{over, under}
	}
	return t
}

// twined joins strands, the best fits first, until none is left to join.
func (s *scene) twined(strands []*strand) []*strand {
	for joined := true; joined; {
		slices.SortStableFunc(strands, func(a, b *strand) int { return cmp.Compare(a.middle, b.middle) })
		partner, least := make([]int, len(strands)), slices.Repeat([]float64{math.Inf(1)}, len(strands))
		for i, a := range strands {
			for j := i + 1; j < len(strands) && strands[j].middle-a.middle < s.em; j++ {
				cost := s.misfit(a, strands[j])
				if cost < least[i] {
					partner[i], least[i] = j, cost
				}
				if cost < least[j] {
					partner[j], least[j] = i, cost
				}
			}
		}
		joined = false
		for i, j := range partner {
			// To wait for pairs that are each other's very best would take a round for each word of a line.
			if strands[i] != nil && strands[j] != nil && least[i] < least[j]+s.em/farAside && !math.IsInf(least[i], 1) {
				strands, joined = append(strands, strands[i].with(strands[j])), true
				strands[i], strands[j] = nil, nil
			}
		}
		strands = slices.DeleteFunc(strands, func(t *strand) bool { return t == nil })
	}
	return strands
}

// misfit is how far two strands are from being level, and a little for the way between them. It is infinite if they cannot be one line.
func (s *scene) misfit(a, b *strand) float64 {
	off := min(abs(a.foot-b.foot), abs(a.middle-b.middle))
	ruled := a.band != extent{} && b.band != extent{}
	alike := ruled && (a.figured || b.figured) && abs(a.band.from-b.band.from)+abs(a.band.to-b.band.to) < touching*s.em
	if !alike && (off > scannedLevel*min(max(a.size, b.size), s.em) || ruled && a.band.overlap(b.band) < touching*s.em) {
		return math.Inf(1)
	}
	gap := math.Inf(1)
	for i, j := 0, 0; i < len(a.words) && j < len(b.words); {
		x, y := a.words[i].Box, b.words[j].Box
		if gap = min(gap, -across(x).overlap(across(y))); x.X1 < y.X1 {
			i++
		} else {
			j++
		}
	}
	if gap < -graze*s.em {
		return math.Inf(1)
	}
	return off + gap/farAside
}

func (t *strand) with(o *strand) *strand {
	weight := t.weight + o.weight
	mean := func(a, b float64) float64 { return a + (b-a)*o.weight/weight }
	both := &strand{slices.Concat(t.words, o.words), mean(t.foot, o.foot), mean(t.middle, o.middle), mean(t.size, o.size), weight, cmp.Or(t.band, o.band), t.figured || o.figured}
	slices.SortFunc(both.words, func(a, b *packed.Word) int { return cmp.Compare(a.Box.X0, b.Box.X0) })
	return both
}
