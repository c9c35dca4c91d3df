package geometry_test

// wrappedRows are layouts whose rows take several lines.
var wrappedRows = []layout{
	{"date on the first line and figures on the last", `
Date     Code  Details           Out       In    Balance
02 May         Opening balance                    410.00
03 May   DD    Clay Pit
               Ball clay       60.00
         CR    Market stall
               Takings                  95.50     445.50
09 May   DD    Gas Works
               Ref 2291        38.60
         CQ    Bead shop       11.40              395.50`, []string{`
Date|Code|Details|Out|In|Balance
02 May||Opening balance|||410.00
03 May|DD|Clay Pit/Ball clay|60.00||
|CR|Market stall/Takings||95.50|445.50
09 May|DD|Gas Works/Ref 2291|38.60||
|CQ|Bead shop|11.40||395.50`}},
	{"all cells on a wrapped row's last line", `
───────────────────────────────────
No.    Details               Amount
───────────────────────────────────
       Stoneware clay in
1021   sacks of ten          120.00
1022   Wire                    4.10
       Cobalt oxide, as
1023   ordered in May         31.75`, []string{`
No.|Details|Amount
1021|Stoneware clay in/sacks of ten|120.00
1022|Wire|4.10
1023|Cobalt oxide, as/ordered in May|31.75`}},
	{"figures on a wrapped row's middle line", `
───────────────────────────────────
No.    Details               Amount
───────────────────────────────────
       Stoneware clay in
1021   sacks of ten for      120.00
       Alder Road School
1022   Wire                    4.10
       Cobalt oxide, as
1023   ordered in May by      31.75
       Mrs Quill`, []string{`
No.|Details|Amount
1021|Stoneware clay in/sacks of ten for/Alder Road School|120.00
1022|Wire|4.10
1023|Cobalt oxide, as/ordered in May by/Mrs Quill|31.75`}},
	{"wrapped lines of references are no second table", `
Date     Details                  Out    Balance
03 May   Clay Pit, order        60.00     350.00
         771204 REF 88/1
09 May   Gas Works, meter       38.60     311.40
         104477 REF 12/9
11 May   Bead shop, order       11.40     300.00
         550912 REF 40/2
12 May   Wire and Tools          4.10     295.90
         from the market`, []string{`
Date|Details|Out|Balance
03 May|Clay Pit, order/771204 REF 88/1|60.00|350.00
09 May|Gas Works, meter/104477 REF 12/9|38.60|311.40
11 May|Bead shop, order/550912 REF 40/2|11.40|300.00
12 May|Wire and Tools/from the market|4.10|295.90`}},
	{"serial numbers beside wrapped lines that read as prose", `
No  Details                       Count    Amount
1   Wire of brass, in a box with      3      4.10
    the test sheet for its lot
2   Ball clay, dried, packed to      12     30.00
    go to the school at Alder
3   Beads of glass, strung on a      40     11.40
    cord and sorted by colour`, []string{`
No|Details|Count|Amount
1|Wire of brass, in a box with/the test sheet for its lot|3|4.10
2|Ball clay, dried, packed to/go to the school at Alder|12|30.00
3|Beads of glass, strung on a/cord and sorted by colour|40|11.40`}},
	{"range that wraps in a ruled row", `
───────────────────────────
│Hours   │ North │ South  │
───────────────────────────
│9:30 -  │ Bisque│ Glaze  │
│11:00   │ Load  │ Cool   │
───────────────────────────
│11:00 - │ Cool  │ Raku   │
│14:30   │ Empty │ Empty  │
───────────────────────────`, []string{`
Hours|North|South
9:30 -/11:00|Bisque/Load|Glaze/Cool
11:00 -/14:30|Cool/Empty|Raku/Empty`}},
	{"label of five lines among rows", `
Item                                    2024     2023
Kilns                                  1,204      980
Clay                                     866      702
Shares of no fixed value, of which
some were issued to the potters in
the spring of the year and some are
held back by the works for the sake
of those who may join it later           310      290
Reserves                                  95       61`, []string{`
Item|2024|2023
Kilns|1,204|980
Clay|866|702
Shares of no fixed value, of which/some were issued to the potters in/the spring of the year and some are/held back by the works for the sake/of those who may join it later|310|290
Reserves|95|61`}},
	{"label that wraps down beside its rows", `
Kiln        Inputs      Fired   Broken
Big wood    Top          204       31
kiln        Middle       866       12
            Low           95       22
Gas         Top          310        4
            Low           77        1`, []string{`
Kiln|Inputs|Fired|Broken
Big wood/kiln|Top|204|31
^|Middle|866|12
|Low|95|22
Gas|Top|310|4
|Low|77|1`}},
	{"dates that wrap in the header", `
                June      June
                 29,       30,
Glaze           2024      2023
Celadon        1,204       980
Shino            866       702`, []string{`
Glaze|June/29,/2024|June/30,/2023
Celadon|1,204|980
Shino|866|702`}},
}
