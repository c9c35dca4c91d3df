package geometry_test

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

const across = "\n─────────────────────────────────────────────────"

func TestTextThatWrapsBesideRuledRowsIsOneCell(t *testing.T) {
	const short = "\n                    ─────────────────────────────"
	expect(t, ruled(across+"\n│Reason             │Account        │     Change│"+across+`
│The kiln was bought│Plant          │  12,400.00│`+short+`
│On credit, and Ash │Creditors      │  -9,100.00│`+short+`
│Lane Bank lent the │               │           │
│Rest of its price, │Loans          │  -3,300.00│
│For three years    │               │           │`+across), `
Reason|Account|Change
The kiln was bought/On credit, and Ash/Lane Bank lent the/Rest of its price,/For three years|Plant|12,400.00
^|Creditors|-9,100.00
^|Loans|-3,300.00`)
}

func TestFormWhoseRowsHaveOtherWallsGetsTheFewestColumns(t *testing.T) {
	expect(t, ruled(across+`
│Members  │    412│Guests this year     │     37│`+across+`
│Name        │Town       │   Shares│     Paid in│`+across+`
│Ash Lane    │Leek       │    1,200│      600.00│`+across+`
│Bell Works  │Stone      │      850│      425.00│`+across+`
│Notes                   │None                  │`+across), `
Members|412|Guests this year|37
Name|Town|Shares|Paid in
Ash Lane|Leek|1,200|600.00
Bell Works|Stone|850|425.00
Notes|<|None|<`)
}

func TestRowsThatShareABoxStayApart(t *testing.T) {
	expect(t, ruled(across+"\n│Kiln               │Fuel           │      Loads│"+across+`
│North              │Gas            │        120│
│South              │Wood           │         85│`+across+`
│Yard               │Gas            │         14│`+across+`
│Shed               │Coal           │          9│`+across), "\nKiln|Fuel|Loads\nNorth|Gas|120\nSouth|Wood|85\nYard|Gas|14\nShed|Coal|9")
}

func TestRuledPropertiesWithColonsAreATable(t *testing.T) {
	expect(t, ruled(across+"\n Maker:          Ash Lane Works"+across+"\n Fuel:           gas, or wood at need"+across+
		"\n Chamber:        two cubic metres"+across+"\n Door:           on the long side"+across+"\n Flue:           brick"+across),
		"\nMaker:|Ash Lane Works\nFuel:|gas, or wood at need\nChamber:|two cubic metres\nDoor:|on the long side\nFlue:|brick")
}

func TestNumberedEntriesInAGridAreATable(t *testing.T) {
	expect(t, ruled(across+"\n│[1] Ash    │Notes on glazes, second printing   │"+across+"\n│[2] Bell   │The kiln and its flue              │"+
		across+"\n│[3] Clay   │Pits of the northern counties      │"+across),
		"\n[1] Ash|Notes on glazes, second printing\n[2] Bell|The kiln and its flue\n[3] Clay|Pits of the northern counties")
}

func TestLetteredMeasuresOfADataSheetAreATable(t *testing.T) {
	expect(t, ruled(across+"\n A.  Height                     8ft-4in/2550mm"+across+"\n B.  Length                    19ft-4in/5900mm"+across+
		"\n C.  Width of door               2ft-1in/635mm"+across+"\n D.  Flue                        1ft-3in/380mm"+across),
		"\nA.|Height|8ft-4in/2550mm\nB.|Length|19ft-4in/5900mm\nC.|Width of door|2ft-1in/635mm\nD.|Flue|1ft-3in/380mm")
}

func TestAmountInAnotherCurrencyStaysInItsRow(t *testing.T) {
	found := only(t, book(`
Date      Details           Amount      Balance
1 May     Clay          120.00 EUR     1,880.00
2 May     Cobalt         28.32 EUR     1,851.68
                         30.77 USD
                    1.0863 USD/EUR
3 May     Wood           80.00 EUR     1,771.68`))
	paid := found.Grid()[2][2]
	same(t, "text", []string{paid.Text}, "28.32 EUR\n30.77 USD\n1.0863 USD/EUR")
	same(t, "doubts", paid.Doubts, page.LayoutUnsure)
}

func TestRangeThatWrapsInItsBoxIsNotDoubted(t *testing.T) {
	doc := expect(t, ruled(across+"\n│Kiln               │Fuel           │       Heat│"+across+`
│North              │Gas            │    950.5 -│
│                   │               │     1020.0│`+across+`
│South              │Wood           │    880.5 -│
│                   │               │      940.0│`+across), "\nKiln|Fuel|Heat\nNorth|Gas|950.5 -/1020.0\nSouth|Wood|880.5 -/940.0")
	same[page.Doubt](t, "doubts", doc.Tables[0].Grid()[1][2].Doubts)
}

func TestFirstRowWhoseFiguresDifferByOneIsNoHeading(t *testing.T) {
	found := only(t, book(`
Years      Ash  Bell  Clay  Dale  Elm
1975-79     19    16    17    16   17
1980-84     19    16    16    16   17
1985-89     19    15    16    16   16
1990-94     18    16    16    16   16`))
	same(t, "header rows", []int{found.HeaderRows}, 1)
}

func TestRuledContentsAreNoTable(t *testing.T) {
	picture := "\nContents<h>\n" + across
	for _, entry := range []string{"Digging the clay|4", "Wedging|9", "Throwing and turning|15", "Glazes|28", "The firing|41"} {
		title, folio, _ := strings.Cut(entry, "|")
		picture += "\n " + title + strings.Repeat(" ", 46-len(title)-len(folio)) + folio + across
	}
	expect(t, ruled(picture))
}

func TestAmountsOverAHeadlessTableAreItsRowInDoubt(t *testing.T) {
	found := only(t, book(`
                 1,930       44


Celadon          1,204       31
Shino              866       12
Raku                95       22
Ash                712       18`))
	same(t, "first row", []string{found.Grid()[0][1].Text}, "1,930")
	same[page.Doubt](t, "doubts of the table", found.Doubts)
}

func TestPageNumberCloseOverTheHeaderIsNoHeading(t *testing.T) {
	expect(t, book(`
Trial firings        Page 2 of 7
Glaze         Fired       Broken
Celadon       1,204          310
Shino           866          120
Raku            950          220`), "\nGlaze|Fired|Broken\nCeladon|1,204|310\nShino|866|120\nRaku|950|220")
}

func TestHeaderGoesOnPastATitleInItsCorner(t *testing.T) {
	const whole, tier = "\n─────────────────────────────────────────────────────────────────", "\n               ──────────────────────────────────────────────────"
	found := only(t, ruled(whole+`
│Ash Lane Works│ North Yard        │ South Yard        │ Shed   │
│Kiln book     │                   │                   │        │
│Second sheet  │                   │                   │        │`+tier+`
│              │Gas │Wood│Oil │Total│Gas│Wood│Oil │Total│Gas│Coal│`+whole+`
│Celadon       │ 12 │  4 │  1 │  17 │ 8 │  2 │  3 │  13 │ 5 │  6 │`+whole+`
│Shino         │  7 │  9 │  2 │  18 │ 1 │  6 │  4 │  11 │ 3 │  2 │`+whole))
	same(t, "first label", []string{found.Grid()[found.HeaderRows][0].Text}, "Celadon")
}

func TestRisingFiguresUnderAHeadingLikeARomanNumeralAreATable(t *testing.T) {
	const across = "\n─────────────────────────────────"
	expect(t, ruled(across+"\n│       t       │       v       │"+across+"\n│      0.5      │       5       │"+across+"\n│      1.0      │      10       │"+
		across+"\n│      1.5      │      15       │"+across+"\n│      2.0      │      20       │"+across), "\nt|v\n0.5|5\n1.0|10\n1.5|15\n2.0|20")
}

func TestFooterThatEndsWithAYearIsNoRow(t *testing.T) {
	found := only(t, book(`
Glaze                    Fired     Broken
Celadon                  1,204        310
Shino                      866        120
Raku                       950        220
Ash                        712        180

Source: the kiln books.
     A.L. Works, Yearbook of Firing: 2012`))
	same[page.Doubt](t, "doubts", found.Doubts)
}

func TestBlankFormUnderATitleRowKeepsItsColumns(t *testing.T) {
	found := only(t, ruled(across+"\n Results of the trial firings<b>\n Glaze     Cone     Colour       Surface<b>"+
		across+"\n Celadon"+across+"\n Shino"+across+"\n Raku"+across+"\n Ash"+across))
	same(t, "columns", []int{len(found.Columns)}, 4)
}

func TestBoxesMergeNoFigure(t *testing.T) {
	const (
		head, rest           = "\n│Kiln               │Fuel           │      Loads│", "\n│Yard               │Gas            │      1,400│" + across + "\n│Shed               │Coal           │        900│" + across + "\n│Barn               │Coal           │      2,310│" + across
		typedHead, typedRest = "\nKiln|Fuel|Loads", "\nYard|Gas|1,400\nShed|Coal|900\nBarn|Coal|2,310"
		north                = "\n│North              │Gas            │      1,200│"
	)
	for name, c := range map[string]struct{ picture, want string }{
		"no rule under the header": {across + head + "<b>" + north + across + rest, typedHead + "\nNorth|Gas|1,200" + typedRest},
		"a bound under a figure":   {across + head + across + north + "\n│South              │Wood           │       <0.5│" + across + rest, typedHead + "\nNorth|Gas|1,200\nSouth|Wood|<0.5" + typedRest},
		"a nil under a figure":     {across + head + across + north + "\n│South              │Wood           │          -│" + across + rest, typedHead + "\nNorth|Gas|1,200\nSouth|Wood|-" + typedRest},
		"a total in one box":       {across + head + across + rest + "\n│Total                                     4,610│" + across, typedHead + typedRest + "\nTotal|<|4,610"},
		"a total with no label":    {across + head + across + rest + "\n│                                          4,610│" + across, typedHead + typedRest + "\n||4,610"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, ruled(c.picture), c.want) })
	}
}

func TestAmountsKeepToHeadingsThatAloneAreRuledApart(t *testing.T) {
	expect(t, ruled(across+"\n│Date   │Detail             │ Paid out│  Paid in│"+across+`
│1 May  │Clay               │   120.00          │`+across+`
│2 May  │Sale               │             300.00│`+across+`
│3 May  │Wood               │    80.00          │`+across+`
│4 May  │Sale               │             410.00│`+across), `
Date|Detail|Paid out|Paid in
1 May|Clay|120.00|
2 May|Sale||300.00
3 May|Wood|80.00|
4 May|Sale||410.00`)
}

func TestLeastWordsOfARowHoldInBoxes(t *testing.T) {
	expectWith(t, ruled(across+"\n│Kiln               │Fuel           │      Loads│"+across+`
│Barn               │Coal           │      2,310│`+across+`
│annex              │               │           │`+across+`
│Loft               │Coal           │        310│`+across), geometry.Options{MinWordsRow: 2}, "\nKiln|Fuel|Loads\nBarn/annex|Coal|2,310\nLoft|Coal|310")
}

func TestBulletedLabelsWithAmountsAreATable(t *testing.T) {
	found := only(t, book(`
Item               Paid out     Paid in     Owed
• Clay               120.00
• Wood                80.00
• Sale                           300.00
• Fair                           410.00
• Rent                                     95.00
• Gas                                      45.10`))
	same(t, "last amount", []string{found.Grid()[6][3].Text}, "45.10")
}
