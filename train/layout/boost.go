package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/crossfoot/crossfoot/geometry/study"
)

// sample is one question that was asked, and its true answer from 0 to 1.
type sample struct {
	values []int16
	answer float64
	weight float64
	// publication names where it was asked, so that validation can leave a whole one out.
	publication string
	made        bool
}

// recipe says how large a model may grow.
type recipe struct {
	trees, leaves int
	rate          float64
}

const (
	bins = 48
	// deepest bounds a tree's forks from root to leaf, which its time grows with.
	deepest = 7
	// longestStep bounds a leaf, in log odds.
	longestStep = 4
	// ridge pulls the leaves with little evidence towards zero, and leastLeaf is the least curvature in one.
	ridge, leastLeaf = 2.0, 0.3
	// settled is the error below which a sample takes part in only some trees, with more weight.
	settled, settledShare = 0.02, 8
)

type sums struct{ slope, curve float64 }

func (s sums) minus(o sums) sums { return sums{s.slope - o.slope, s.curve - o.curve} }
func (s sums) step() float64     { return s.slope / (s.curve + ridge) }
func (s sums) merit() float64    { return s.slope * s.slope / (s.curve + ridge) }

// booster fits trees to the samples by Newton steps on the logistic loss.
type booster struct {
	// limits are the greatest values of each measure's bins, and binned the samples' bins, one after the other.
	limits [][]int16
	binned []uint8
	pull   []sums
	// open are the measures that the tree at hand may use.
	open []int
	// signs are the measures' leanings.
	signs []float64
}

type node struct {
	rows        []int32
	total       sums
	histogram   [][bins]sums
	gain        float64
	measure     int
	bin         uint8
	left, right *node
	depth       int
	// least and most bound the steps of its leaves, so that the leanings of the forks over it hold.
	least, most float64
}

func boost(samples []sample, signs []float64, r recipe, seed uint64) study.Trees {
	if len(samples) == 0 {
		return nil
	}
	random := rand.New(rand.NewPCG(seed, 1))
	b := newBooster(samples)
	b.signs = signs
	scores := make([]float64, len(samples))
	var trees study.Trees
	for range r.trees {
		var rows []int32
		for i, s := range samples {
			p, weight := 1/(1+math.Exp(-scores[i])), s.weight
			if math.Abs(s.answer-p) < settled {
				if weight *= settledShare; random.IntN(settledShare) > 0 {
					continue
				}
			}
			b.pull[i], rows = sums{weight * (s.answer - p), weight * p * (1 - p)}, append(rows, int32(i))
		}
		// With half of the measures hidden from each tree, no answer comes to rest on one alone.
		b.open = random.Perm(len(b.limits))[:(len(b.limits)+1)/2]
		slices.Sort(b.open)
		tree := b.write(nil, b.grow(rows, r.leaves), r.rate)
		for at := 0; at < len(tree); at += 3 {
			if tree[at] == study.Leaf {
				tree[at+2] = int16(len(tree) - at)
			}
		}
		for i, s := range samples {
			scores[i] += tree.Odds(s.values)
		}
		trees = append(trees, tree...)
	}
	return trees
}

func newBooster(samples []sample) *booster {
	width := len(samples[0].values)
	b := &booster{limits: make([][]int16, width), binned: make([]uint8, width*len(samples)), pull: make([]sums, len(samples))}
	for m := range width {
		var seen []int16
		for i := 0; i < len(samples); i += 1 + len(samples)/8000 {
			seen = append(seen, samples[i].values[m])
		}
		b.limits[m] = limitsOf(seen)
		for i, s := range samples {
			bin, _ := slices.BinarySearch(b.limits[m], s.values[m])
			b.binned[i*width+m] = uint8(bin)
		}
	}
	return b
}

// limitsOf parts values into bins of like size, midway between neighbours. A value that
// fills many bins counts for one, so that the rare ones beside it stay apart.
func limitsOf(values []int16) []int16 {
	slices.Sort(values)
	most := len(values)/bins + 1
	var capped []int16
	for i, v := range values {
		if i < most || values[i-most] != v {
			capped = append(capped, v)
		}
	}
	var limits []int16
	for i, last := 1, -len(capped); i < len(capped) && len(limits) < bins-1; i++ {
		if capped[i] != capped[i-1] && (i-last)*(bins-1) >= len(capped) {
			limits, last = append(limits, int16((int(capped[i-1])+int(capped[i])-1)>>1)), i
		}
	}
	return limits
}

// grow splits the leaf that gains most, until there are enough.
func (b *booster) grow(rows []int32, most int) *node {
	root := b.weighed(b.counted(rows))
	root.least, root.most = -longestStep, longestStep
	for leaves := []*node{root}; len(leaves) < most; {
		n := slices.MaxFunc(leaves, func(x, y *node) int { return int(math.Copysign(1, x.gain-y.gain)) })
		if n.gain <= 0.1 {
			break
		}
		var left, right []int32
		for _, row := range n.rows {
			if b.binned[int(row)*len(b.limits)+n.measure] <= n.bin {
				left = append(left, row)
			} else {
				right = append(right, row)
			}
		}
		if len(left) < len(right) {
			n.left = b.weighed(b.counted(left))
			n.right = b.weighed(n.without(n.left, right))
		} else {
			n.right = b.weighed(b.counted(right))
			n.left = b.weighed(n.without(n.right, left))
		}
		n.bound(b.signs[n.measure])
		if n.left.depth, n.right.depth = n.depth+1, n.depth+1; n.depth+1 == deepest {
			n.left.gain, n.right.gain = 0, 0
		}
		leaves = append(slices.DeleteFunc(leaves, func(o *node) bool { return o == n }), n.left, n.right)
	}
	return root
}

// bound keeps the leaves of a fork's two branches on their own sides of the middle, if its measure leans.
func (n *node) bound(sign float64) {
	n.left.least, n.left.most, n.right.least, n.right.most = n.least, n.most, n.least, n.most
	switch middle := (n.left.step() + n.right.step()) / 2; {
	case sign > 0:
		n.left.most, n.right.least = middle, middle
	case sign < 0:
		n.left.least, n.right.most = middle, middle
	}
}

func (n *node) step() float64 { return min(max(n.total.step(), n.least), n.most) }

func (b *booster) counted(rows []int32) *node {
	n := &node{rows: rows, histogram: make([][bins]sums, len(b.open))}
	for _, row := range rows {
		pull, binned := b.pull[row], b.binned[int(row)*len(b.limits):]
		n.total.slope, n.total.curve = n.total.slope+pull.slope, n.total.curve+pull.curve
		for i, m := range b.open {
			at := &n.histogram[i][binned[m]]
			at.slope, at.curve = at.slope+pull.slope, at.curve+pull.curve
		}
	}
	return n
}

// without gives the rest of a node, which takes over its histogram.
func (n *node) without(part *node, rows []int32) *node {
	for i := range n.histogram {
		for bin := range bins {
			n.histogram[i][bin] = n.histogram[i][bin].minus(part.histogram[i][bin])
		}
	}
	return &node{rows: rows, total: n.total.minus(part.total), histogram: n.histogram}
}

// weighed finds the node's best split.
func (b *booster) weighed(n *node) *node {
	for i, m := range b.open {
		right := n.total
		for bin := range b.limits[m] {
			right = right.minus(n.histogram[i][bin])
			left := n.total.minus(right)
			if gain := left.merit() + right.merit() - n.total.merit(); gain > n.gain && min(left.curve, right.curve) > leastLeaf && b.signs[m]*(right.step()-left.step()) >= 0 {
				n.gain, n.measure, n.bin = gain, m, uint8(bin)
			}
		}
	}
	return n
}

func (b *booster) write(tree study.Trees, n *node, rate float64) study.Trees {
	if n.left == nil {
		return append(tree, study.Leaf, int16(math.Round(rate*n.step()*study.Unit)), 0)
	}
	at := len(tree)
	tree = b.write(append(tree, int16(n.measure), b.limits[n.measure][n.bin], 0), n.left, rate)
	tree[at+2] = int16(len(tree) - at)
	return b.write(tree, n.right, rate)
}
