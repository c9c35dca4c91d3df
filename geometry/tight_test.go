package geometry_test

// closeCalls are layouts where the nearest thing is not what a word belongs to.
var closeCalls = []layout{
	{"currency in letters beside the figure before", `
Item             2024          2023
Sales     Rs   41,204 Rs      9,800
Clay            3,110         2,900
Profit    Rs   38,094 Rs      6,900`, []string{`
Item|2024|2023
Sales|Rs 41,204|Rs 9,800
Clay|3,110|2,900
Profit|Rs 38,094|Rs 6,900`}},
	{"count and price that read as thousands", `
Glaze      Pots    Each
Celadon      12    4.10
Shino         5  123.11
Raku        194   40.74
Ash           7    9.00`, []string{`
Glaze|Pots|Each
Celadon|12|4.10
Shino|5|123.11
Raku|194|40.74
Ash|7|9.00`}},
	{"count and unit one space apart", `
Item         Count Unit      Amount
Wire             3 rolls       4.10
Ball clay       12 sacks      30.00
Beads          140 bags       11.40
Cobalt           1 tin        31.75`, []string{`
Item|Count|Unit|Amount
Wire|3|rolls|4.10
Ball clay|12|sacks|30.00
Beads|140|bags|11.40
Cobalt|1|tin|31.75`}},
	{"headings centred clear of their figures", `
                 2024              2023
Kilns
  Wood                 1,204               980
  Gas                    866               702
  Raku                    95                61`, []string{`
|2024|2023
Kilns||
Wood|1,204|980
Gas|866|702
Raku|95|61`}},
	{"total one space after its label", `
Item        Count    Each    Amount
Wire            3    4.10     12.30
Clay           12  130.00  1,560.00
Beads          40    0.50     20.00
                     Total 1,592.30`, []string{`
Item|Count|Each|Amount
Wire|3|4.10|12.30
Clay|12|130.00|1,560.00
Beads|40|0.50|20.00
||Total|1,592.30`}},
	{"heading nearer to the column before its own", `
Kiln            2024           2023
Wood kiln              1,204            980
Gas kiln                 866            702
Raku kiln                 95             61`, []string{`
Kiln|2024|2023
Wood kiln|1,204|980
Gas kiln|866|702
Raku kiln|95|61`}},
	{"the only credit among debits", `
───────────────────────────────────
Day    Details       Out         In
───────────────────────────────────
Mon    Clay        60.00
Tue    Gas         38.60
Wed    Takings                95.50
Thu    Beads       11.40
Fri    Wire         4.10
───────────────────────────────────`, []string{`
Day|Details|Out|In
Mon|Clay|60.00|
Tue|Gas|38.60|
Wed|Takings||95.50
Thu|Beads|11.40|
Fri|Wire|4.10|`}},
	{"heading over the middle one of three years", `
                  Fired
Glaze     2022    2023    2024
Celadon    204     311     120
Shino      866     702     640`, []string{`
Glaze|Fired|<|<
^|2022|2023|2024
Celadon|204|311|120
Shino|866|702|640`}},
	{"header again among the rows", `
──────────────────────────
Wood kiln   Bisque   Glaze
──────────────────────────
celadon        204      31
shino          866      12
Gas kiln    Bisque   Glaze
celadon        310       4
shino           77       1
──────────────────────────`, []string{`
Wood kiln|Bisque|Glaze
celadon|204|31
shino|866|12
Gas kiln|Bisque|Glaze
celadon|310|4
shino|77|1`}},
	{"row that sells a sheet", `
Item            Count    Amount
Wire                3      4.10
Copper sheet       12     30.00
Beads              40     11.40`, []string{`
Item|Count|Amount
Wire|3|4.10
Copper sheet|12|30.00
Beads|40|11.40`}},
	{"labels outside the grid of figures", `
          ─────────────────
          │ Fired │ Broken│
          ─────────────────
Celadon   │ 1,204 │     31│
          ─────────────────
Shino     │   866 │     12│
          ─────────────────
Raku      │    95 │     22│
          ─────────────────`, []string{`
|Fired|Broken
Celadon|1,204|31
Shino|866|12
Raku|95|22`}},
	{"ruled panels of one row under one header", `
         ──────────────────────
         │ Mon  │ Tue  │ Wed  │
         ──────────────────────
Wood kiln
───────────────────────────────
│Celadon │  204 │   31 │   17 │
───────────────────────────────

Gas kiln
───────────────────────────────
│Shino   │  866 │      │   12 │
───────────────────────────────`, []string{`
|Mon|Tue|Wed
Wood kiln|<|<|<
Celadon|204|31|17
Gas kiln|<|<|<
Shino|866||12`}},
	{"headings of stacked letters", `
           N      S      W
           o      o      e
           r      u      s
           t      t      t
           h      h
Celadon  204     31     17
Shino    866     12     40
Raku      95     22     19`, []string{`
|North|South|West
Celadon|204|31|17
Shino|866|12|40
Raku|95|22|19`}},
	{"letterhead over a table", `
M. Quill                Date: 12/03/2024
4 Kiln Lane             Account: 4410277

Glaze             Fired           Broken
Celadon           1,204               31
Shino               866               12`, []string{`
Glaze|Fired|Broken
Celadon|1,204|31
Shino|866|12`}},
}
