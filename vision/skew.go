package vision

import (
	"cmp"
	"math"
	"slices"
)

const degree = math.Pi / 180

// findSkew gives the angle at which the glyphs' feet line up best.
func findSkew(glyphs []glyph, digit float64) float64 {
	feet := make([]point, len(glyphs))
	for i, g := range glyphs {
		feet[i] = point{g.x(), g.bottom}
	}
	coarse := sharpest(feet, 0, 8*degree, 0.2*degree, digit/3)
	fine := sharpest(feet, coarse, 0.3*degree, 0.02*degree, digit/10)
	// Resampling blurs, so a page that gains next to nothing stays as it is.
	left, right := math.Inf(1), math.Inf(-1)
	for _, foot := range feet {
		left, right = min(left, foot.x), max(right, foot.x)
	}
	if len(feet) < 8 || math.Abs(fine)*(right-left) < 0.08*digit || sharpness(feet, fine, digit/10) < 1.02*sharpness(feet, 0, digit/10) {
		return 0
	}
	return fine
}

// findShear gives the slant of the columns that is left when the lines are level,
// from the edges of words. Curl and uneven feed both cause it.
func findShear(glyphs []glyph, digit float64) float64 {
	slices.SortFunc(glyphs, func(a, b glyph) int { return cmp.Compare(a.bottom, b.bottom) })
	var edges []point
	for i, g := range glyphs {
		first, last := true, true
		for _, other := range sameLine(glyphs, i, 0.6*digit) {
			first = first && (other.left >= g.left || other.right < g.left-digit)
			last = last && (other.right <= g.right || other.left > g.right+digit)
		}
		if first {
			edges = append(edges, point{g.bottom, g.left})
		}
		if last {
			edges = append(edges, point{g.bottom, g.right})
		}
	}
	slant := sharpest(edges, 0, 1.2*degree, 0.04*degree, digit/6)
	if len(edges) < 30 || sharpness(edges, slant, digit/6) < (1.05+8/float64(len(edges)))*sharpness(edges, 0, digit/6) {
		return 0
	}
	return math.Tan(slant)
}

// sameLine gives the glyphs, sorted by their feet, that stand about as low as one.
func sameLine(sorted []glyph, i int, within float64) []glyph {
	at := func(y float64) int {
		n, _ := slices.BinarySearchFunc(sorted, y, func(g glyph, y float64) int { return cmp.Compare(g.bottom, y) })
		return n
	}
	return sorted[at(sorted[i].bottom-within):at(sorted[i].bottom+within)]
}

func sharpest(points []point, around, within, step, bin float64) float64 {
	best, most := around, sharpness(points, around, bin)
	for offset := step; offset <= within; offset += step {
		for _, angle := range []float64{around - offset, around + offset} {
			if s := sharpness(points, angle, bin); s > most {
				best, most = angle, s
			}
		}
	}
	return best
}

// sharpness is high where many points share few lines of the given angle.
func sharpness(points []point, angle, bin float64) float64 {
	slope, far := math.Tan(angle), 0.0
	for _, p := range points {
		far = max(far, math.Abs(p.y-slope*p.x))
	}
	bins := make([]float64, int(2*far/bin)+3)
	for _, p := range points {
		at := (p.y - slope*p.x + far) / bin
		whole := int(at)
		bins[whole] += 1 - (at - float64(whole))
		bins[whole+1] += at - float64(whole)
	}
	sum := 0.0
	for i := 1; i < len(bins); i++ {
		// Pairs of bins make the result much the same wherever the bins' edges fall.
		pair := bins[i-1] + bins[i]
		sum += pair * pair
	}
	return sum
}
