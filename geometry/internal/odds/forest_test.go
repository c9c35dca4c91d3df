package odds

import (
	"math/rand/v2"
	"testing"
)

func TestAForestAnswersAsItsTreesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for q := range Questions {
		trees := shippedTrees(q)
		// A tree may be a lone leaf.
		trees = append(trees, Leaf, -7, 3)
		forest, values := trees.Forest(), make([]int16, noMeasure)
		for range 200 {
			// Each value is at, or just over, the limit of some fork.
			for range len(values) {
				if at := 3 * random.IntN(len(trees)/3); trees[at] != Leaf {
					values[trees[at]] = trees[at+1] + int16(random.IntN(2))
				}
			}
			values[random.IntN(100)] = int16(Far * steps * (1 - 2*random.IntN(2)))
			if got, want := forest.Odds(values), trees.Odds(values); got != want {
				t.Fatalf("%v of %v is %v, want %v", q, values, got, want)
			}
		}
	}
}
