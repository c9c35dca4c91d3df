package odds

// Forest is [Trees] laid out to be walked eight at a time, with no branch on the evidence.
// No processor could foresee those, so this is three times as fast.
type Forest struct {
	nodes  []node
	groves []grove
}

// grove is eight trees and their greatest depth. Node 0, a leaf worth nothing, stands for those that it lacks.
type grove struct {
	roots [8]int
	depth int
}

// node is small, so that the models stay in the cache. From the top it has, in 8 bits, the distance to its left
// branch, which the right one follows; in 16, what a value is added to so that it carries into that distance
// just if it goes right; and in 8 its measure. A leaf has no distance, its log odds, and a measure that is always 0.
type node uint32

const measureBits, valueBits, noMeasure = 8, 16, 255

func fork(distance int, most, measure int16) node {
	return (node(distance+1)<<valueBits-1-node(most))<<measureBits | node(measure)
}

func leaf(odds int16) node { return node(uint16(odds))<<measureBits | noMeasure }

// Forest lays the trees out. They may have up to 255 measures, and 128 leaves each.
func (t Trees) Forest() *Forest {
	f := &Forest{nodes: make([]node, len(t)/3+1)}
	f.nodes[0] = leaf(0)
	free := 1
	var lay func(at, to int) (depth int)
	lay = func(at, to int) int {
		if t[at] == Leaf {
			f.nodes[to] = leaf(t[at+1])
			return 0
		}
		left := free
		f.nodes[to], free = fork(left-to, t[at+1], t[at]), free+2
		return 1 + max(lay(at+3, left), lay(at+int(t[at+2]), left+1))
	}
	// A tree's nodes take as much room here as there, so the next one starts where this one ends.
	for n := 0; 3*(free-1) < len(t); n = (n + 1) % len(grove{}.roots) {
		if n == 0 {
			f.groves = append(f.groves, grove{})
		}
		g := &f.groves[len(f.groves)-1]
		g.roots[n], free = free, free+1
		g.depth = max(g.depth, lay(3*(g.roots[n]-1), g.roots[n]))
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
	down := func(at int) int { return at + int((nodes[at]+addends[uint8(nodes[at])])>>(measureBits+valueBits)) }
	for i := range f.groves {
		// An array would not be kept in registers.
		r := &f.groves[i].roots
		s, t, u, v, w, x, y, z := r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]
		for left := f.groves[i].depth; left > 0; left-- {
			s, t, u, v, w, x, y, z = down(s), down(t), down(u), down(v), down(w), down(x), down(y), down(z)
		}
		for _, at := range [...]int{s, t, u, v, w, x, y, z} {
			sum += int(int16(nodes[at] >> measureBits))
		}
	}
	return float64(sum) / Unit
}
