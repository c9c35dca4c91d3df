package reconcile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

func TestSoundTablesRaiseNoAlarm(t *testing.T) {
	for name, picture := range map[string]string{
		"a figure repeated beside each way of voting": `
			Ward Aue | Registered | Ballots | Abbott | Baird
			Early    | 2,417      | 612     | 377    | 229
			Postal   | 2,417      | 148     | 53     | 91
			In person| 2,417      | 935     | 410    | 518
			Total    | 2,417      | 1,695   | 840    | 838`,
		"prices with more decimals than are printed": `
			Item   | Quantity | Price | Amount
			Bolts  | 1,200    | 0.37  | 447.60
			Nuts   | 800      | 0.12  | 97.60
			Pins   | 25       | 1.84  | 46.00
			Clips  | 340      | 0.58  | 197.20
			Hinges | 12       | 14.35 | 172.20
			Locks  | 7        | 23.19 | 162.33`,
		"a total without the decimals of one part": `
			Land  | Number of mills | Power
			Aber  | 7               | 265
			Brest | 1               | 0.03
			Cork  | 12              | 1,587
			Derry | 31              | 746
			Total | 51              | 2,598`,
		"ratios of rounded terms to round ones": `
			Sample | Dose  | Error | Error %
			Ash    | 0.05  | 0.023 | 46.8%
			Birch  | 0.10  | 0.026 | 26.0%
			Cedar  | 0.50  | 0.070 | 14.0%
			Elm    | 1.00  | 0.172 | 17.2%
			Fir    | 2.50  | 0.550 | 22.0%
			Oak    | 10.00 | 1.019 | 10.2%
			Pine   | 20.00 | 1.733 | 8.7%`,
		"shares on another base": `
			Port  | Tonnes | % of all trade
			Aber  | 4,118  | 22.9%
			Brest | 3,271  | 18.2%
			Cork  | 1,605  | 8.9%
			Total | 8,994  | 50.0%`,
		"several breakdowns of one whole": `
			        | 2023  | 2024
			Total   | 8,994 | 9,725
			Men     | 4,118 | 4,790
			Women   | 4,876 | 4,935
			Young   | 1,605 | 2,391
			Grown   | 5,271 | 5,044
			Old     | 2,118 | 2,290`,
		"a weighted total": `
			Lot   | Acres | Yield
			North | 412   | 12.4
			South | 177   | 19.1
			East  | 135   | 31.7
			Total | 724   | 17.6`,
		"percentage points beside changes": `
			       | 2024  | 2023  | Change %
			Sales  | 4,790 | 4,118 | 16.3
			Costs  | 2,544 | 3,271 | -22.2
			Wages  | 2,391 | 1,605 | 49.0
			Rent   | 8,276 | 7,342 | 12.7
			Hire   | 1,377 | 1,254 | 9.8
			Margin | 31.4% | 28.9% | 2.5`,
		"line numbers": `
			Item  | Amount | Line
			Cash  | 4,118  | 1
			Bills | 3,271  | 2
			Bonds | 1,605  | 3
			Loans | 816    | 4
			Stock | 377    | 5
			Land  | 129    | 6
			Other | 453    | 7
			Total | 10,769 | 8`,
		"a total of the lines that are named like it": `
			             | Votes
			Abbott       | 101
			Postal: Ash  | 2
			Postal: Bell | 1
			Postal total | 3
			Total votes  | 104`,
		"totals that stand before their parts": `
			            | Votes
			Mayor       |
			Total votes | 1,603
			Abbott      | 1,026
			Baird       | 577
			Clerk       |
			Wards       | 1
			Total votes | 1,604
			Cole        | 800
			Dunn        | 804
			Judge       |
			Wards       | 1
			Total votes | 12
			Egan        | 12`,
		"two lists side by side": `
			Port   | Ships | Goods  | Tonnes
			Aber   | 412   | Coal   | 4,118
			Brest  | 177   | Slate  | 3,271
			Cork   | 135   | Timber | 1,605
			Total  | 724   | Wool   | 7,342`,
		"rounded thousands": `
			Port  | Ships | Tonnes
			Aber  | 412   | 118,000
			Brest | 177   | 271,000
			Cork  | 135   | 605,000
			Derry | 968   | 342,000
			Total | 1,692 | 1,337,000`,
	} {
		t.Run(name, func(t *testing.T) {
			got := run(draw(picture))
			same(t, "failures", failures(got), "")
			same(t, "flags", flagged(got), "")
		})
	}
}

func TestTheLastPageOfALongerTableLacksNoRow(t *testing.T) {
	doc := draw("Ward | Abbott | Baird\nAue | 412 | 377\nBerg | 177 | 229\nDal | 135 | 518\nTotal | 9,118 | 8,412")
	doc.Tables[0].Regions, doc.Pages[0].Folio, doc.Pages[0].Folios = []table.Region{{Page: 1}}, 7, 7
	same(t, "on page 7", failures(run(doc)), "")
	doc.Pages[0].Folio, doc.Pages[0].Folios = 1, 1
	same(t, "on the only page", strings.Contains(failures(run(doc)), "A row is probably missing"), true)
}

func TestOneCauseIsReportedOnce(t *testing.T) {
	got := run(draw(strings.Replace(bothWays, "Desks |   816 | 2,950 | 3,766\n", "", 1)))
	same(t, "checks", tally(got), "1 failed column_total, 3 row_total")
}

func TestAMissingRowIsNotGuessedAt(t *testing.T) {
	got := run(draw("Port | Tonnes\nAber | 4,118\nBrest | 3,271\nCork | 1,605\nTotal | 9,431"))
	same(t, "checks", tally(got), "1 failed column_total")
	same(t, "speaks of a row", strings.Contains(failures(got), "missing"), false)
}

func TestVerifiedIsEarned(t *testing.T) {
	for name, c := range map[string]struct {
		picture string
		want    table.Status
	}{
		"all covered":             {bothWays, table.Verified},
		"half covered":            {"Port | Ships | Draught\nAber | 412 | 3.1\nBrest | 177 | 5.6\nCork | 135 | 4.2\nTotal | 724 |", table.Unverified},
		"a figure with no value":  {bothWays + "\nPer head | 12 | n/a | 17", table.Unverified},
		"a bound within the sum":  {"Port | Ships\nAber | 412\nBrest | <5\nCork | 135\nTotal | 550", table.Unverified},
		"known parts that exceed": {"Port | Ships\nAber | 412\nBrest | n/a\nCork | 735\nTotal | 550", table.NeedsReview},
	} {
		got := run(draw(c.picture))
		same(t, name+" "+failures(got)+flagged(got), got.Status, c.want)
	}
}

func TestSmallTablesLearnTheirSumsFromTheirLike(t *testing.T) {
	doc := drawPages("|||\nAbbott | 172 | 27 | 199\nBaird | 44 | 9 | 53\nCole | 13 | 5 | 18", "|||\nDunn | 214 | 37 | 251\nEgan | 15 | 2 | 17",
		"|||\nFox | 197 | 35 | 232\nGale | 87 | 4 | 21", "|||\nHart | 183 | 72 | 215\nIves | 31 | 6 | 37\nJoy | 12 | 3 | 15",
		"|||\nKerr | 190 | 35 | 225\nLowe | 180 | 42 | 222", "|||\nMoss | 171 | 27 | 198\nNash | 170 | 31 | 201\nOrr | 198 | 30 | 228")
	run(doc)
	same(t, "one of two", tally(&doc.Tables[2]), "1 failed row_total, 1 row_total")
	same(t, "one of three", tally(&doc.Tables[3]), "1 failed row_total, 2 row_total")
}

func TestAnExcerptUnderABoxOfTitlesLacksNoRow(t *testing.T) {
	doc := drawPages("|\nCounty of Aue | Statement\nGeneral election | Final", "Ward | Spoilt | Abbott | Baird\nAue | | 412 | 377\nBerg | | 177 | 229\nDal | 11 | 135 | 518\nEms | 3 | 96 | 41\nTotal | 49 | 9,118 | 8,412")
	doc.Pages = doc.Pages[:1]
	doc.Tables[1].Pages, doc.Tables[1].Regions, doc.Pages[0].Folio, doc.Pages[0].Folios = []int{1}, []table.Region{{Page: 1}}, 7, 7
	run(doc)
	same(t, "failures", failures(&doc.Tables[1]), "")
}

func TestARowThatNumbersTheColumnsHoldsNoFigures(t *testing.T) {
	doc := draw("Ward | A | B | C | D | E\n | (1) | (2) | (3) | (4) | (5)\nAue | 412 | 377 | 61 | 15 | 88\nBerg | 177 | 229 | 53 | 72 | 40\nTotal | 589 | 606 | 114 | 87 | 128")
	got := run(doc)
	same(t, "value", cellAt(doc, 1, 2).Value, "")
	same(t, "checks", tally(got), "5 column_total")
}

func TestNoughtsAreCheckedToo(t *testing.T) {
	for name, c := range map[string]struct{ picture, want string }{
		"a total of nought":  {"Port | Ships\nAber | 4\nBrest | 3\nTotal | 0", "1 failed column_total"},
		"parts of nought":    {"Port | Ships\nAber | 0\nBrest | 0\nTotal | 7", "1 failed column_total"},
		"a total of nothing": {"Name | Votes\nAbbott | 4\nBaird | 3\nPostal total | 0", ""},
		"a share of nought": {"Port | Tonnes | %\nAber | 4,118 | 45.8%\nBrest | 3,271 | 36.4%\nCork | 1,605 | 17.8%\nDerry | 0 | 9.0%\nTotal | 8,994 |",
			"1 column_total, 1 failed share, 3 share"},
	} {
		same(t, name, tally(run(draw(c.picture))), c.want)
	}
}

func TestASmallListIsHeldToTheSumOfItsLike(t *testing.T) {
	list := func(valid, spoilt, blank, total int) string {
		return fmt.Sprintf("|\nValid | %d\nSpoilt | %d\nBlank | %d\nBallots total | %d", valid, spoilt, blank, total)
	}
	doc := drawPages(list(172, 9, 44, 225), list(214, 3, 37, 254), list(197, 8, 35, 240), list(316, 7, 52, 375), list(4, 0, 5, 5),
		"|\nPostal | 31\nValid | 188\nSpoilt | 6\nBlank | 21\nBallots total | 246")
	run(doc)
	same(t, "a total that repeats one part", tally(&doc.Tables[4]), "1 failed column_total")
	same(t, "a list with one more part", tally(&doc.Tables[5]), "1 column_total")
}

func TestSpecksReadAsMinusSignsAreAllFlagged(t *testing.T) {
	got := run(scan("Port | Ships | Crew\nAber | 412 | 4,118\nBrest | -4 | 3,271\nCork | -23 | 1,605\nDerry | 135 | 816\nEms | 96 | 377\nTotal | 670 | 10,187"))
	for _, want := range []string{"2,1 check_failed", "3,1 check_failed"} {
		same(t, want, strings.Contains(flagged(got), want), true)
	}
}

func TestLastYearsTotalIsNoSum(t *testing.T) {
	same(t, "checks", tally(run(draw(`
		Month      | Fever | Measles | Mumps
		January    | 565   | 208     | 303
		February   | 539   | 77      | 393
		March      | 916   | 199     | 912
		1934 Total | 2,020 | 484     | 1,608
		1933 Total | 1,753 | 779     | 1,280
		1932 Total | 1,438 | 245     | 1,647`))), "3 column_total")
}
