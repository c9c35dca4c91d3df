package reconcile

import (
	"slices"
	"strings"
	"testing"
)

// Each table is sound as drawn, and fails a check once old is replaced with new.
func TestStatementsAndInvoices(t *testing.T) {
	for name, c := range map[string]struct{ picture, checks, old, new string }{
		"a balance at both ends only": {`
			Date       | Details         | Paid out | Paid in
			           | Opening balance |          | 1,204.17
			03/01/2024 | Rent            | 640.00   |
			09/01/2024 | Fuel            | 71.38    |
			15/01/2024 | Salary          |          | 2,310.55
			           | Closing balance |          | 2,803.34`, "1 running_balance", "71.38", "77.38"},
		"an overdraft among the debits": {`
			Date       | Libellé      | Débit  | Crédit
			           | Ancien solde | 150,32 |
			03/01/2024 | Loyer        | 640,00 |
			09/01/2024 | Essence      | 71,38  |
			15/01/2024 | Salaire      |        | 2 310,55
			           | Solde final  |        | 1 448,85`, "1 running_balance", "71,38", "77,38"},
		"totals that take in the opening balance": {`
			Data       | Descrizione    | Addebiti | Accrediti
			           | Saldo iniziale |          | 1.204,17
			03/01/2024 | Affitto        | 640,00   |
			09/01/2024 | Benzina        | 71,38    |
			15/01/2024 | Stipendio      |          | 2.310,55
			           | Totali         | 711,38   | 3.514,72
			           | Saldo finale   |          | 2.803,34`, "2 column_total, 1 running_balance", "71,38", "77,38"},
		"a firm called Total, on a day with no year": {`
			Date  | Details         | Out    | In       | Balance
			01/02 | Opening balance |        |          | 1,204.17
			01/03 | Total Wine      | 640.00 |          |
			01/03 | Fuel            | 71.38  |          | 492.79
			01/15 | Salary          |        | 2,310.55 | 2,803.34
			01/16 | Tea             | 13.10  |          | 2,790.24`, "3 running_balance", "640.00", "641.00"},
		"totals in a column of their own": {`
			Details         | Amount  | Total
			Payment         | -929.83 |
			Total payments  |         | -929.83
			Fuel            | 39.07   |
			Books           | 173.90  |
			Shoes           | 86.35   |
			Total purchases |         | 299.32`, "1 column_total", "173.90", "178.90"},
		"DR and CR in their own column": {`
			Date       | Details                 | Amount   | Dr/Cr | Balance
			           | Balance brought forward |          |       | 1,204.17
			03/01/2024 | Rent                    | 640.00   | DR    | 564.17
			09/01/2024 | Fuel                    | 71.38    | DR    | 492.79
			15/01/2024 | Salary                  | 2,310.55 | CR    | 2,803.34
			16/01/2024 | Tea                     | 3.10     | DR    | 2,800.24
			17/01/2024 | Tea                     | 13.10    | DR    | 2,787.14
			18/01/2024 | Gift                    | 50.25    | CR    | 2,837.39`, "6 running_balance", "13.10", "31.10"},
		"amounts with no sign": {`
			Date       | Details                 | Amount   | Balance
			           | Balance brought forward |          | 1,204.17
			03/01/2024 | Rent                    | 640.00   | 564.17
			09/01/2024 | Fuel                    | 71.38    | 492.79
			15/01/2024 | Salary                  | 2,310.55 | 2,803.34
			16/01/2024 | Tea                     | 3.10     |
			17/01/2024 | Tea                     | 13.10    | 2,787.14
			18/01/2024 | Gift                    | 50.25    | 2,837.39`, "5 running_balance", "71.38", "17.38"},
		"overdrawn": {`
			Date       | Details                 | Out    | In       | Balance
			           | Balance brought forward |        |          | 204.17
			03/01/2024 | Rent                    | 640.00 |          | 435.83 OD
			09/01/2024 | Fuel                    | 71.38  |          | 507.21 OD
			15/01/2024 | Salary                  |        | 2,310.55 | 1,803.34
			16/01/2024 | Tea                     | 3.10   |          | 1,800.24`, "4 running_balance", "435.83", "453.83"},
		"a summary across": {`
			Opening balance | Money in | Money out | Closing balance
			1,204.17        | 2,310.55 | 711.38    | 2,803.34`, "1 difference", "711.38", "171.38"},
		"a subtotal known by its tax": {`
			Pos | Bezeichnung     | Menge | Einzelpreis | Gesamtpreis
			1   | Seil            | 12    | 4,35        | 52,20
			2   | Schäkel         | 7     | 11,08       | 77,56
			3   | Fender          | 3     | 39,99       | 119,97
			    | Nettobetrag     |       |             | 249,73
			    | zzgl. 19% MwSt. |       |             | 47,45
			    | Bruttobetrag    |       |             | 297,18`, "2 column_total, 3 product, 1 tax", "119,97", ""},
		"quantities with units": {`
			Bezeichnung          | Menge | Einzelpreis | Gesamtpreis
			Seil                 | 12 m  | 4,35        | 52,20
			Schäkel              | 7 Stk | 11,08       | 77,56
			Fender               | 3 Stk | 39,99       | 119,97
			Gesamtbetrag         |       |             | 249,73
			enthaltene MwSt. 19% |       |             | 39,87`, "1 column_total, 3 product", "12 m", "21 m"},
		"a rate of tax in its own cell": {`
			Description | Qty | Unit price | Amount
			Rope        | 12  | 4.35       | 52.20
			Shackle     | 7   | 11.08      | 77.56
			Subtotal    |     |            | 129.76
			VAT         |     | 20%        | 25.95
			Total       |     |            | 155.71`, "2 column_total, 2 product, 1 tax", "25.95", "29.55"},
		"a total that is a product": {`
			Description | Qty | Price  | Total
			Consulting  | 3   | 450.00 | 1,350.00
			Travel      | 2   | 81.25  | 162.50`, "2 product", "162.50", "126.50"},
		"one stock at two dates": {`
			                                 | Shares | Weighted average price
			Outstanding at January 1, 2023   | 4,118  | $ 21.40
			Granted                          | 816    | 33.10
			Exercised                        | (377)  | 15.22
			Forfeited                        | (129)  | 28.75
			Outstanding at December 31, 2023 | 4,428  | $ 23.87
			Exercisable at December 31, 2023 | 2,950  | $ 19.01`, "1 column_total", "816", "186"},
	} {
		t.Run(name, func(t *testing.T) {
			got := run(draw(c.picture))
			same(t, "checks", tally(got), c.checks)
			same(t, "flags", flagged(got), "")
			if got = run(draw(strings.Replace(c.picture, c.old, c.new, 1))); failures(got) == "" {
				t.Errorf("with %q for %q, the checks are %s", c.new, c.old, tally(got))
			}
		})
	}
}

func TestEveryLineOfAnIncomeStatementIsMissed(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(`
		                  | 2024    | 2023
		Goods             | 8,412   | 7,930
		Repairs           | 1,377   | 1,254
		Hire              | 2,906   | 3,118
		Total sales       | 12,695  | 12,302
		Materials         | (5,106) | (4,871)
		Gross profit      | 7,589   | 7,431
		Wages             | (2,249) | (2,118)
		Rent              | (615)   | –
		Operating profit  | 4,725   | 5,313
		Interest income   | 137     | 92
		Interest paid     | (408)   | (377)
		Profit before tax | 4,454   | 5,028
		Tax               | (1,113) | (1,257)
		Net profit        | 3,341   | 3,771`), "\n")
	same(t, "sound", tally(run(draw(strings.Join(lines, "\n")))), "10 column_total")
	for _, row := range []int{1, 2, 3, 5, 7, 8, 10, 11, 13} {
		if got := run(draw(strings.Join(slices.Delete(slices.Clone(lines), row, row+1), "\n"))); failures(got) == "" {
			t.Errorf("without %q, the checks are %s", lines[row], tally(got))
		}
	}
}

func TestRuledSectionMissesARow(t *testing.T) {
	doc := draw(`
		                    | 2024    | 2023
		Trading
		Profit              | 4,118   | 3,271
		Depreciation        | 816     | 790
		Cash from trading   | 1,311   | 9,514
		Investing
		Plant bought        | (1,605) | (1,254)
		Plant sold          | 129     | 77
		Cash from investing | (1,476) | (1,177)
		Increase in cash    | (165)   | 8,337`)
	for _, row := range []int{4, 8, 9} {
		doc.Tables[0].Rows[row].Ruled = true
	}
	same(t, "flags", flagged(run(doc)), "4,1 check_failed")
}

func TestTotalAmongSelectedFiguresIsNoSum(t *testing.T) {
	same(t, "checks", tally(run(draw(`
		                           | 2023    | 2022
		Revenues                   | 84,120  | 71,300
		Operating income           | 12,345  | 9,876
		Net income                 | 9,100   | 7,050
		Cash                       | 5,200   | 4,100
		Working capital            | 7,900   | 6,300
		Total assets               | 161,109 | 158,873
		Long-term debt             | 22,000  | 25,000
		Total stockholders' equity | 80,400  | 75,100`))), "")
}

func TestStatementEndsByCarryingForward(t *testing.T) {
	const picture = `
		Date       | Details                 | Out    | In | Balance
		           | Opening balance         |        |    | 1,204.17
		03/01/2024 | Rent                    | 640.00 |    | 564.17
		09/01/2024 | Fuel                    | 71.38  |    | 492.79
		           | Balance carried forward |        |    | 492.79`
	same(t, "unanswered", strings.Contains(tally(run(draw(picture))), "failed missing_page"), true)
	same(t, "to the next statement", failures(run(draw(strings.Replace(picture, "Opening balance", "Balance brought forward", 1)))), "")
	doc := draw(picture)
	doc.Pages[0].Folio, doc.Pages[0].Folios = 1, 1
	same(t, "on the last page", failures(run(doc)), "")
}

func TestElectionReturns(t *testing.T) {
	for name, c := range map[string]struct{ picture, want string }{
		"two contests have nearly the same votes": {`
			       | Aue | Berg | Dal | Eck | Fen | Gau | Hof
			Abbott | 190 | 1158 | 391 | 258 | 790 | 442 | 128
			Baird  | 293 | 1387 | 184 | 623 | 114 | 558 | 632
			Cole   | 134 | 2051 | 427 | 116 | 530 | 278 | 450
			Dunn   | 349 | 495  | 148 | 765 | 378 | 722 | 310`, ""},
		"a count beside its share": {`
			       | Total | Vote %
			Abbott | 5     | 4.63%
			Baird  | 1     | 0.93%
			Cole   | 100   | 92.59%`, ""},
		"a few write-ins are no rounding": {`
			Ward | Votes | Abbott | Baird | Write-in
			Aue  | 210   | 58     | 151   | 1
			Berg | 377   | 87     | 289   | 1
			Dal  | 419   | 109    | 310   | 0
			Eck  | 336   | 77     | 259   | 0`, "4 row_total"},
	} {
		t.Run(name, func(t *testing.T) { same(t, "checks", tally(run(draw(c.picture))), c.want) })
	}
}
