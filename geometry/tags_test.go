package geometry_test

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func wantSource(t *testing.T, got table.Table, source page.Source, remark string) {
	t.Helper()
	if remarks := strings.Join(got.Remarks, " "); got.Source != source || !strings.Contains(remarks, remark) || remark == "" && remarks != "" {
		t.Errorf("source %q with remarks %q, want %q with %q", got.Source, remarks, source, remark)
	}
}

func TestTagsPartWhatPositionsCannot(t *testing.T) {
	doc := expect(t, book(`
Day|Glaze|Fired<b>
Mon|Shino|1,204
Tue|Raku |  866`), "\nDay|Glaze|Fired\nMon|Shino|1,204\nTue|Raku|866")
	wantSource(t, doc.Tables[0], page.SourceTags, "")
}

func TestEmptyCellsWithoutTagsAreRestored(t *testing.T) {
	doc := expect(t, book(`
Kiln    |  Fired|  Broken|   Sold<b>
North   |  1,204|      31|    900
South   |              12|    410
East    |  2,450|           2,000
West    |    712|       9`), `
Kiln|Fired|Broken|Sold
North|1,204|31|900
South||12|410
East|2,450||2,000
West|712|9|`)
	wantSource(t, doc.Tables[0], page.SourceTags, "leave out empty cells")
}

func TestUndeclaredSpanIsMended(t *testing.T) {
	doc := expect(t, book(`
Kiln    | Pots in the year|<b>
        |  Fired|  Broken<b>
North   |  1,204|     310
South   |    866|     120`), "\nKiln|Pots in the year|<\n|Fired|Broken\nNorth|1,204|310\nSouth|866|120")
	wantSource(t, doc.Tables[0], page.SourceTags, "no spans")
	if got := doc.Tables[0].Columns[2].Name; got != "Pots in the year: Broken" {
		t.Errorf("name %q", got)
	}
}

func TestSpacerAndSignColumnsAreFolded(t *testing.T) {
	doc := expect(t, book(`
Item    | | |  2024| | | |  2023|<b>
Sales   | |$| 1,204| | |$|   980|
Clay    | | |  (311|)| | |  (290|)
Profit  | |$|   893| | |$|   690|`), "\nItem|2024|2023\nSales|$ 1,204|$ 980\nClay|(311)|(290)\nProfit|$ 893|$ 690")
	wantSource(t, doc.Tables[0], page.SourceTags, "signs")
}

func TestRangeInThreeCellsIsOne(t *testing.T) {
	pages := book(`
Glaze  |Cone| | |Fired<b>
Shino  |   8|–|10|  866
Celadon|   9|–|11|1,204`)
	for i := range pages[0].Words {
		// The bars take no room.
		if w := &pages[0].Words[i]; w.Text == "–" {
			w.Box = w.Box.Grow(pitch-1, 0)
		}
	}
	wantSource(t, expect(t, pages, "\nGlaze|Cone|Fired\nShino|8–10|866\nCeladon|9–11|1,204").Tables[0], page.SourceTags, "")
}

func TestTypedRuleIsNoRow(t *testing.T) {
	doc := expect(t, book(`
Kiln    |  Fired<b>
--------|-------
North   |  1,204
South   |    866
        |=======
Total   |  2,070`), "\nKiln|Fired\nNorth|1,204\nSouth|866\nTotal|2,070")
	if rows := doc.Tables[0].Rows; !rows[3].Ruled || rows[2].Ruled {
		t.Errorf("rows %v", rows)
	}
}

func TestWrongTagsAreNoWorseThanNone(t *testing.T) {
	const picture = `
Kiln     |Glaze            |  Fired|   Broken<b>
North    |Celadon          |  1,204|       31
South    |Tenmoku          |    866|       12
East     |Shino            |  2,450|       58
West     |Ash              |    712|        9`
	for name, spoil := range map[string]func(cell *page.TaggedCell){
		"a table for each row":   func(c *page.TaggedCell) { c.Table, c.Row = c.Row+1, 0 },
		"fragments of rows":      func(c *page.TaggedCell) { c.Table, c.Row = c.Row/3+1, c.Row%3 },
		"all in one row":         func(c *page.TaggedCell) { c.Row, c.Col = 0, 4*c.Row+c.Col },
		"rows and columns mixed": func(c *page.TaggedCell) { c.Row, c.Col = c.Col, c.Row },
		"two figures swapped": func(c *page.TaggedCell) {
			if c.Row == 2 && c.Col > 1 {
				c.Col = 5 - c.Col
			}
		},
		"a figure in the wrong row": func(c *page.TaggedCell) {
			if c.Col == 2 && (c.Row == 1 || c.Row == 2) {
				c.Row = 3 - c.Row
			}
		},
		"spans beyond reason": func(c *page.TaggedCell) { c.RowSpan, c.ColSpan = 1<<40, 1<<40 },
	} {
		t.Run(name, func(t *testing.T) {
			pages := book(picture)
			for i := range pages[0].Tagged {
				spoil(&pages[0].Tagged[i])
			}
			wantSource(t, expect(t, pages, kilnsTypedStart).Tables[0], page.SourceText, "set aside")
		})
	}
	t.Run("last rows untagged", func(t *testing.T) {
		at := strings.Index(picture, "East")
		doc := expect(t, book(picture[:at]+strings.ReplaceAll(picture[at:], "|", " ")), kilnsTypedStart)
		wantSource(t, doc.Tables[0], page.SourceText, "only part")
	})
}

func TestLayoutTagsMakeNoTable(t *testing.T) {
	expect(t, book(`
1.|Wedge the clay until no air is left in it.
2.|Centre it on the wheel with wet hands.
3.|Let the pot dry slowly under a cloth.`))
	expect(t, book(`Moss Pottery      |Open on weekdays`))
}

func TestTaggedTableGoesOnOverPages(t *testing.T) {
	pages := book(`
Kiln    |Notes         |  Fired<b>
North   |Relined       |  1,204
South   |Door warped,  |    866`, `
Kiln     Notes            Fired<b>
        |Hinge too     |
East    |New burner    |  2,450`)
	for i := range pages[1].Tagged {
		pages[1].Tagged[i].Row += 2
	}
	doc := expect(t, pages, "\nKiln|Notes|Fired\nNorth|Relined|1,204\nSouth|Door warped,/Hinge too|866\nEast|New burner|2,450")
	wantSource(t, doc.Tables[0], page.SourceTags, "")
}

func TestOverridesOutrankTags(t *testing.T) {
	pages := book("\nDay|Glaze|Fired<b>\nMon|Shino|1,204\nTue|Raku |  866")
	expectWith(t, pages, geometry.Options{Columns: []float64{left + 9.5*pitch}}, "\nDay Glaze|Fired\nMon Shino|1,204\nTue Raku|866")
}
