package vision

import (
	"bytes"
	"image"
	"math"
	"slices"
)

// tracer follows thin lines through a mask, at whatever slant and curve a camera gave them.
// Its points have x along the lines and y across them.
type tracer struct {
	mask  *image.Gray
	down  bool
	digit float64
	// step is the pixels from one look at a line to the next.
	step int
}

// traceRules gives points, a few digits apart, of each long line that runs roughly across the mask, or down it.
func traceRules(mask *image.Gray, down bool, digit float64) (rules [][]point) {
	t := tracer{mask, down, digit, max(int(digit/7), 1)}
	length, breadth := mask.Rect.Dx(), mask.Rect.Dy()
	if down {
		length, breadth = breadth, length
	}
	// Lines are sought at gates, and seen marks where those that were found pass one.
	gate := t.step * int(4*digit/float64(t.step))
	seen := make([]bool, (length/gate+1)*breadth)
	for along := gate; along < length; along += gate {
		for across := 0; across < breadth; across++ {
			if across = t.nextInk(along, across, breadth); across == breadth {
				break
			}
			from, to, thin := t.run(along, across)
			if across = to; !thin || slices.Contains(seen[along/gate*breadth:][from:to], true) {
				continue
			}
			line := t.trace(point{float64(along), float64(from+to) / 2})
			if line == nil {
				continue
			}
			for _, p := range line {
				nearest := (int(p.x) + gate/2) / gate
				if math.Abs(p.x-float64(nearest*gate)) < 0.3*digit && nearest <= length/gate {
					seen[nearest*breadth+min(int(p.y), breadth-1)] = true
				}
			}
			// A streak from the scanner's glass runs from edge to edge, and not with the print.
			if line[len(line)-1].x-line[0].x < 0.96*float64(length) {
				rules = append(rules, t.thinOut(line))
			}
		}
	}
	return rules
}

func (t tracer) nextInk(along, across, breadth int) int {
	if t.down {
		if skip := bytes.IndexByte(t.mask.Pix[along*t.mask.Stride:][across:breadth], 255); skip >= 0 {
			return across + skip
		}
		return breadth
	}
	for across < breadth && t.mask.Pix[across*t.mask.Stride+along] == 0 {
		across++
	}
	return across
}

// run gives the ink across a line at a pixel of it, and whether that is as thin as a rule.
func (t tracer) run(along, across int) (from, to int, thin bool) {
	thickest := int(0.35*t.digit) + 1
	from, to = across, across+1
	for to-from <= thickest && valueAt(t.mask, t.down, along, from-1) != 0 {
		from--
	}
	for to-from <= thickest && valueAt(t.mask, t.down, along, to) != 0 {
		to++
	}
	return from, to, to-from <= thickest
}

// trace follows a line both ways, and gives nil if it is short or mostly something else.
func (t tracer) trace(seed point) []point {
	before, after := t.follow(seed, -t.step), t.follow(seed, t.step)
	if float64((len(before)+len(after))*t.step) < 4*t.digit {
		return nil
	}
	slices.Reverse(before)
	line := slices.Concat(before, []point{seed}, after)
	if length := line[len(line)-1].x - line[0].x; length < 6*t.digit || float64(len(line)*t.step) < 0.62*length {
		return nil
	}
	return line
}

func (t tracer) follow(seed point, step int) (line []point) {
	const steepest = 0.35
	at, slope, doubt := seed, 0.0, 0.0
	for doubt < 1 {
		at = point{at.x + float64(step), at.y + slope}
		// Paper ends a line sooner than type that touches it.
		cost := 1.3 * float64(t.step) / t.digit
		for _, off := range [...]int{0, -1, 1} {
			if valueAt(t.mask, t.down, int(at.x), int(at.y)+off) == 0 {
				continue
			}
			from, to, thin := t.run(int(at.x), int(at.y)+off)
			miss := float64(from+to)/2 - at.y
			if cost /= 2; thin && math.Abs(miss) <= 1+0.03*t.digit {
				gain := max(1/float64(len(line)+3), 0.09)
				at.y, slope = at.y+miss/2, min(max(slope+gain*miss/2, -steepest*float64(t.step)), steepest*float64(t.step))
				line, cost = append(line, point{at.x, float64(from+to) / 2}), -2*cost
			}
			break
		}
		doubt = max(doubt+cost, 0)
	}
	return line
}

// thinOut averages a line's points in stretches, and gives them the mask's own x and y.
func (t tracer) thinOut(line []point) []point {
	points := make([]point, max(int((line[len(line)-1].x-line[0].x)/(3*t.digit)), 2))
	for i := range points {
		stretch := line[i*len(line)/len(points) : (i+1)*len(line)/len(points)]
		for _, p := range stretch {
			points[i].x, points[i].y = points[i].x+p.x/float64(len(stretch)), points[i].y+p.y/float64(len(stretch))
		}
		if t.down {
			points[i] = points[i].swapped()
		}
	}
	return points
}
