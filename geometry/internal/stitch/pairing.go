package stitch

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/figure"
)

// What speaks for and against pairing the rows of two facing pages. A pair also costs one
// for each em by which its distances to the pair before differ.
const (
	paired     = 1.0
	sameNumber = 2.0 // both rows have the same line number
	addsAcross = 2.0 // the left row's total takes in the right row
	rowAlone   = -1.0
	// mostAlone is how many rows in a run may have no partner.
	mostAlone = 4
)

// half is a row of one page of a spread.
type half struct {
	// at is its place in its grid, and level the height of its last figure or else its label.
	at    int
	level float64
	// numbers are the whole numbers in its outer cells, or 0, and values its figures from the left.
	numbers [2]int
	values  []float64
}

func halvesOf(g *grids.Grid) []half {
	var halves []half
	for r := g.Header; r < len(g.Rows); r++ {
		row, h := &g.Rows[r], half{at: r}
		h.level = (row.Top + row.Bottom) / 2
		var levels []float64
		for _, c := range row.Filled() {
			if cell := &row.Cells[c]; cell.RowSpan == 1 && (cell.Figure() || cell.Nil()) {
				levels = append(levels, cell.Ink().MidY())
			}
			if value, ok := figure.Size(row.Cells[c].Text); ok {
				h.values = append(h.values, value)
			}
		}
		if len(levels) > 0 {
			h.level = grids.Median(levels)
		}
		h.numbers = [2]int{lineNumber(&row.Cells[0]), lineNumber(&row.Cells[len(row.Cells)-1])}
		halves = append(halves, h)
	}
	return halves
}

func lineNumber(c *grids.Cell) int {
	n, _ := strconv.Atoi(strings.TrimRight(c.Text, ". "))
	return n
}

// numbered says which outer column counts the rows: 0 the first, 1 the last, and -1 neither.
func numbered(halves []half) int {
	for side := range 2 {
		steps := 0
		for i := 1; i < len(halves); i++ {
			if n := halves[i-1].numbers[side]; n > 0 && halves[i].numbers[side] == n+1 {
				steps++
			}
		}
		if 2*steps >= len(halves) {
			return side
		}
	}
	return -1
}

// pairing is the rows of a spread's two halves while they are matched.
type pairing struct {
	left, right []half
	// leftSide and rightSide are as [numbered] gives them.
	leftSide, rightSide int
	em                  float64
}

func newPairing(left, right *grids.Grid) pairing {
	p := pairing{left: halvesOf(left), right: halvesOf(right), em: left.Em()}
	p.leftSide, p.rightSide = numbered(p.left), numbered(p.right)
	return p
}

// proof is what the texts of two rows say for their being one.
func (p pairing) proof(a, b half) float64 {
	if p.leftSide >= 0 && p.rightSide >= 0 && a.numbers[p.leftSide] > 0 && a.numbers[p.leftSide] == b.numbers[p.rightSide] {
		return sameNumber
	}
	sum := 0.0
	for _, value := range b.values {
		sum += value
	}
	if p.rightSide >= 0 {
		sum -= float64(b.numbers[p.rightSide])
	}
	for _, value := range slices.Backward(a.values) {
		if sum > 9 && len(b.values) > 1 && abs(value-sum) < 1e-6 {
			return addsAcross
		}
		sum += value
	}
	return 0
}

// alone is the cost of rows that have no partner. A label often has none.
func alone(halves []half) float64 {
	cost := 0.0
	for _, h := range halves {
		if len(h.values) > 1 {
			cost += rowAlone
		}
	}
	return cost
}

// pairs matches the rows in order, as places in left and right. It goes by the steps from row to
// row and not by their heights, since each page has its own place, scale and skew.
func (p pairing) pairs() (pairs [][2]int, score float64) {
	type state struct {
		score float64
		from  [2]int
	}
	none := [2]int{-1, -1}
	band := len(p.left) - len(p.right)
	states, last, score := map[[2]int]state{}, none, math.Inf(-1)
	for i, a := range p.left {
		for j := max(i-max(band, 0)-2*mostAlone, 0); j <= min(i-min(band, 0)+2*mostAlone, len(p.right)-1); j++ {
			b := p.right[j]
			best := state{alone(p.left[:i]) + alone(p.right[:j]) - abs(a.level-b.level)/p.em/mostAlone, none}
			for k := max(i-mostAlone-1, 0); k < i; k++ {
				for l := max(j-mostAlone-1, 0); l < j; l++ {
					before, ok := states[[2]int{k, l}]
					off := abs(a.level-p.left[k].level-b.level+p.right[l].level) / p.em
					if s := before.score - off + alone(p.left[k+1:i]) + alone(p.right[l+1:j]); ok && s > best.score {
						best = state{s, [2]int{k, l}}
					}
				}
			}
			best.score += paired + p.proof(a, b)
			states[[2]int{i, j}] = best
			if s := best.score + alone(p.left[i+1:]) + alone(p.right[j+1:]); s > score {
				last, score = [2]int{i, j}, s
			}
		}
	}
	for at := last; at != none; at = states[at].from {
		pairs = append(pairs, at)
	}
	slices.Reverse(pairs)
	return pairs, score
}

// proved counts the pairs that line numbers or sums bear out.
func (p pairing) proved(pairs [][2]int) int {
	n := 0
	for _, at := range pairs {
		if p.proof(p.left[at[0]], p.right[at[1]]) > 0 {
			n++
		}
	}
	return n
}
