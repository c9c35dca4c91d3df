package reconcile

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

// figures draws a block of numbers whose sizes spread from 10^low to 10^high.
func figures(rng *rand.Rand, rows, cols int, low, high float64) [][]int {
	block := make([][]int, rows)
	for r := range block {
		for range cols {
			block[r] = append(block[r], int(math.Pow(10, low+(high-low)*rng.Float64())))
		}
	}
	return block
}

// footed adds a row of totals, and with across a column of them too.
func footed(block [][]int, across bool) [][]int {
	totals := make([]int, len(block[0])+count(across))
	for r, row := range block {
		if across {
			sum := 0
			for _, v := range row {
				sum += v
			}
			block[r] = append(row, sum)
		}
		for c, v := range block[r] {
			totals[c] += v
		}
	}
	return append(block, totals)
}

// printed gives a block a header and a stub, with "Total" last where asked.
func printed(block [][]int, totalRow, totalCol bool) *table.Document {
	rows := [][]string{{"Place"}}
	for c := range block[0] {
		rows[0] = append(rows[0], "Kind "+strconv.Itoa(c))
	}
	for r, numbers := range block {
		row := []string{fmt.Sprintf("Place %c%c", 'a'+r%26, 'q'+r/26%9)}
		for _, v := range numbers {
			row = append(row, strconv.Itoa(v))
		}
		rows = append(rows, row)
	}
	if totalRow {
		rows[len(rows)-1][0] = "Total"
	}
	if totalCol {
		rows[0][len(rows[0])-1] = "Total"
	}
	return documentOf(rows)
}

// beyondRounding is more than the allowance of any sum in these tests.
const beyondRounding = 12

func change(rng *rand.Rand, v int) int {
	for {
		if other := int(math.Pow(10, 2+3*rng.Float64())); abs(int64(other-v)) > beyondRounding {
			return other
		}
	}
}

const trials = 600

func TestChangedFigureFailsALabelledSum(t *testing.T) {
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 1))
		block := footed(figures(rng, 2+rng.IntN(30), 1+rng.IntN(5), 2, 5), false)
		if got := run(printed(block, true, false)); got.Status != table.Verified {
			t.Fatalf("seed %d: a sound table is %s: %s", seed, got.Status, failures(got))
		}
		r, c := rng.IntN(len(block)), rng.IntN(len(block[0]))
		block[r][c] = change(rng, block[r][c])
		if got := run(printed(block, true, false)); failures(got) == "" {
			t.Errorf("seed %d: row %d, column %d of %v was changed, and the checks are %s", seed, r, c, block, tally(got))
		}
	}
}

func TestDroppedRowFailsALabelledSum(t *testing.T) {
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 2))
		across := rng.IntN(2) == 0
		block := footed(figures(rng, 2+rng.IntN(30), 1+count(across)+rng.IntN(4), 2, 5), across)
		r := rng.IntN(len(block) - 1)
		if got := run(printed(slices.Delete(block, r, r+1), true, across)); failures(got) == "" {
			t.Errorf("seed %d: row %d was dropped, and the checks are %s", seed, r, tally(got))
		}
	}
}

func TestTotalsBothWaysFlagTheChangedCell(t *testing.T) {
	for seed := range uint64(trials) {
		rng := rand.New(rand.NewPCG(seed, 3))
		block := footed(figures(rng, 2+rng.IntN(20), 2+rng.IntN(6), 2, 5), true)
		r, c := rng.IntN(len(block)), rng.IntN(len(block[0]))
		block[r][c] = change(rng, block[r][c])
		got := run(printed(block, true, true))
		if want := fmt.Sprintf("%d,%d check_failed", r+1, c+1); flagged(got) != want {
			t.Errorf("seed %d: flags are %q, want %q; %s", seed, flagged(got), want, tally(got))
		}
	}
}

// Shuffling each column of a table that adds up keeps its figures and destroys its
// arithmetic, so that whatever is then found is a coincidence.
func TestShuffledColumnsAreRarelyBelieved(t *testing.T) {
	const tables = 1500
	believed := 0
	for seed := range uint64(tables) {
		rng := rand.New(rand.NewPCG(seed, 4))
		low := 4 * rng.Float64()
		block := footed(figures(rng, 8+rng.IntN(30), 2+rng.IntN(7), low, low+0.3+2*rng.Float64()), true)
		if len(block[0]) == 3 && seed%2 == 0 {
			block = figures(rng, len(block), 1, low, low+2)
		}
		block = block[:len(block)-1]
		for c := range block[0] {
			rng.Shuffle(len(block), func(i, j int) { block[i][c], block[j][c] = block[j][c], block[i][c] })
		}
		if got := run(printed(block, false, false)); len(got.Checks) > 0 {
			believed++
			t.Log(seed, tally(got), got.Checks[0].Message)
		}
	}
	t.Logf("%d of %d shuffled tables have a check", believed, tables)
	if 100*believed >= tables {
		t.Errorf("chance relations were believed in %d of %d tables", believed, tables)
	}
}

// Whatever stands in a table, there is a result, and a second run gives the same.
func TestJumbledTables(t *testing.T) {
	texts := strings.Split("|||0|0.00|1|2|3|5|10|100|100%|50%|-4|(6)|7 CR|1,234|1.234|9·9|–|n/a|###|1 5|2021|01/02/2021|146 (50.1)|39-41|5 ml|2.1 ± 0.4|"+
		"999999999999999|0.000000000001|Total|Mean|Balance|Carried forward|Opening|Closing|VAT 10%|Qty|Price|3 items", "|")
	// In one of these, a repair replaces a text that is another cell's label.
	const first = 2000
	for seed := uint64(first); seed < first+2*trials; seed++ {
		rng := rand.New(rand.NewPCG(seed, 5))
		pick := func() string { return texts[rng.IntN(1+rng.IntN(len(texts)))] }
		rows, width := make([][]string, 1+rng.IntN(12)), 1+rng.IntN(6)
		for r := range rows {
			for c := range width {
				if rows[r] = append(rows[r], pick()); r == 0 || c == 0 {
					rows[r][c] = texts[len(texts)-1-rng.IntN(14)]
				}
			}
		}
		doc := documentOf(rows)
		for i := range doc.Tables[0].Cells {
			if c := &doc.Tables[0].Cells[i]; seed%2 == 0 {
				c.Scanned, c.ReadConfidence, c.Suggestions = true, rng.Float64(), []string{pick(), pick()}
			}
		}
		first, err := json.Marshal(run(doc))
		if second, _ := json.Marshal(run(doc)); err != nil || string(first) != string(second) {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, err, first, second)
		}
	}
}
