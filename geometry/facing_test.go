package geometry_test

import (
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

const (
	leftHeader  = "\nNo.   Glaze                         Bisque       Glost<b>"
	rightHeader = "\nRaku       Salt       Soda       Wood       Gas      No.<b>"
	firstLeft   = leftHeader + `
1     Celadon                        1,204         980
2     Shino                            866         702
3     Tenmoku                        2,450       2,118
4     Ash                              712         640`
	firstRight = rightHeader + `
  31        204         17         88        12        1
  12        311         40         61        75        2
  58        120         19         93        30        3
   9         77         22         14        46        4`
	firstSpread = `
No.|Glaze|Bisque|Glost|Raku|Salt|Soda|Wood|Gas|No.
1|Celadon|1,204|980|31|204|17|88|12|1
2|Shino|866|702|12|311|40|61|75|2
3|Tenmoku|2,450|2,118|58|120|19|93|30|3
4|Ash|712|640|9|77|22|14|46|4`
)

func TestFacingPagesAreOneTable(t *testing.T) {
	pages := book(firstLeft, firstRight)
	pages[1] = moved(pages[1], -14, 9)
	same(t, "pages", expect(t, pages, firstSpread).Tables[0].Pages, 1, 2)
	if doc := geometry.Tables(pages, geometry.Options{NoStitch: true}); len(doc.Tables) != 2 {
		t.Errorf("%d tables without stitching", len(doc.Tables))
	}
}

func TestTablesWithTheirLabelsLastDoNotFace(t *testing.T) {
	doc := geometry.Tables(book(`
 Won     Lost     Total     Potter<b>
 247       30       277     Ash Lane
 171       26       197     Bell Works
  12        1        13     Clay Pits`, `
Home     Away     Drawn     Total     Kiln<b>
 251       22         4       277     North Yard
 150       19         0       169     Lower Shed
  31        2         1        34     East Yard`), geometry.Options{})
	same(t, "tables", []int{len(doc.Tables)}, 2)
}

func TestSpreadsGoOnDownwards(t *testing.T) {
	expect(t, book(firstLeft, firstRight, leftHeader+`
5     Oribe                            301         288
6     Tin white                        640         515
7     Copper red                        95          61`, rightHeader+`
  44        102         35         27        18        5
  71        260         11         52        64        6
  16         48         83         39        20        7`), firstSpread+`
5|Oribe|301|288|44|102|35|27|18|5
6|Tin white|640|515|71|260|11|52|64|6
7|Copper red|95|61|16|48|83|39|20|7`)
}

func TestRowThatOnePageLacksIsDoubtedAndShiftsNoOther(t *testing.T) {
	found := expect(t, book(firstLeft+"\n5     Oribe                            301         288\n6     Tin white                        640         515", firstRight+`

  71        260         11         52        64        6`), firstSpread+"\n5|Oribe|301|288||||||\n6|Tin white|640|515|71|260|11|52|64|6").Tables[0]
	same(t, "doubts of the lone row", found.Grid()[5][2].Doubts, page.LayoutUnsure)
	same(t, "doubts of the next", found.Grid()[6][2].Doubts)
}

func TestPanelsThatRepeatTheirHeaderAreOneTable(t *testing.T) {
	const rule, header = "\n───────────────────────────", "\n│Glaze   │ Fired │ Broken │"
	expect(t, ruled("\nNorth kiln"+rule+header+rule+"\n│Celadon │   204 │     31 │"+rule+"\n│Shino   │   866 │     12 │"+rule+
		"\n\nSouth kiln"+rule+header+rule+"\n│Celadon │   310 │      4 │"+rule+"\n│Shino   │    77 │      1 │"+rule), `
Glaze|Fired|Broken
North kiln|<|<
Celadon|204|31
Shino|866|12
South kiln|<|<
Celadon|310|4
Shino|77|1`)
}

func TestARightPageDoesNotFaceTheNextLeftOne(t *testing.T) {
	if doc := geometry.Tables(book(firstRight, firstLeft), geometry.Options{}); len(doc.Tables) != 2 {
		t.Errorf("%d tables", len(doc.Tables))
	}
}

func TestAFacingPageKeepsTheColumnsOfItsHalfOfTheTemplate(t *testing.T) {
	var opts geometry.Options
	for col, c := range expect(t, book(firstLeft, firstRight), firstSpread).Tables[0].Grid()[2] {
		opts.Template = append(opts.Template, geometry.TemplateColumn{Width: c.BBox.Width(), Figures: col != 1, Facing: col == 4})
	}
	expectWith(t, book(firstLeft, `
Raku       Salt                  Wood       Gas      No.<b>
  31        204                    88        12        1
  12        311                    61        75        2
  58        120                    93        30        3
   9         77                    14        46        4`), opts, `
No.|Glaze|Bisque|Glost|Raku|Salt||Wood|Gas|No.
1|Celadon|1,204|980|31|204||88|12|1
2|Shino|866|702|12|311||61|75|2
3|Tenmoku|2,450|2,118|58|120||93|30|3
4|Ash|712|640|9|77||14|46|4`)
}
