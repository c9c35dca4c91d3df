package geometry_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

const (
	kilnsHeader = `
Kiln      Glaze               Fired    Broken<b>`
	kilnsStart = kilnsHeader + `
North     Celadon             1,204        31
South     Tenmoku               866        12
East      Shino               2,450        58
West      Ash                   712         9`
	kilnsEnd = `
Yard      Salt                  301         4
Loft      Raku                   95        22
Shed      Tin white             640        17`
	kilnsTypedStart = `
Kiln|Glaze|Fired|Broken
North|Celadon|1,204|31
South|Tenmoku|866|12
East|Shino|2,450|58
West|Ash|712|9`
	kilnsTypedEnd = `
Yard|Salt|301|4
Loft|Raku|95|22
Shed|Tin white|640|17`
	kilnsTotal = `
Total                         5,232       110<b>`
)

func TestContinuedTableIsOne(t *testing.T) {
	for name, pages := range map[string][]page.Page{
		"header repeated": book(kilnsStart, kilnsHeader+kilnsEnd),
		"no header":       book(kilnsStart, kilnsEnd),
		"footers and notes": book(
			"Firings<h>\n"+kilnsStart+"\n                           Continued overleaf\n\nMoss Pottery                     Page 1 of 2",
			"Firings (continued)<h>\n"+kilnsHeader+kilnsEnd+"\n\n\nMoss Pottery                     Page 2 of 2"),
		"title repeated": book("Firings<h>\n"+kilnsStart, "Firings<h>\n"+kilnsHeader+kilnsEnd),
		"German note":    book("Brände<h>\n"+kilnsStart, "Brände - Fortsetzung<h>\n"+kilnsHeader+kilnsEnd),
		"running head with a clock": book(
			"MOSS POTTERY   RUN 10:41:07   PAGE 1\n\n"+kilnsStart, "MOSS POTTERY   RUN 10:41:09   PAGE 2\n\n"+kilnsHeader+kilnsEnd),
	} {
		t.Run(name, func(t *testing.T) {
			got := expect(t, pages, kilnsTypedStart+kilnsTypedEnd).Tables[0]
			if !slices.Equal(got.Pages, []int{1, 2}) || len(got.Regions) != 2 || got.HeaderRows != 1 || got.Cells[len(got.Cells)-1].Page != 2 {
				t.Errorf("pages %v, regions %v, %d header rows", got.Pages, got.Regions, got.HeaderRows)
			}
		})
	}
}

func TestNoStitchKeepsPagesApart(t *testing.T) {
	expectWith(t, book(kilnsStart, kilnsHeader+kilnsEnd), geometry.Options{NoStitch: true}, kilnsTypedStart, "\nKiln|Glaze|Fired|Broken"+kilnsTypedEnd)
}

func TestLookAlikeTablesStayTwo(t *testing.T) {
	for name, pages := range map[string][]page.Page{
		"another title":      book("Spring firings<h>\n"+kilnsStart, "Autumn firings<h>\n"+kilnsHeader+kilnsEnd),
		"another number":     book("Table 1\n"+kilnsStart, "Table 2\n"+kilnsHeader+kilnsEnd),
		"another account":    book("Firings<h>\nStudio: 4471\n"+kilnsStart, "Firings<h>\nStudio: 5902\n"+kilnsHeader+kilnsEnd),
		"another name":       book("Firings<h>\nPotter: Moss\n"+kilnsStart, "Firings<h>\nPotter: Reed\n"+kilnsHeader+kilnsEnd),
		"folios start again": book(kilnsStart+"\n\n\nPage 1 of 1", kilnsHeader+kilnsEnd+"\n\n\nPage 1 of 1"),
		"row count":          book(kilnsStart+"\n\n4 records listed", kilnsHeader+kilnsEnd),
		"prose after": book(kilnsStart+"\n\nThe north kiln was relined in March and has fired\nevenly since, so we expect fewer losses next year.\n\n\n",
			kilnsHeader+kilnsEnd),
	} {
		t.Run(name, func(t *testing.T) { expect(t, pages, kilnsTypedStart, "\nKiln|Glaze|Fired|Broken"+kilnsTypedEnd) })
	}
	t.Run("closed by its total", func(t *testing.T) {
		expect(t, book(kilnsStart+kilnsTotal, kilnsHeader+kilnsEnd), kilnsTypedStart+"\nTotal||5,232|110", "\nKiln|Glaze|Fired|Broken"+kilnsTypedEnd)
	})
	t.Run("headings in another order", func(t *testing.T) {
		other := strings.NewReplacer(" Fired", "Broken", "Broken", " Fired").Replace(kilnsHeader)
		expect(t, book(kilnsStart, other+kilnsEnd), kilnsTypedStart, "\nKiln|Glaze|Broken|Fired"+kilnsTypedEnd)
	})
	t.Run("other headings", func(t *testing.T) {
		other := strings.Replace(kilnsHeader, "Broken", "  Sold", 1)
		expect(t, book(kilnsStart, other+kilnsEnd), kilnsTypedStart, "\nKiln|Glaze|Fired|Sold"+kilnsTypedEnd)
	})
}

func TestColumnEmptyOnOnePageIsKept(t *testing.T) {
	expect(t, book(kilnsStart, `
          Salt                  301         4
          Raku                   95        22
          Tin white             640        17`), kilnsTypedStart+`
|Salt|301|4
|Raku|95|22
|Tin white|640|17`)
	expect(t, book(kilnsStart, `
Yard      Salt                              4
Loft      Raku                             22
Shed      Tin white                        17`), kilnsTypedStart+`
Yard|Salt||4
Loft|Raku||22
Shed|Tin white||17`)
}

func TestSingleRowOnEitherSideOfTheBreak(t *testing.T) {
	total := "\nTotal||5,232|110"
	t.Run("last row alone", func(t *testing.T) { expect(t, book(kilnsStart, kilnsTotal), kilnsTypedStart+total) })
	t.Run("last row under a header", func(t *testing.T) { expect(t, book(kilnsStart, kilnsHeader+kilnsTotal), kilnsTypedStart+total) })
	t.Run("first row at the foot", func(t *testing.T) {
		expect(t, book(strings.Repeat("\n", 20)+kilnsHeader+"\nNorth     Celadon             1,204        31", kilnsHeader+kilnsEnd),
			"\nKiln|Glaze|Fired|Broken\nNorth|Celadon|1,204|31"+kilnsTypedEnd)
	})
	t.Run("prose is not a row", func(t *testing.T) {
		expect(t, book(kilnsStart, "Losses fell in 2024 to 110 pots of 5,232 fired."), kilnsTypedStart)
	})
}

func TestRowSplitByTheBreakIsRejoined(t *testing.T) {
	want := strings.Replace(kilnsTypedStart, "Ash", "Ash/over slip", 1) + kilnsTypedEnd
	rest := "\n          over slip"
	t.Run("under the header", func(t *testing.T) { expect(t, book(kilnsStart, kilnsHeader+rest+kilnsEnd), want) })
	t.Run("no header", func(t *testing.T) { expect(t, book(kilnsStart, rest+kilnsEnd), want) })
}

func TestGroupLabelsKeepTheirRowsOnALaterPage(t *testing.T) {
	const header = "\nKiln     Inputs     Fired   Broken<b>"
	expect(t, book(header+`
North    Top         204       31
         Middle      866       12
         Low          95       22
South    Top         310        4
         Middle       77        1`, header+`
         Low         640       17
East     Top         712        9
         Middle      301        4`), `
Kiln|Inputs|Fired|Broken
North|Top|204|31
|Middle|866|12
|Low|95|22
South|Top|310|4
|Middle|77|1
|Low|640|17
East|Top|712|9
|Middle|301|4`)
}

func TestPagesThatAllBreakEarlyAreOneTable(t *testing.T) {
	const blank = "\n\n\n\n\n\n\n\n\n\n\n\n"
	rows := strings.TrimPrefix(glazesTyped, "\nGlaze|Fired|Broken")
	expect(t, book(glazes+blank, glazes+blank, glazes+"\nTotal            6,495      195"+blank), glazesTyped+rows+rows+"\nTotal|6,495|195")
}

func TestCarriedRowsStayRows(t *testing.T) {
	expect(t, book(
		kilnsStart+"\n          Carried forward     5,232       110",
		kilnsHeader+"\n          Brought forward     5,232       110"+kilnsEnd,
	), kilnsTypedStart+"\n|Carried forward|5,232|110\n|Brought forward|5,232|110"+kilnsTypedEnd)
}

func TestSectionTotalAtTheFootDoesNotEndTheTable(t *testing.T) {
	doc := geometry.Tables(book(kilnsHeader+`
Gas<b>
North     Celadon             1,204        31
South     Tenmoku               866        12
          Total gas           2,070        43`, kilnsHeader+"\nWood<b>"+kilnsEnd+`
          Total wood          1,036        43`), geometry.Options{})
	if len(doc.Tables) != 1 || len(doc.Tables[0].Rows) != 10 {
		t.Fatalf("%d tables, the first:%s", len(doc.Tables), typed(&doc.Tables[0]))
	}
}

func TestNothingIsJoinedOverAGap(t *testing.T) {
	failed := book(kilnsStart, "", kilnsHeader+kilnsEnd)
	failed[1] = page.Page{Number: 2, Error: "the page is damaged"}
	for name, pages := range map[string][]page.Page{
		"failed page":     failed,
		"page not chosen": {failed[0], failed[2]},
		"folio skipped":   book(kilnsStart+"\n\n\nPage 1 of 3", kilnsHeader+kilnsEnd+"\n\n\nPage 3 of 3"),
	} {
		t.Run(name, func(t *testing.T) {
			for _, got := range expect(t, pages, kilnsTypedStart, "\nKiln|Glaze|Fired|Broken"+kilnsTypedEnd).Tables {
				if len(got.Remarks) != 1 || !strings.Contains(got.Remarks[0], "missing") {
					t.Errorf("remarks %q", got.Remarks)
				}
			}
		})
	}
}

func TestBlankBackOfASheetIsNoGap(t *testing.T) {
	pages := book(kilnsStart, "", kilnsEnd)
	pages[1].Blank = true
	expect(t, pages, kilnsTypedStart+kilnsTypedEnd)
}

func TestScannedPagesShiftAndAreMisread(t *testing.T) {
	for name, second := range map[string]string{"misread header": strings.Replace(kilnsHeader, "Kiln", "Ki1n", 1) + kilnsEnd, "no header": kilnsEnd} {
		t.Run(name, func(t *testing.T) {
			pages := book(kilnsStart, second)
			pages[1] = moved(pages[1], 23, -6)
			for _, p := range pages {
				for i := range p.Words {
					p.Words[i].Scanned, p.Words[i].Confidence = true, 0.99
				}
			}
			expect(t, pages, kilnsTypedStart+kilnsTypedEnd)
		})
	}
}

func TestWideTableIsJoinedSideways(t *testing.T) {
	const first = `
Kiln            January      February      March<b>
North             1,204           980      1,115
South               866           702        931
East              2,450         2,118      2,307`
	const joined = `
Kiln|January|February|March|April|May|June
North|1,204|980|1,115|1,001|1,342|870
South|866|702|931|655|790|804
East|2,450|2,118|2,307|1,990|2,204|2,561`
	const second = `
Kiln              April           May       June<b>
North             1,001         1,342        870
South               655           790        804
East              1,990         2,204      2,561`
	t.Run("by its stub", func(t *testing.T) { expect(t, book(first, second), joined) })
	t.Run("by its rows", func(t *testing.T) {
		expect(t, book(first, `
April           May       June<b>
1,001         1,342        870
  655           790        804
1,990         2,204      2,561`), joined)
	})
	lower := strings.NewReplacer("North", "Yard ", "South", "Loft ", "East", "Shed")
	_, body, _ := strings.Cut(strings.TrimPrefix(joined, "\n"), "\n")
	both := joined + "\n" + strings.ReplaceAll(lower.Replace(body), " ", "")
	t.Run("across then down", func(t *testing.T) { expect(t, book(first, second, lower.Replace(first), lower.Replace(second)), both) })
	t.Run("down then across", func(t *testing.T) { expect(t, book(first, lower.Replace(first), second, lower.Replace(second)), both) })
	t.Run("not under another title", func(t *testing.T) {
		if doc := geometry.Tables(book("Fired<h>\n"+first, "Sold<h>\n"+second), geometry.Options{}); len(doc.Tables) != 2 {
			t.Errorf("%d tables", len(doc.Tables))
		}
	})
}

func longBook(pages int) []page.Page {
	pictures := make([]string, pages)
	for i := range pictures {
		pictures[i] = kilnsHeader + strings.Repeat(kilnsEnd, 12) + fmt.Sprintf("\n\n\nPage %d of %d", i+1, pages)
	}
	return book(pictures...)
}

func TestLongTableKeepsEveryRow(t *testing.T) {
	doc := geometry.Tables(longBook(40), geometry.Options{})
	if len(doc.Tables) != 1 || len(doc.Tables[0].Rows) != 1+40*36 {
		t.Fatalf("%d tables, the first of %d rows", len(doc.Tables), len(doc.Tables[0].Rows))
	}
}

// BenchmarkPages shows that the time for a page does not grow with their number.
func BenchmarkPages(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			pages := longBook(n)
			for b.Loop() {
				geometry.Tables(pages, geometry.Options{})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/page")
		})
	}
}

func TestAProfilesWordForATotalEndsATable(t *testing.T) {
	pages := book(kilnsStart+"\nYhteensä                      5,232       110", kilnsHeader+kilnsEnd)
	unknown, known := geometry.Tables(pages, geometry.Options{}), geometry.Tables(pages, geometry.Options{Labels: map[string][]string{"total": {"Yhteensä"}}})
	if len(unknown.Tables) != 1 || len(known.Tables) != 2 {
		t.Errorf("%d tables without the word and %d with it, want 1 and 2", len(unknown.Tables), len(known.Tables))
	}
}
