package records

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// mapDrawn gives the records of drawn tables with | between the fields, and then the problems.
// A blank line parts two tables, and a line that starts with # is a title.
func mapDrawn(s Schema, drawings string) string {
	var tables []table.Table
	for drawing := range strings.SplitSeq(drawings, "\n\n") {
		title := ""
		if rest, ok := strings.CutPrefix(strings.TrimSpace(drawing), "# "); ok {
			title, drawing, _ = strings.Cut(rest, "\n")
		}
		tables = append(tables, sample.Table(drawing))
		tables[len(tables)-1].Title = title
	}
	doc := sample.Document("a.pdf", tables...)
	reconcile.Document(doc, reconcile.Options{Labels: s.Labels})
	var lines, problems []string
	for _, m := range s.Map(doc, plaintext.NewJoiner(nil)) {
		for _, row := range m.Table.Grid()[1:] {
			var texts []string
			for _, c := range row {
				texts = append(texts, c.Text)
			}
			lines = append(lines, strings.Join(texts, "|"))
		}
		for _, p := range m.Problems {
			problems = append(problems, p.String())
		}
	}
	return strings.Join(append(lines, problems...), "\n")
}

func sameLines(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimSpace(strings.ReplaceAll(want, "\t", "")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

const sectioned = `
	Beginning balance on 1 March 2024 |   | 1,204.17
	Ending balance on 31 March 2024   | 5 | 2,106.39

	# Deposits and additions
	Date  | Description | Amount
	=
	03/04 | Payroll     | 1,500.00
	Total deposits | <  | 1,500.00

	# Checks paid
	No.  | Date  | Amount | No.  | Date  | Amount
	=
	1041 | 03/05 | 40.00  | 1044 | 03/21 | 212.40
	1042 | 03/14 | 71.38  |      |       |
	Total checks | < |    |      |       | 323.78

	# Other
	Date  | Description | Amount
	=
	03/18 | Rent        | 274.00

	# Daily ending balance
	Date  | Amount   | Date  | Amount
	=
	03/04 | 2,704.17 | 03/14 | 2,592.79
	03/05 | 2,664.17 | 03/21 | 2,106.39`

func TestStatements(t *testing.T) {
	for name, c := range map[string]struct{ drawings, want string }{
		"headings that say nothing": {`
			When       | Ref    | What | A      | B        | C
			=
			2024-01-04 | 771203 | Fee  | 12.50  |          | 100.00
			2024-01-05 | 771219 | Rent | 40.17  |          | 59.83
			2024-01-06 | 771388 | Pay  |        | 1,500.00 | 1,559.83
			2024-01-09 | 771402 | Fuel | 71.38  |          | 1,488.45`, `
			2024-01-04|Fee|-12.50|100.00
			2024-01-05|Rent|-40.17|59.83
			2024-01-06|Pay|1500.00|1559.83
			2024-01-09|Fuel|-71.38|1488.45`},
		"deposits and withdrawals in one column, and a balance each day": {`
			Date       | Description     | Deposits Withdrawals | Amount
			=
			2024-01-01 | Opening Balance |                      | 100.00
			2024-01-05 | Rent            | 40.17                |
			           | Pay             | 1,500.00             | 1,559.83
			2024-01-09 | Fuel            | 71.38                | 1,488.45
			2024-01-10 | Gift            | 25.05                | 1,513.50`, `
			2024-01-05|Rent|-40.17|
			2024-01-05|Pay|1500.00|1559.83
			2024-01-09|Fuel|-71.38|1488.45
			2024-01-10|Gift|25.05|1513.50`},
		"a card, with dates that have no year": {`
			Statement date | Credit limit | Minimum payment
			=
			28 Jan 2024    | 5,000.00     | 25.00

			Date of Transaction | Details              | AMOUNT (SGD)I
			=
			                    | LAST MONTH'S BALANCE | 412.16
			30/12               | Payment              | (412.16)
			03/01               | New Balance          | 64.20
			13/01               | Total Fuel           | 31.38
			                    | Total                | 95.58`, `
			2023-12-30|Payment|412.16|
			2024-01-03|New Balance|-64.20|
			2024-01-13|Total Fuel|-31.38|`},
		"lists in sections, and cheques in panels": {sectioned, `
			2024-03-04|Payroll|1500.00|
			2024-03-05|Checks paid 1041|-40.00|
			2024-03-14|Checks paid 1042|-71.38|
			2024-03-21|Checks paid 1044|-212.40|
			2024-03-18|Rent|-274.00|`},
		"cheques that are listed twice": {`
			Date       | Description     | Amount | Balance
			=
			2024-03-01 | Opening balance |        | 500.00
			2024-03-05 | Check 1041      | -40.00 | 460.00
			2024-03-14 | Check 1042      | -71.38 | 388.62

			# Checks paid
			No.  | Date       | Amount
			=
			1041 | 2024-03-05 | 40.00
			1042 | 2024-03-14 | 71.38`, `
			2024-03-05|Check 1041|-40.00|460.00
			2024-03-14|Check 1042|-71.38|388.62`},
		"a foreign amount, and entries that end with their amount": {`
			Opening balance | 500.00
			Closing balance | 388.62

			Date       | Details | Foreign | Out
			=
			2024-03-05 | Card    |         |
			           | Hotel   | 46.10   | 40.00
			           | Card    |         |
			           | Fuel    |         | 71.38`, `
			2024-03-05|Card Hotel|-40.00|
			2024-03-05|Card Fuel|-71.38|`},
		"balances in the columns of their sides": {`
			Date       | Libellé                     | Débit  | Crédit
			=
			           | Solde débiteur au 29.02.24  | 204.17 |
			2024-03-04 | Salaire                     |        | 1,500.00
			2024-03-05 | Loyer                       | 40.00  |
			           | Solde créditeur au 31.03.24 |        | 1,255.83`, `
			2024-03-04|Salaire|1500.00|
			2024-03-05|Loyer|-40.00|`},
		"a table of loans beside the movements": {`
			Opening balance | 500.00
			Closing balance | 388.62

			Date       | Details | Amount
			=
			2024-03-05 | Hotel   | -40.00
			2024-03-06 | Fuel    | -71.38

			Start date | Term | Remaining balance | Instalment
			=
			2023-09-20 | Car  | 1,261.99          | 266.12
			2023-11-20 | Roof | 1,110.88          | 112.17`, `
			2024-03-05|Hotel|-40.00|
			2024-03-06|Fuel|-71.38|`},
		"a month without movements": {`
			Date       | Details         | Out | In | Balance
			=
			2024-03-01 | Opening balance |     |    | 500.00
			2024-03-31 | Closing balance |     |    | 500.00`, ""},
		"no statement": {"Port | Ships\n=\nAber | 412", "page 1: no movements were found; they need a date and an amount"},
	} {
		t.Run(name, func(t *testing.T) { sameLines(t, mapDrawn(Schema{Of: Statement}, c.drawings), c.want) })
	}
}

func TestAStatementIsProvedOrHasAProblem(t *testing.T) {
	got := mapDrawn(Schema{Of: Statement}, strings.Replace(sectioned, "1042 | 03/14 | 71.38", "1042 | 03/14 | 71.83", 1))
	if !strings.Contains(got, "do not lead from the opening balance of 1,204.17 to the closing balance of 2,106.39") {
		t.Errorf("got\n%s", got)
	}
}

func TestLabelsGiveADirection(t *testing.T) {
	s := Schema{Of: Statement, Labels: map[string][]string{"debit": {"Otot"}, "credit": {"Panot"}}}
	sameLines(t, mapDrawn(s, "Pvm | Selite | Otot | Panot\n=\n2024-03-05 | Vuokra | 40.00 |\n2024-03-06 | Palkka | | 71.38"),
		"2024-03-05|Vuokra|-40.00|\n2024-03-06|Palkka|71.38|")
}
