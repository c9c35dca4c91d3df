package ink

import (
	"image"
	"math"
	"slices"
)

// tracing is the search for upright rules of which only traces are left: a ledger's blue
// lines after a scanner's threshold, or hairlines between tight figures.
type tracing struct {
	*Sheet
	letters *grid
	// traces are thin ink that is no stroke of type, and no dot of a leader.
	traces []*Blob
	taken  map[*Blob]bool
}

// takeTracedRules adds those rules, and takes their traces out of the blobs.
func (s *Sheet) takeTracedRules(blobs []*Blob) []*Blob {
	var letters, small []*Blob
	for _, b := range blobs {
		hair := float64(b.Area) < 0.09*s.Digit*height(b.Box)
		if height(b.Box) >= 0.6*s.Digit && (width(b.Box) > 0.25*s.Digit || !hair) {
			letters = append(letters, b)
		} else {
			small = append(small, b)
		}
	}
	t, beside := tracing{Sheet: s, letters: newGrid(letters, blobBox, int(3*s.Digit)), taken: map[*Blob]bool{}}, newGrid(small, blobBox, int(3*s.Digit))
	t.traces = slices.DeleteFunc(slices.Clone(small), func(b *Blob) bool {
		point := height(b.Box) < 1.3*width(b.Box) && !isSpeck(b, s.Digit, 1)
		for i := range beside.over(grown(b.Box, s.Digit, 0)) {
			point = point || gapX(b.Box, beside.boxes[i]) > 0.25*s.Digit
		}
		return point || width(b.Box) > 0.28*s.Digit
	})
	t.followTraces()
	t.continueSeries()
	s.Rules = joinRules(s.Rules, s.Digit)
	return slices.DeleteFunc(blobs, func(b *Blob) bool { return t.taken[b] })
}

// followTraces makes a rule of each long string of traces.
func (t tracing) followTraces() {
	const fewest = 10
	reach := func(b *Blob) image.Rectangle { return grown(b.Box, 0.06*t.Digit+1, 6*t.Digit) }
	for _, group := range cluster(t.traces, blobBox, reach, 3*t.Digit, func(_, _ *Blob) bool { return true }) {
		box := Bounds(group)
		if len(group) >= fewest && height(box) > 12*t.Digit && width(box) < 0.35*t.Digit+0.01*height(box) &&
			3*t.unlikeMarks(group) > len(group) && 4*t.crossings(box) < len(group) {
			t.take(grown(box, 0, 1.5*t.Digit).Intersect(t.Dark.Rect), group)
		}
	}
}

// continueSeries looks one step on from each rule of an evenly ruled table, where a few traces are proof enough.
func (t tracing) continueSeries() {
	rules := slices.DeleteFunc(slices.Clone(t.Rules), func(r image.Rectangle) bool { return height(r) < max(3*t.Digit, width(r)) })
	steps, traces := t.stepsBetween(rules), newGrid(t.traces, blobBox, int(3*t.Digit))
	for i := 0; i < len(rules); i++ {
		from := rules[i]
		step := usualStep(steps, from)
		for _, way := range []float64{-step, step} {
			x := midX(from) + way
			lane := image.Rect(int(x-0.25*t.Digit), from.Min.Y, int(x+0.25*t.Digit)+1, from.Max.Y)
			if step == 0 || slices.ContainsFunc(rules, func(r image.Rectangle) bool {
				return r != from && r.Overlaps(grown(lane, step/3, 0)) && -gapY(r, from) > 0.7*height(from)
			}) {
				continue
			}
			var group []*Blob
			for k := range traces.over(lane) {
				group = append(group, t.traces[k])
			}
			if len(group) == 0 {
				continue
			}
			slices.SortFunc(group, func(a, b *Blob) int { return a.Box.Min.X - b.Box.Min.X })
			at := int(midX(group[len(group)/2].Box))
			rule := image.Rect(at-1, from.Min.Y, at+1, from.Max.Y)
			if proof := max(t.unlikeMarks(group), unlikeEachOther(group)); 3*proof >= len(group) && float64(proof) > height(from)/(10*t.Digit) && t.crossings(rule) <= proof/2 {
				t.take(rule, group)
				rules = append(rules, rule)
			}
		}
	}
}

// stepsBetween gives the room from the middle of each upright to that of the next, where that may be a column of figures.
func (t tracing) stepsBetween(rules []image.Rectangle) (steps []image.Rectangle) {
	for _, r := range rules {
		step := image.Rect(int(midX(r)), r.Min.Y, math.MaxInt32, r.Max.Y)
		for _, next := range rules {
			if midX(next) > midX(r)+t.Digit/2 && -gapY(r, next) > 0.5*min(height(r), height(next)) {
				step.Max.X = min(step.Max.X, int(midX(next)))
			}
		}
		if width(step) > 1.5*t.Digit && width(step) < 8*t.Digit {
			steps = append(steps, step)
		}
	}
	return steps
}

// usualStep is the width that most columns level with a rule have, or 0.
func usualStep(steps []image.Rectangle, rule image.Rectangle) float64 {
	const fewest = 4
	var widths []float64
	for _, step := range steps {
		if -gapY(step, rule) > 0.5*min(height(step), height(rule)) {
			widths = append(widths, width(step))
		}
	}
	if len(widths) < fewest {
		return 0
	}
	slices.Sort(widths)
	usual := widths[len(widths)*2/5]
	if alike := slices.DeleteFunc(slices.Clone(widths), func(w float64) bool { return math.Abs(w-usual) > 0.08*usual }); len(alike) < fewest {
		return 0
	}
	return usual
}

// unlikeMarks counts the traces that do not stand by a glyph as a point, a comma or an apostrophe does.
func (t tracing) unlikeMarks(traces []*Blob) (n int) {
	for _, b := range traces {
		mark := false
		for i := range t.letters.over(grown(b.Box, 0.6*t.Digit, 0.1*t.Digit)) {
			glyph := t.letters.boxes[i]
			mark = mark || height(b.Box) < 0.5*t.Digit && float64(b.Box.Min.Y) > float64(glyph.Min.Y)-0.15*t.Digit && b.Box.Min.Y < glyph.Max.Y
		}
		if !mark {
			n++
		}
	}
	return n
}

// unlikeEachOther counts the traces that are much larger or smaller than the usual one. Marks are all alike.
func unlikeEachOther(traces []*Blob) (n int) {
	usual := slices.SortedFunc(slices.Values(traces), func(a, b *Blob) int { return a.Area - b.Area })[len(traces)/2].Area
	for _, b := range traces {
		if 3*min(b.Area, usual) < 2*max(b.Area, usual) {
			n++
		}
	}
	return n
}

// crossings counts the glyphs that the middle of a lane runs through.
func (t tracing) crossings(lane image.Rectangle) (n int) {
	for i := range t.letters.over(lane) {
		if box := t.letters.boxes[i]; math.Abs(midX(box)-midX(lane)) < width(box)/2-0.2*t.Digit {
			n++
		}
	}
	return n
}

func (t tracing) take(rule image.Rectangle, traces []*Blob) {
	t.Rules = append(t.Rules, rule)
	for _, b := range traces {
		t.taken[b] = true
	}
}
