package vision

import (
	"cmp"
	"math"
	"slices"
)

// leaves finds how the page lies, or each page of an open book.
func (f findings) leaves(quarters int) []leaf {
	skew := findSkew(newLeaf(f.size, quarters, 0).glyphs(f.glyphs), f.digit)
	whole := newLeaf(f.size, quarters, skew)
	if pair := f.facingPages(quarters, skew); pair != nil {
		return []leaf{pair[0].flattened(f), pair[1].flattened(f)}
	}
	return []leaf{whole.flattened(f)}
}

// lane is a blank strip down a picture that lies as a leaf says.
type lane struct {
	along    leaf
	x, width float64
	shadowed bool
}

// facingPages parts a picture at a blank lane near its middle, if that has the shadow of a
// gutter or the type on its two sides lies at different skews.
func (f findings) facingPages(quarters int, skew float64) []leaf {
	const fewest = 60
	square := newLeaf(f.size, quarters, 0)
	// The lane runs with one page, or between the two.
	lanes := slices.Concat(f.blankLanes(square), f.blankLanes(newLeaf(f.size, quarters, skew)))
	if len(lanes) == 0 {
		return nil
	}
	if shadowed := slices.DeleteFunc(slices.Clone(lanes), func(l lane) bool { return !l.shadowed }); len(shadowed) > 0 {
		lanes = shadowed
	}
	// The room between a table's columns may be wider than the gutter, but is farther from the middle.
	gutter := slices.MaxFunc(lanes, func(a, b lane) int { return cmp.Compare(a.width-2*math.Abs(a.x), b.width-2*math.Abs(b.x)) })
	pivot, sides := gutter.along.inPicture(point{gutter.x, 0}), [2]leaf{square, square}
	x := square.level(pivot).x
	sides[0].to, sides[1].from = x, x
	var skews [2]float64
	var places [2][]point
	for i, side := range sides {
		glyphs := side.glyphs(f.glyphs)
		if len(glyphs) < fewest {
			return nil
		}
		skews[i], places[i] = findSkew(glyphs, f.digit), feet(glyphs)
	}
	apart := math.Abs(skews[0]-skews[1]) > 0.4*degree
	for i := range sides {
		apart = apart && sharpness(places[i], skews[i], f.digit/6) > 1.2*sharpness(places[i], skews[1-i], f.digit/6)
	}
	if !apart && !gutter.shadowed {
		return nil
	}
	for i, side := range sides {
		sides[i] = newLeaf(f.size, quarters, skews[i])
		sides[i].from, sides[i].to, sides[i].origin = side.from, side.to, pivot.plus(sides[i].xAxis.times(-x))
		sides[i].gutter = gutter.width
		// No type may be turned across the parting.
		if len(sides[i].glyphs(f.glyphs)) != len(places[i]) {
			return nil
		}
	}
	return sides[:]
}

// blankLanes finds the upright lanes, about the middle of a picture that is wider than
// it is high, that no glyph and no rule crosses.
func (f findings) blankLanes(l leaf) (lanes []lane) {
	half := l.level(point{})
	if half = (point{math.Abs(half.x), math.Abs(half.y)}); half.x < half.y {
		return nil
	}
	taken := l.glyphs(f.glyphs)
	across, _ := l.lines(f.rules)
	for _, line := range across {
		from, to := bounds(line)
		taken = append(taken, glyph{left: from.x - 2*f.digit, right: to.x + 2*f.digit})
	}
	slices.SortFunc(taken, func(a, b glyph) int { return cmp.Compare(a.left, b.left) })
	for i, reached := 0, math.Inf(-1); i < len(taken); i++ {
		if from, to := reached, taken[i].left; i > 0 && to-from >= 4*f.digit && from < 0.2*half.x && to > -0.2*half.x {
			lanes = append(lanes, lane{l, (from + to) / 2, to - from, f.isShadowed(l, (from+to)/2, to-from)})
		}
		reached = max(reached, taken[i].right)
	}
	return lanes
}

// isShadowed reports whether the paper darkens somewhere across a lane, all the way down it.
func (f findings) isShadowed(l leaf, x, width float64) bool {
	reach := math.Abs(l.level(point{}).y)
	for _, y := range []float64{-0.5, 0, 0.5} {
		var light []uint8
		for at := x - width/2; at <= x+width/2; at += float64(f.tiles.By) {
			p := l.inPicture(point{at, y * reach})
			light = append(light, f.tiles.Most.GrayAt(int(p.x)/f.tiles.By, int(p.y)/f.tiles.By).Y)
		}
		if 10*int(slices.Min(light)) > 8*int(min(light[0], light[len(light)-1])) {
			return false
		}
	}
	return true
}
