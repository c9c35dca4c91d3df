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

func TestTaggedCellWithFiguresUnderEachOtherIsDoubted(t *testing.T) {
	pages := book(`
Kiln    |  Lit<b>
North   | 1964
South   | 1971
East    | 1980
West    |  197
             9`)
	words := pages[0].Words
	words[len(words)-1].Cell = words[len(words)-2].Cell
	found := only(t, pages)
	wantSource(t, found, page.SourceTags, "")
	same(t, "doubts", found.Grid()[4][1].Doubts, page.LayoutUnsure)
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

func TestTaggedCaptionIsTheTitle(t *testing.T) {
	doc := expect(t, book(`
Table 4. Kilns|<b>
Kiln          |  Fired<b>
North         |  1,204
South         |    866`), "\nKiln|Fired\nNorth|1,204\nSouth|866")
	if got := doc.Tables[0]; got.Source != page.SourceTags || got.Title != "Table 4. Kilns" || got.HeaderRows != 1 {
		t.Errorf("source %q, title %q, %d header rows", got.Source, got.Title, got.HeaderRows)
	}
}

// lineBox is the place of a line of a drawn page, with the leading around it.
func lineBox(line int) page.Box {
	y := top + leading*float64(line) - (leading-size)/2
	return page.Box{X0: left - 4, Top: y, X1: left + 36*pitch, Bottom: y + leading}
}

func TestShadeMakesAHeaderThatIsNotTagged(t *testing.T) {
	for name, c := range map[string]struct {
		shaded []int
		want   int
	}{"the first row": {[]int{0}, 1}, "stripes": {[]int{0, 2}, 0}, "none": {nil, 0}} {
		pages := book("\nKiln |Glaze\nNorth|Celadon\nSouth|Tenmoku\nEast |Shino")
		for _, line := range c.shaded {
			pages[0].Fills = append(pages[0].Fills, page.Fill{Box: lineBox(line), Grey: 0.9})
		}
		if got := expect(t, pages, "\nKiln|Glaze\nNorth|Celadon\nSouth|Tenmoku\nEast|Shino").Tables[0].HeaderRows; got != c.want {
			t.Errorf("%s: %d header rows, want %d", name, got, c.want)
		}
	}
}

func TestRowsBesideATaggedStubHeadAreHeadings(t *testing.T) {
	pages := book(`
Kiln    |Pots at a heat of<b>
        |  1,100|   1,260
North   |    204|      31
South   |    866|      12`)
	tagged := pages[0].Tagged
	tagged[0].RowSpan, tagged[1].ColSpan = 2, 2
	if got := expect(t, pages, "\nKiln|Pots at a heat of|<\n^|1,100|1,260\nNorth|204|31\nSouth|866|12").Tables[0].HeaderRows; got != 2 {
		t.Errorf("%d header rows", got)
	}
}

func TestLinesOfARuledCellAreNoRows(t *testing.T) {
	pages := book(`
Kiln    |Works     |  Cost<b>
        |NEW DOOR  |
North   |AND FLUE  | 1,204
        |SHELVES   |
South   |AND PROPS |   866
        |BURNER    |
East    |AND HOSE  | 2,450`)
	for _, line := range []int{0, 1, 3, 5, 7} {
		b := lineBox(line)
		b.Bottom = b.Top + 0.5
		pages[0].Rules = append(pages[0].Rules, page.Rule{Box: b})
	}
	for _, x := range []float64{left - 4, left + 8.5*pitch, left + 19.5*pitch, left + 36*pitch} {
		pages[0].Rules = append(pages[0].Rules, page.Rule{Box: page.Box{X0: x, Top: lineBox(0).Top, X1: x + 0.5, Bottom: lineBox(7).Top}})
	}
	doc := expect(t, pages, "\nKiln|Works|Cost\nNorth|NEW DOOR/AND FLUE|1,204\nSouth|SHELVES/AND PROPS|866\nEast|BURNER/AND HOSE|2,450")
	wantSource(t, doc.Tables[0], page.SourceText, "disagree")
}
