package reconcile

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/table"
)

const (
	statement = `
		Date       | Details         | Out    | In       | Balance
		           | Opening balance |        |          | 1,204.17
		03/01/2024 | Rent            | 640.00 |          | 564.17
		09/01/2024 | Total Fuels Ltd | 71.38  |          | 492.79
		           | Carried forward |        |          | 492.79
		           | Brought forward |        |          | 492.79
		15/01/2024 | Salary          |        | 2,310.55 | 2,803.34
		21/01/2024 | Card ending 44  | 18.92  |          | 2,784.42
		           | Totals          | 730.30 | 2,310.55 |
		           | Closing balance |        |          | 2,784.42`
	invoice = `
		Item | Goods    | Qty | Price  | Amount
		1    | Rope     | 12  | 4.35   | 52.20
		2    | Shackle  | 7   | 11.08  | 77.56
		3    | Fender   | 3   | 39.99  | 119.97
		     | Subtotal |     |        | 249.73
		     | VAT 19%  |     |        | 47.45
		     | Total    |     |        | 297.18`
	income = `
		                 | 2024  | 2023
		Goods            | 8,412 | 7,930
		Repairs          | 1,377 | 1,254
		                 | 9,789 | 9,184
		Materials        | 5,106 | 4,871
		Gross profit     | 4,683 | 4,313
		Wages            | 2,249 | 2,118
		Rent             |   615 |   590
		Operating profit | 1,819 | 1,605
		Profit per share |  1.82 |  1.61`
	barometer = `
		Day  | 3     | 9     | 15    | 21    | Mean
		1    | 9·871 | 9·934 | 0·012 | 0·107 | 9·981
		2    | 0·188 | 0·243 | 0·201 | 0·096 | 0·182
		3    | 9·950 | 9·762 | 9·655 | 9·613 | 9·745
		Mean | 0·003 | 9·980 | 9·956 | 9·939 | 9·969`
)

func TestFindsRelations(t *testing.T) {
	for name, c := range map[string]struct{ picture, want string }{
		"totals both ways":       {bothWays, "3 column_total, 4 row_total"},
		"running balance":        {statement, "2 brought_forward, 2 column_total, 5 running_balance"},
		"invoice":                {invoice, "2 column_total, 3 product, 1 tax"},
		"unsigned costs":         {income, "2 column_total, 4 difference"},
		"leading digit left out": {barometer, "5 column_mean, 4 row_mean"},
		"totals first": {`
			Kreis     | Gesamt | Obst  | Wein
			Insgesamt | 9.120  | 5.347 | 3.773
			Aue       | 2.481  | 1.902 | 579
			Berg      | 5.736  | 3.108 | 2.628
			Tal       | 903    | 337   | 566`, "3 column_total, 4 row_total"},
		"groups and a grand total": {`
			Name | Pay
			Yard
			Ames | 1,412.16
			Bell | 2,365.87
			Sous-total | 3,778.03
			Office
			Cole | 4,511.29
			Sous-total | 4,511.29
			Total général | 8,289.32`, "3 column_total"},
		"opening plus movements": {`
			                | Provision
			Opening balance | 4,182
			Charged         | 1,377
			Used            | 2,046
			Closing balance | 3,513`, "1 difference"},
		"newest entry first": {`
			Details | Amount  | Balance
			Fee     | -12.41  | 1,402.07
			Sale    | 733.19  | 1,414.48
			Rent    | -318.77 | 681.29
			Sale    | 95.13   | 1,000.06`, "3 running_balance"},
		"a group runs over a page break": {`
			Goods        | Importe
			Lona         | 412,16
			Cabo         | 365,87
			Suma y sigue | 778,03
			Suma anterior| 778,03
			Remo         | 511,29
			Total        | 1.289,32`, "1 brought_forward, 1 carried_forward, 1 column_total"},
		"discounts": {`
			Goods   | Qty | Price | Discount | Amount
			Rope    | 12  | 4.35  | 10%      | 46.98
			Shackle | 7   | 11.08 |          | 77.56
			Fender  | 3   | 39.99 | 25%      | 89.98`, "3 product"},
		"shares": {`
			Port  | Tonnes | Share
			Aber  | 4,118  | 45.8%
			Brest | 3,271  | 36.4%
			Cork  | 1,605  | 17.8%
			Total | 8,994  | 100.0%`, "2 column_total, 3 share"},
		"shares with no total": {"Answer | %\nYes | 47.3\nNo | 38.1\nUnsure | 14.6", "1 shares_total"},
		"percentage change": {`
			Port  | 2023  | 2024  | Change %
			Aber  | 4,118 | 4,790 | 16.3
			Brest | 3,271 | 2,544 | -22.2
			Cork  | 1,605 | 2,391 | 49.0
			Derry | 7,342 | 8,276 | 12.7`, "4 percent_change"},
		"of which": {`
			               | Staff | Pay
			Yard           | 412   | 9,118
			of which women | 177   | 3,840
			Office         | 135   | 4,271
			Total          | 547   | 13,389`, "2 column_total"},
		"an item that includes something": {"Kind | Value\nBonds, including notes | 4,118\nShares | 3,271\nTotal | 7,389", "1 column_total"},
		"a balance grid": {`
			                 | 2024  | 2023
			Cash             | 4,118 | 3,907
			Stock            | 3,271 | 2,845
			Total assets     | 7,389 | 6,752
			Liabilities
			Loans            | 2,000 | 1,750
			Equity
			Capital          | 1,530 | 1,412
			Retained earnings| 3,859 | 3,590
			Total equity     | 5,389 | 5,002
			Total claims     | 7,389 | 6,752`, "6 column_total"},
		"inner and outer columns": {`
			        | £     | £
			Sales   |       | 9,412
			Wages   | 2,377 |
			Rent    | 1,254 | 3,631
			Profit  |       | 5,781`, "1 column_total, 1 difference"},
		"a total of rates is no sum": {`
			Port  | Ships | Days in port | Price
			Aber  | 412   | 3.1          | 18.40
			Brest | 177   | 5.6          | 22.15
			Cork  | 135   | 4.2          | 19.05
			Total | 724   | 3.9          | 19.44`, "1 column_total"},
		"selected figures are no sum": {`
			             | 2024   | 2023
			Sales        | 8,412  | 7,930
			Profit       | 1,377  | 1,254
			Total assets | 61,109 | 58,873`, ""},
		"a weighted average is no mean": {"Lot | Yield\nA | 12.4\nB | 19.1\nC | 31.7\nAverage | 15.2", ""},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(draw(c.picture))
			same(t, "checks", tally(got), c.want)
			same(t, "flags", flagged(got), "")
		})
	}
}

func TestLocatesFaults(t *testing.T) {
	for name, c := range map[string]struct{ picture, old, new, flags, says string }{
		"crossing":    {bothWays, "816", "876", "2,1 check_failed", "North: rows 1-3 add up to 2533; the printed total is 2473, a difference of 60"},
		"corner":      {bothWays, "5,929", "5,029", "4,3 check_failed", "5929 would agree (one digit differs)"},
		"transposed":  {income, "2,249", "2,429", "6,1 check_failed", "2249 would agree (two digits transposed)"},
		"lost sign":   {bothWays, "453", "-453", "3,1 check_failed", "a lost sign"},
		"lost point":  {invoice, "77.56", "7756", "2,4 check_failed", "a misplaced decimal point"},
		"a cent":      {invoice, "297.18", "297.19", "6,4 check_failed", "a difference of 0.01"},
		"movement":    {statement, "71.38", "77.38", "3,2 check_failed", "the previous balance of 564.17 less 77.38 gives 486.79"},
		"balance":     {statement, "2,803.34", "2,808.34", "6,4 check_failed", "which is in 2 failed checks"},
		"missing row": {bothWays, "Desks |   816 | 2,950 | 3,766\n", "", "3,1 check_failed", "3 totals of this row fail together. A row is probably missing"},
		"mean":        {barometer, "9·762", "9·162", "3,2 check_failed", "the mean of columns 1-4 is 9.595"},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(draw(strings.Replace(c.picture, c.old, c.new, 1)))
			same(t, "status", got.Status, table.NeedsReview)
			if !strings.Contains(flagged(got), c.flags) || len(flagged(got)) > max(len(c.flags), 60) {
				t.Errorf("flags: %s", flagged(got))
			}
			if !strings.Contains(failures(got), c.says) {
				t.Errorf("messages:\n%s", failures(got))
			}
		})
	}
}

func TestRuledLinesMissARow(t *testing.T) {
	for row, want := range map[string]string{
		"Repairs          | 1,377 | 1,254": "3,1 check_failed",
		"Rent             |   615 |   590": "8,1 check_failed",
	} {
		doc := draw(strings.Replace(income, row, "Sundries | 109 | 96", 1))
		doc.Tables[0].Rows[3].Ruled, doc.Tables[0].Rows[8].Ruled = true, true
		same(t, "flags", flagged(run(doc)), want)
	}
}

func TestRounding(t *testing.T) {
	const rows = "\nA | 412\nB | 177\nC | 135\nD | 968\nE | 240\nTotal | "
	rounded := run(draw("Port | Tonnes" + rows + "1,933"))
	same(t, "rounded", tally(rounded), "1 column_total")
	same(t, "says so", rounded.Checks[0].Rounded, true)
	same(t, "off by five", tally(run(draw("Port | Tonnes"+rows+"1,937"))), "1 failed column_total")
	long := strings.Repeat(strings.TrimSuffix(rows, "\nTotal | "), 8) + "\nTotal | 15,461"
	same(t, "forty rows off by five", tally(run(draw("Port | Calls"+long))), "1 failed column_total")
	same(t, "the same in thousands", tally(run(draw("Port | Calls (thousands)"+long))), "1 column_total")
	same(t, "a count off by one", tally(run(draw("Port | Number of ships"+rows+"1,933"))), "1 failed column_total")
}

func TestRowKindsAndCoverage(t *testing.T) {
	for picture, want := range map[string]string{statement: "hcddccddtc", invoice: "hdddsdt", income: "hddsdsddtd"} {
		kinds := ""
		for _, row := range run(draw(picture)).Rows {
			kinds += string(row.Kind[0])
		}
		same(t, "kinds", kinds, want)
	}
	doc := draw(income)
	same(t, "coverage", run(doc).Coverage, table.Coverage{Figures: 18, Covered: 16})
	same(t, "per share covered", cellAt(doc, 9, 1).Covered, false)
	same(t, "status", doc.Status, table.Verified)
}

func TestARowWithNoLabelIsNoTotalWhereNothingElseIs(t *testing.T) {
	for _, picture := range []string{
		"Item | Count\nSaw | 1\nAxe | 1\n | 2",
		"Item | Amount\nSaw | 31.40\nAxe | 52.15\nAwl | 18.70\nAdze | 44.05\n | 200.00",
	} {
		got := run(draw(picture))
		same(t, "status", got.Status, table.Unverified)
		same(t, "kind", got.Rows[len(got.Rows)-1].Kind, table.Data)
	}
}

func TestCountsWithTheirSharesUnderATotal(t *testing.T) {
	got := run(draw(`
		Group | Treated
		Women | 146 (50.1)
		Men   | 145 (49.9)
		Total | 291 (100.0)`))
	same(t, "flags", flagged(got), "")
}
