package geometry_test

import (
	"slices"
	"strings"
	"testing"
)

// layout is a page and the tables in it.
type layout struct {
	name, picture string
	want          []string
}

var layouts = slices.Concat(plainLayouts, wrappedRows, closeCalls)

var plainLayouts = []layout{
	{"full grid with spans", `
─────────────────────────────────
│Kiln   │     Firings   │ Broken│
        ─────────────────
│       │ Bisque│  Glaze│       │
─────────────────────────────────
│North  │     12│     31│      4│
        ─────────────────────────
│       │     18│     25│      2│
─────────────────────────────────
│South  │      7│       │      9│
─────────────────────────────────`, []string{`
Kiln|Firings|<|Broken
^|Bisque|Glaze|^
North|12|31|4
^|18|25|2
South|7||9`}},
	{"upright rules only", `
Glaze   │ Fired│ Broken
Celadon │ 1,204│     31
Shino   │   866│     12
Raku    │    95│     22`, []string{`
Glaze|Fired|Broken
Celadon|1,204|31
Shino|866|12
Raku|95|22`}},
	{"rules typed as dashes", `
GLAZE      FIRED   BROKEN
-------------------------
Celadon    1,204       31
Shino        866       12
           =====   ======
Total      2,070       43`, []string{`
GLAZE|FIRED|BROKEN
Celadon|1,204|31
Shino|866|12
Total|2,070|43`}},
	{"heading centred over two years", `
              Fired           Broken
Glaze      2023   2024     2023   2024
Celadon     204    311       31     17
Shino       866    702       12     40
Raku        195    188       22     19`, []string{`
Glaze|Fired|<|Broken|<
^|2023|2024|2023|2024
Celadon|204|311|31|17
Shino|866|702|12|40
Raku|195|188|22|19`}},
	{"heading over a short rule", `
──────────────────────────────────
          Kiln
          ─────────────────
Glaze     North  East  West   Lost
──────────────────────────────────
Celadon      20    31    17      3
Shino        86    70    12      4
──────────────────────────────────`, []string{`
Glaze|Kiln|<|<|Lost
^|North|East|West|^
Celadon|20|31|17|3
Shino|86|70|12|4`}},
	{"currency signs set apart", `
Item          Cost       Price
Mug       $   4.10   $   12.00
Bowl          6.25       18.50
Total     $  10.35   $   30.50`, []string{`
Item|Cost|Price
Mug|$ 4.10|$ 12.00
Bowl|6.25|18.50
Total|$ 10.35|$ 30.50`}},
	{"thousands split by a space", `
Glaze         Fired      Sold
Celadon      11 204     9 310
Shino         2 866    12 120
Raku         10 095     8 220`, []string{`
Glaze|Fired|Sold
Celadon|11 204|9 310
Shino|2 866|12 120
Raku|10 095|8 220`}},
	{"long figures close the gutter", `
Glaze         Grams     Cents
Celadon       1,204       310
Shino     1,866,000 2,120,500
Raku            950       220`, []string{`
Glaze|Grams|Cents
Celadon|1,204|310
Shino|1,866,000|2,120,500
Raku|950|220`}},
	{"date and details one space apart", `
Date       Details         Paid
2024-03-01 Ball clay      41.20
2024-03-09 Kiln shelf     18.00
2024-03-22 Cobalt          9.75`, []string{`
Date|Details|Paid
2024-03-01|Ball clay|41.20
2024-03-09|Kiln shelf|18.00
2024-03-22|Cobalt|9.75`}},
	{"dot leaders", `
Glaze               Fired   Broken
Celadon..........   1,204       31
Shino . . . . . .     866       12
Tin white .......     640       17`, []string{`
Glaze|Fired|Broken
Celadon|1,204|31
Shino|866|12
Tin white|640|17`}},
	{"footnote mark after a figure", `
Glaze      Fired     Broken
Celadon    1,204^2        31
Shino        866         12
Raku          95         22`, []string{`
Glaze|Fired|Broken
Celadon|1,2042|31
Shino|866|12
Raku|95|22`}},
	{"wrapped rows and a word broken at a hyphen", `
No   Item                   Price
1    Teapot with a cane     48.00
     handle
2    Salt-glazed stone-     31.50
     ware jug
3    Mug                    12.00`, []string{`
No|Item|Price
1|Teapot with a cane/handle|48.00
2|Salt-glazed stone-/ware jug|31.50
3|Mug|12.00`}},
	{"figures on a wrapped label's last line", `
                          2024    2023
Sales                    1,204     980
Wages of throwers and
  packers                  311     290
Clay                        95      88`, []string{`
|2024|2023
Sales|1,204|980
Wages of throwers and/packers|311|290
Clay|95|88`}},
	{"list inside a cell", `
──────────────────────────────
│Kiln  │Notes          │ Load│
──────────────────────────────
│North │• relined      │  310│
│      │• new burner   │     │
──────────────────────────────
│South │idle           │  120│
──────────────────────────────`, []string{`
Kiln|Notes|Load
North|• relined/• new burner|310
South|idle|120`}},
	{"words spread across a merged cell", `
─────────────────────────────
│Kiln  │  Jan │  Feb │  Mar │
─────────────────────────────
│North │   12 │   31 │   40 │
─────────────────────────────
│South │  Shut   for   work │
─────────────────────────────
│East  │   18 │   25 │   22 │
─────────────────────────────`, []string{`
Kiln|Jan|Feb|Mar
North|12|31|40
South|Shut for work|<|<
East|18|25|22`}},
	{"hashes of an overflow and a blank cell", `
Glaze      Fired   Broken
Celadon    #####       31
Shino                  12
Raku          95       22
Ash          712`, []string{`
Glaze|Fired|Broken
Celadon|#####|31
Shino||12
Raku|95|22
Ash|712|`}},
	{"label centred beside its rows", `
─────────────────────────
Kiln    Inputs     Pots
─────────────────────────
        Top         12
North   Middle      31
        Floor       40
─────────────────────────
South   Top         18
─────────────────────────`, []string{`
Kiln|Inputs|Pots
North|Top|12
^|Middle|31
^|Floor|40
South|Top|18`}},
	{"two tables side by side", `
Glaze    Fired  Lost      Kiln      Wood   Gas
──────────────────────   ──────────────────────
Celadon    204    31      North      712     9
Shino      866    12      South      301     4
Raku        95    22`, []string{`
Glaze|Fired|Lost
Celadon|204|31
Shino|866|12
Raku|95|22`, `
Kiln|Wood|Gas
North|712|9
South|301|4`}},
	{"table that goes on in the next column", `
Glaze    Fired  Lost      Glaze    Fired  Lost
──────────────────────   ──────────────────────
Celadon    204    31      Ash        712     9
Shino      866    12      Salt       301     4
Raku        95    22`, []string{`
Glaze|Fired|Lost
Celadon|204|31
Shino|866|12
Raku|95|22
Ash|712|9
Salt|301|4`}},
	{"two tables with a sentence between", `
Glaze      Fired   Broken
Celadon      204       31
Shino        866       12

Sales in the shop were as follows:

Mugs         120       14
Bowls         45       11
Jugs          16       10`, []string{`
Glaze|Fired|Broken
Celadon|204|31
Shino|866|12`, `
Mugs|120|14
Bowls|45|11
Jugs|16|10`}},
	{"table beside a column of prose", `
The north kiln was relined in the     Glaze     Fired  Lost
spring and has since been fired a     Celadon     204    31
dozen times without any fault and     Shino       866    12
the potters say that it now holds     Raku         95    22
its heat far better than it did.`, []string{`
Glaze|Fired|Lost
Celadon|204|31
Shino|866|12
Raku|95|22`}},
	{"title and note inside the frame", `
──────────────────────────────
│Table 4. Firings            │
──────────────────────────────
│Glaze    │  Fired │  Broken │
──────────────────────────────
│Celadon  │    204 │      31 │
──────────────────────────────
│Shino    │    866 │      12 │
──────────────────────────────
│Source: kiln log            │
──────────────────────────────`, []string{`
Glaze|Fired|Broken
Celadon|204|31
Shino|866|12`}},
	{"panels with a blank row between", `
───────────────────────────
│Glaze   │ Fired │ Broken │
───────────────────────────
│Celadon │   204 │     31 │
───────────────────────────

───────────────────────────
│Shino   │   866 │     12 │
───────────────────────────
│Raku    │    95 │     22 │
───────────────────────────`, []string{`
Glaze|Fired|Broken
Celadon|204|31
Shino|866|12
Raku|95|22`}},
	{"no table in two columns of prose", `
The north kiln was relined in the    its heat far better than it did in
spring and has since been fired a    the years when the door was warped
dozen times without any fault and    and the flue was half full of soot
the potters say that it now holds    from the wood that they had burned.`, nil},
	{"no table in an address block", `
Moss Pottery              Date: 3 March 2024
12 Kiln Lane              Account: 4471
Stoke                     Order: 88`, nil},
	{"no table in a numbered list", `
1.   Wedge the clay well.
2.   Centre it on the wheel.
3.   Open it with both thumbs.
4.   Pull the wall up slowly.`, nil},
	{"no table in a list of contents", `
Clay ...............  1
Wheels .............  4
Glazes .............  9
Kilns .............. 12
Index .............. 20`, nil},
	{"no table in the scales of a chart", `
400                    80
300                    60
200                    40
100                    20
  0                     0`, nil},
}

func TestLayouts(t *testing.T) {
	for _, layout := range layouts {
		t.Run(layout.name, func(t *testing.T) {
			for _, found := range expect(t, ruled(layout.picture), layout.want...).Tables {
				if len(found.Doubts) > 0 {
					t.Errorf("doubts %q", found.Doubts)
				}
			}
		})
	}
}

func TestManySmallGridsStayApart(t *testing.T) {
	const rule, head, row = "───────────────   ", "│Kiln  │ Pots │   ", "│North │   12 │   "
	var band string
	for _, line := range []string{rule, head, rule, row, rule} {
		band += "\n" + strings.Repeat(line, 3)
	}
	expect(t, ruled(strings.Repeat(band+"\n", 4)), slices.Repeat([]string{"\nKiln|Pots\nNorth|12"}, 12)...)
}

func TestMostlyBlankFormIsATable(t *testing.T) {
	const rule = "\n──────────────────────────────────────────────────────────────"
	form := rule
	for _, row := range slices.Concat([]string{
		"│Ash  │  26 │   9 │   2 │   8 │  16 │   1 │   4 │   3 │  69 │",
		"│Birch│  28 │  11 │   4 │   8 │  17 │   2 │   1 │   5 │  76 │",
		"│Cedar│   8 │   6 │   1 │   1 │   3 │   1 │   7 │   2 │  29 │",
	}, slices.Repeat([]string{"│     │     │     │     │     │     │     │     │     │   0 │"}, 24)) {
		form += "\n" + row + rule
	}
	if found := only(t, ruled(form)); len(found.Rows) != 27 || len(found.Columns) != 10 {
		t.Errorf("found%s", typed(&found))
	}
}
