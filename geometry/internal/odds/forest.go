package odds

import (
	"math"
	"slices"
)

// Forest is [Trees] laid out to be walked eight at a time, with no branch on the evidence.
// No processor could foresee those, so this is three times as fast.
type Forest struct {
	nodes []node
	// odds has the log odds of each node that is a leaf.
	odds   []int16
	groves []grove
}

// grove is trees of about one depth. Node 0, a leaf worth nothing, stands for those that it lacks.
type grove struct {
	roots [8]int
	depth int
}

// node holds, from the top: the index of its left branch, which the right one follows; in 16 bits, what a value
// must be added to so that it carries into that index just if it goes right; and in 8 bits its measure.
// A leaf is its own left branch.
type node int64

const measureBits, valueBits = 8, 16

func newNode(left int, most, measure int16) node {
	return (node(left+1)<<valueBits-1-node(most))<<measureBits | node(measure)
}

// Forest lays the trees out. They may have up to 256 measures.
func (t Trees) Forest() *Forest {
	f := &Forest{nodes: make([]node, len(t)/3+1), odds: make([]int16, len(t)/3+1)}
	f.nodes[0] = newNode(0, math.MaxInt16, 0)
	free := 1
	var lay func(at, to int) (depth int)
	lay = func(at, to int) int {
		if t[at] == Leaf {
			f.nodes[to], f.odds[to] = newNode(to, math.MaxInt16, 0), t[at+1]
			return 0
		}
		left := free
		f.nodes[to], free = newNode(left, t[at+1], t[at]), free+2
		return 1 + max(lay(at+3, left), lay(at+int(t[at+2]), left+1))
	}
	type tree struct{ root, depth int }
	var trees []tree
	// A tree's nodes take as much room here as there, so the next one starts where this one ends.
	for 3*(free-1) < len(t) {
		root := free
		free++
		trees = append(trees, tree{root, lay(3*(root-1), root)})
	}
	slices.SortFunc(trees, func(a, b tree) int { return b.depth - a.depth })
	for some := range slices.Chunk(trees, len(grove{}.roots)) {
		g := grove{depth: some[0].depth}
		for i, tree := range some {
			g.roots[i] = tree.root
		}
		f.groves = append(f.groves, g)
	}
	return f
}

// Odds gives what [Trees.Odds] does.
func (f *Forest) Odds(values []int16) float64 {
	var addends [1 << measureBits]node
	for i, value := range values {
		addends[i] = node(value) << measureBits
	}
	nodes, sum := f.nodes, 0
	down := func(at int) int { return int(nodes[at]+addends[uint8(nodes[at])]) >> (measureBits + valueBits) }
	for i := range f.groves {
		// An array would not be kept in registers.
		r := &f.groves[i].roots
		s, t, u, v, w, x, y, z := r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]
		for left := f.groves[i].depth; left > 0; left-- {
			s, t, u, v, w, x, y, z = down(s), down(t), down(u), down(v), down(w), down(x), down(y), down(z)
		}
		for _, leaf := range [...]int{s, t, u, v, w, x, y, z} {
			sum += int(f.odds[leaf])
		}
	}
	return float64(sum) / Unit
}
