package vision

import (
	"cmp"
	"math"
	"slices"
)

const curlTerms = 6

// curl is how far, in pixels, a line of type lies below where it would on a flat
// page: a polynomial in u and v, which run from -1 to 1 across and down the page.
type curl [curlTerms]float64

func curlBasis(u, v float64) curl {
	return curl{u, u * u, u * u * u, u * u * u * u, u * v, u * u * v}
}

func (c curl) at(u, v float64) float64 {
	sum := 0.0
	for i, term := range curlBasis(u, v) {
		sum += c[i] * term
	}
	return sum
}

// footPair is two glyphs that are near enough to stand on one line.
type footPair struct {
	terms curl
	drop  float64
}

// findCurl fits the curl to pairs of nearby feet. Pairs, unlike a profile of the
// whole page, cannot be improved by bending two columns of prose into step.
func findCurl(glyphs []glyph, digit float64, half point) curl {
	pairs := footPairs(glyphs, digit, half)
	if len(pairs) < 150 {
		return curl{}
	}
	var fit curl
	for _, tolerance := range []float64{0.45, 0.35, 0.25, 0.2, 0.16, 0.16} {
		fit = refit(pairs, fit, max(tolerance*digit, 2))
	}
	most := 0.0
	for _, g := range glyphs {
		most = max(most, math.Abs(fit.at(g.x()/half.x, g.bottom/half.y)))
	}
	if most < 0.12*digit {
		return curl{}
	}
	return fit
}

func footPairs(glyphs []glyph, digit float64, half point) []footPair {
	slices.SortFunc(glyphs, func(a, b glyph) int { return cmp.Compare(a.bottom, b.bottom) })
	var pairs []footPair
	for i := 0; i < len(glyphs); i += 1 + len(glyphs)/2000 {
		a := glyphs[i]
		from := curlBasis(a.x()/half.x, a.bottom/half.y)
		// One partner at each of a few distances keeps dense prose from outvoting a table.
		var taken [8]bool
		line := sameLine(glyphs, i, 0.5*digit)
		for k := range line {
			b := line[(k*7919+i)%len(line)]
			apart := (b.x() - a.x()) / digit
			if apart < 1.5 || apart >= 24 || taken[int(apart/3)] {
				continue
			}
			taken[int(apart/3)] = true
			pair := footPair{curlBasis(b.x()/half.x, a.bottom/half.y), b.bottom - a.bottom}
			for t := range from {
				pair.terms[t] -= from[t]
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// refit is one round of least squares, in which pairs that miss the last fit by
// more than the tolerance, such as those with a descender, have no weight.
func refit(pairs []footPair, last curl, tolerance float64) curl {
	var system [curlTerms][curlTerms + 1]float64
	for _, pair := range pairs {
		miss := pair.drop
		for t, term := range pair.terms {
			miss -= last[t] * term
		}
		weight := max(1-miss*miss/(tolerance*tolerance), 0)
		weight *= weight
		for r, a := range pair.terms {
			for c, b := range pair.terms {
				system[r][c] += weight * a * b
			}
			system[r][curlTerms] += weight * a * pair.drop
		}
	}
	for r := range system {
		// This holds the page flat where there is no type to say otherwise.
		system[r][r] += 0.05
	}
	return solve(system)
}

// solve needs no pivoting, because the system is positive definite.
func solve(system [curlTerms][curlTerms + 1]float64) curl {
	for p := range system {
		for r := range system {
			if r == p {
				continue
			}
			factor := system[r][p] / system[p][p]
			for c := range system[r] {
				system[r][c] -= factor * system[p][c]
			}
		}
	}
	var out curl
	for r := range system {
		out[r] = system[r][curlTerms] / system[r][r]
	}
	return out
}
