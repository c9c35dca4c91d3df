package geometry_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// transformed scales a page and moves what is on it.
func transformed(p page.Page, scale, dx, dy float64) page.Page {
	move := func(b page.Box) page.Box {
		return page.Box{X0: (b.X0 + dx) * scale, Top: (b.Top + dy) * scale, X1: (b.X1 + dx) * scale, Bottom: (b.Bottom + dy) * scale}
	}
	p.Words, p.Rules = slices.Clone(p.Words), slices.Clone(p.Rules)
	for i := range p.Words {
		p.Words[i].Box, p.Words[i].Size = move(p.Words[i].Box), p.Words[i].Size*scale
	}
	for i := range p.Rules {
		p.Rules[i].Box = move(p.Rules[i].Box)
	}
	p.Width, p.Height = (p.Width+dx)*scale, (p.Height+dy)*scale
	return p
}

func shuffle[T any](random *rand.Rand, items []T) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func TestMovingScalingAndShufflingKeepEveryLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, layout := range layouts {
		t.Run(layout.name, func(t *testing.T) {
			for range 20 {
				p := transformed(ruled(layout.picture)[0], 0.2+5*random.Float64(), 200*random.Float64()-40, 300*random.Float64()-20)
				shuffle(random, p.Words)
				shuffle(random, p.Rules)
				expect(t, []page.Page{p}, layout.want...)
			}
		})
	}
}

// damaged is one of the layouts with words and rules lost, moved, turned or retagged.
func damaged(random *rand.Rand) page.Page {
	p := ruled(layouts[random.IntN(len(layouts))].picture)[0]
	odds := 2 + random.IntN(12)
	p.Rules = slices.DeleteFunc(p.Rules, func(page.Rule) bool { return random.IntN(4*odds) == 0 })
	p.Words = slices.DeleteFunc(p.Words, func(page.Word) bool { return random.IntN(odds) == 0 })
	for range random.IntN(2) * 12 {
		p.Tagged = append(p.Tagged, page.TaggedCell{Table: 1, Row: random.IntN(4), Col: random.IntN(4), RowSpan: random.IntN(3), ColSpan: random.IntN(3)})
	}
	scan := random.IntN(3) == 0
	for i := range p.Words {
		w := &p.Words[i]
		w.Scanned, w.Readings = scan, []string{"8"}
		w.Cell = random.IntN(len(p.Tagged) + 1)
		switch random.IntN(8 * odds) {
		case 0, 1:
			dx, dy := 20*random.NormFloat64(), 6*random.NormFloat64()
			w.Box = page.Box{X0: w.Box.X0 + dx, Top: w.Box.Top + dy, X1: w.Box.X1 + dx, Bottom: w.Box.Bottom + dy}
		case 2:
			w.Box.X1 = w.Box.X0 + 90*float64(random.IntN(3))
		case 3:
			w.Turn = 45 * random.IntN(8)
		case 4:
			w.Text, w.Scanned = "", true
		case 5:
			w.Raised = true
		case 6:
			w.Size = float64(random.IntN(30))
		case 7:
			w.Text = []string{w.Text + "......", ".", w.Text + "$", "$"}[random.IntN(4)]
		}
	}
	return p
}

// tiling says how the cells fail to cover each position of a table just once.
func tiling(t *table.Table) error {
	covered := 0
	for _, c := range t.Cells {
		if covered += c.RowSpan * c.ColSpan; c.RowSpan < 1 || c.ColSpan < 1 || c.Row+c.RowSpan > len(t.Rows) || c.Col+c.ColSpan > len(t.Columns) {
			return fmt.Errorf("cell %+v lies outside the table", c)
		}
	}
	if covered != len(t.Rows)*len(t.Columns) || slices.Contains(slices.Concat(t.Grid()...), nil) {
		return fmt.Errorf("cells cover %d positions of %d by %d", covered, len(t.Rows), len(t.Columns))
	}
	return nil
}

func checkDamaged(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 5))
	pages := []page.Page{damaged(random), damaged(random)}
	pages[1].Number = 2
	opts := []geometry.Options{{}, {}, {}, {Strategy: "lines"}, {Columns: []float64{100, 160}}, {Area: page.Box{X1: 200, Bottom: 130}}}[random.IntN(6)]
	before := slices.Concat(pages[0].Words, pages[1].Words)
	doc := geometry.Tables(pages, opts)
	if failed := doc.Pages[0].Error + doc.Pages[1].Error; failed != "" {
		t.Fatalf("seed %d: %s", seed, failed)
	}
	for _, found := range doc.Tables {
		if err := tiling(&found); err != nil {
			t.Fatalf("seed %d: %v%s", seed, err, typed(&found))
		}
	}
	if !reflect.DeepEqual(before, slices.Concat(pages[0].Words, pages[1].Words)) {
		t.Fatalf("seed %d: the pages' words were changed", seed)
	}
}

func TestCellsTileEveryTableOfADamagedPage(t *testing.T) {
	for seed := range uint64(1200) {
		checkDamaged(t, seed)
	}
}

func FuzzDamagedPages(f *testing.F) {
	f.Add(uint64(0))
	f.Fuzz(checkDamaged)
}

func BenchmarkTables(b *testing.B) {
	const row = "\nCeladon on red   1,204       31      866       12       95       22"
	for _, rows := range []int{50, 500, 5000} {
		for name, picture := range map[string]string{
			"unruled":  strings.Repeat(row, rows),
			"ruled":    strings.Repeat("\n"+strings.Repeat("─", 68)+strings.ReplaceAll(row, "   ", " │ "), rows),
			"sections": strings.Repeat("\nStoneware"+strings.Repeat(row, 4), rows/5),
			"many":     strings.Repeat(glazes+"\n\n\n", rows/4),
		} {
			pages := ruled(picture)
			b.Run(fmt.Sprint(name, "/", rows), func(b *testing.B) {
				for b.Loop() {
					geometry.Tables(pages, geometry.Options{})
				}
			})
		}
	}
}
