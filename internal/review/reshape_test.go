package review

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

const spanned = `
Site  | Rooms | <
^     | North | South
===
Mill  | a     | b
^     | c     | d
Ford  | e?    |`

func TestReshaping(t *testing.T) {
	for _, c := range []struct {
		action   Action
		row, col int
		want     string
	}{
		{InsertRowAbove, 3, 1, "Site|Rooms|< / ^|North|South / Mill|a|b / ^|| / ^|c|d / Ford|e|"},
		{InsertRowBelow, 2, 0, "Site|Rooms|< / ^|North|South / Mill|a|b / ^|c|d / || / Ford|e|"},
		{InsertRowAbove, 0, 0, "|| / Site|Rooms|< / ^|North|South / Mill|a|b / ^|c|d / Ford|e|"},
		{DeleteRow, 2, 1, "Site|Rooms|< / ^|North|South / Mill|c|d / Ford|e|"},
		{MergeRows, 2, 1, "Site|Rooms|< / ^|North|South / Mill|a⏎c|b⏎d / Ford|e|"},
		{MergeRows, 3, 1, "Site|Rooms|< / ^|North|South / Mill⏎Ford|a|b / ^|c⏎e|d"},
		{MergeColumns, 2, 1, "Site|Rooms / ^|North South / Mill|a b / ^|c d / Ford|e"},
	} {
		t.Run(fmt.Sprint(c.action, c.row, c.col), func(t *testing.T) {
			d := sitDown(t, "Ada", newLog(t), scanned(spanned))
			d.do(d.at(c.action, c.row, c.col))
			d.expect(c.want)
			if d.Tally().Flagged != 1 {
				t.Errorf("the doubt about e was lost or spread: %+v", d.Tally())
			}
		})
	}
}

func TestMarkingRows(t *testing.T) {
	d := sitDown(t, "Ada", newLog(t), scanned("Goods|Crates\nApples|120\nPears|48\nLeft|170"))
	for row, kind := range map[int]table.RowKind{0: table.Header, 3: table.Total} {
		e := d.at(MarkRow, row, 0)
		e.Kind = string(kind)
		d.do(e)
	}
	if got := d.table(); got.HeaderRows != 1 || got.Columns[1].Name != "Crates" || got.Rows[3].Kind != table.Total || d.Tally().FailedChecks != 1 {
		t.Errorf("%+v, %+v, %+v", got.Columns, got.Rows, got.Checks)
	}
}

func TestAColumnIsSplitWhereItsWordsLie(t *testing.T) {
	for _, degrees := range []int{0, 90, 180, 270} {
		shown := func(b page.Box) page.Box { return turn(b, -degrees) }
		doc := moved(scanned("Goods|In Out\n===\nPears|12 30⏎7\nPlums|45\nFigs|8 9"), shown)
		doc.Pages[0].Turn = degrees
		p := page.Page{Number: 1}
		for _, at := range [][2]float64{{160, 55}, {220, 55}, {160, 72}, {220, 72}, {220, 81}, {220, 95}} {
			p.Words = append(p.Words, page.Word{Box: shown(page.Box{X0: at[0], Top: at[1], X1: at[0] + 15, Bottom: at[1] + 8})})
		}
		d := sitDown(t, "Ada", newLog(t), doc)
		e := d.at(SplitColumn, 1, 1)
		e.Share, e.Cuts = 0.5, CutColumn(&d.Document, d.table(), 1, 0.5, []page.Page{p})
		d.do(e)
		d.expect("Goods|In|Out / Pears|12|30⏎7 / Plums||45 / Figs|8 9|")
		if want := shown(page.Box{X0: 200, Top: 90, X1: 250, Bottom: 110}); d.cell(2, 2).BBox != want || d.cell(2, 2).Value != "45" {
			t.Errorf("turned by %d, the cell is %+v", degrees, d.cell(2, 2))
		}
		if d.table().Columns[2].Name != "Out" || len(d.cell(3, 1).Flags) == 0 {
			t.Errorf("%+v; the cell whose words were not found has the flags %v", d.table().Columns, d.cell(3, 1).Flags)
		}
	}
}

func wordsOf(t *table.Table) []string {
	var words []string
	for _, c := range t.Cells {
		words = append(words, strings.Fields(c.Text)...)
	}
	slices.Sort(words)
	return words
}

// Every run draws the same edits. Pass -rapid.seed=0 to try others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestAnyEditsLeaveAWholeGrid(t *testing.T) {
	actions := []Action{InsertRowAbove, InsertRowBelow, DeleteRow, MergeRows, MergeColumns, SplitColumn, SetText}
	machine := scanned(spanned)
	rapid.Check(t, func(t *rapid.T) {
		result := Result{Document: machine}
		for range rapid.IntRange(1, 10).Draw(t, "edits") {
			before := &result.Document.Tables[0]
			cell := rapid.SampledFrom(before.Cells).Draw(t, "cell")
			// The number keeps a doubtful cell that is merged with it from taking another's spelling.
			typed := fmt.Sprint("typed ", len(result.Entries))
			e := Entry{Seq: len(result.Entries) + 1, Action: rapid.SampledFrom(actions).Draw(t, "action"), Place: placeOf(&cell), Old: cell.Text, New: typed, Share: 0.5}
			if err := (&draft{Document: result.Document}).complete(&e); err != nil {
				t.Fatal(err)
			}
			next := Apply(machine, append(result.Entries, e), pipeline.Options{})
			after := &next.Document.Tables[0]
			if len(next.Document.Unplaced) > 0 {
				if e.Action == SetText || drawn(after) != drawn(before) {
					t.Fatalf("%s was refused, and gave %s", e.Action, drawn(after))
				}
				continue
			}
			positions := 0
			for _, c := range after.Cells {
				positions += c.RowSpan * c.ColSpan
			}
			switch {
			case positions != len(after.Rows)*len(after.Columns) || strings.Contains(drawn(after), "HOLE"):
				t.Fatalf("%s broke the grid: %s", e.Action, drawn(after))
			case e.Action == SetText && CellAt(after, cell.Row, cell.Col).Text != typed:
				t.Fatalf("the text went elsewhere: %s", drawn(after))
			case e.Action != SetText && e.Action != DeleteRow && !slices.Equal(wordsOf(before), wordsOf(after)):
				t.Fatalf("%s lost text: %s", e.Action, drawn(after))
			}
			result = next
		}
	})
}
