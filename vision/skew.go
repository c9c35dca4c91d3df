package vision

import (
	"cmp"
	"math"
	"slices"
)

const degree = math.Pi / 180

// findSkew gives the angle at which the glyphs' feet line up best.
func findSkew(glyphs []glyph, digit float64) float64 {
	const sample = 4000
	feet := feet(glyphs)
	if len(feet) > sample {
		// Glyphs come from the top down, so a sample must take whole stretches to keep lines together.
		feet = slices.Concat(feet[:sample/2], feet[len(feet)-sample/2:])
	}
	coarse := sharpest(feet, 0, 8*degree, 0.2*degree, digit/3)
	// A table's figures line up along its diagonals too, so a steep skew must be plain.
	for _, side := range []float64{-1, 1} {
		steep := sharpest(feet, side*14*degree, 6*degree, 0.3*degree, digit/3)
		if sharpness(feet, steep, digit/3) > 1.4*sharpness(feet, coarse, digit/3) {
			coarse = steep
		}
	}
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
