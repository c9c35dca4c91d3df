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
		"newest first, between two bare balances": {`
			Buchungstag | Text                     | Betrag
			=
			            | Kontostand am 31.03.2024 | 1.888,62
			21.03.2024  | Miete                    | -40,00
			14.03.2024  | Gehalt                   | 1.500,00
			13.03.2024  | Strom                    | -71,38
			            | Kontostand am 29.02.2024 | 500,00`, `
			2024-03-21|Miete|-40.00|
			2024-03-14|Gehalt|1500.00|
			2024-03-13|Strom|-71.38|`},
		"each day's balance among the movements, and sums after the last": {`
			Data       | Histórico      | Valor
			=
			2024-06-30 | Saldo anterior | 950,00
			2024-07-01 | Salário        | 1.627,17
			2024-07-01 | Padaria        | -14,55
			2024-07-01 | Saldo do dia   | 2.562,62
			2024-07-02 | Luz            | -67,49
			2024-07-02 | Saldo do dia   | 2.495,13
			           | Gastos         | -82,04`, `
			2024-07-01|Salário|1627.17|
			2024-07-01|Padaria|-14.55|
			2024-07-02|Luz|-67.49|`},
		"firms named like sums, where a day is printed once": {`
			Date       | Details            | Out   | In    | Balance
			=
			2024-03-01 | Opening balance    |       |       | 500.00
			2024-03-05 | Hotel              | 40.17 |       |
			           | Total Fitness      | 71.38 |       |
			           | New Balance Outlet | 12.06 |       |
			           | Gift               |       | 25.05 | 401.44
			2024-03-06 | Fuel               | 31.19 |       | 370.25`, `
			2024-03-05|Hotel|-40.17|
			2024-03-05|Total Fitness|-71.38|
			2024-03-05|New Balance Outlet|-12.06|
			2024-03-05|Gift|25.05|401.44
			2024-03-06|Fuel|-31.19|370.25`},
		"a column of kinds in words that the lexicon lacks": {`
			Opening balance | 500.00
			Closing balance | 1,913.67

			Date       | Details         | Type  | Amount
			=
			2024-03-05 | Harbour Hotel   | Sent  | 40.00
			2024-03-06 | Monthly pay     | Added | 1,500.00
			2024-03-07 | Filling station | Sent  | 71.38
			2024-03-08 | Birthday gift   | Added | 25.05`, `
			2024-03-05|Harbour Hotel|-40.00|
			2024-03-06|Monthly pay|1500.00|
			2024-03-07|Filling station|-71.38|
			2024-03-08|Birthday gift|25.05|`},
		"an opening balance in unknown words, and a currency in full": {`
			Alkusaldo   | 500,00 Euro
			Neuer Saldo | 388,62 Euro

			Datum      | Text  | Betrag
			=
			2024-03-05 | Hotel | 40,00
			2024-03-06 | Fuel  | 71,38`, `
			2024-03-05|Hotel|-40.00|
			2024-03-06|Fuel|-71.38|`},
		"a box with its labels over its figures": {`
			Datum afschrift | Vorig saldo | Totaal af
			2024-06-30      | 500,00      | 111,38
			                | Nieuw saldo | Totaal bij
			                | 388,62      | 0,00

			Datum      | Omschrijving | Bedrag
			=
			2024-06-05 | Hotel        | 40,00
			2024-06-06 | Benzine      | 71,38`, `
			2024-06-05|Hotel|-40.00|
			2024-06-06|Benzine|-71.38|`},
		"a summary that is joined to the list": {`
			Account    | Name     | Paid out
			=
			Checking   | Ann Lowe | 111.38
			Date       | Details  | Paid out
			2024-03-05 | Hotel    | 40.00
			2024-03-06 | Fuel     | 71.38`, `
			2024-03-05|Hotel|-40.00|
			2024-03-06|Fuel|-71.38|`},
		"gross, fee and net": {`
			Date       | Details | Gross   | Fee   | Net
			=
			2024-03-05 | Sale    | 416.62  | -12.08 | 404.54
			2024-03-06 | Payout  | -663.10 | 0.00   | -663.10`, `
			2024-03-05|Sale|404.54|
			2024-03-06|Payout|-663.10|`},
		"a card that prints its charges as negative, beside foreign amounts and one rate": {`
			# Kreditkartenabrechnung, Verfügungsrahmen
			Datum      | Text        | Betrag | Kurs   | Betrag in EUR
			=
			           | Alter Saldo |        |        | 840,20 -
			2024-07-04 | Hotel       | 24,95  | 1,0812 | 23,08 -
			2024-07-05 | Taxi        | 68,46  | 1,0812 | 63,32 -
			2024-07-06 | Einzug      |        |        | 840,20 +
			2024-07-07 | Bahn        | 94,75  | 1,0812 | 87,63 -
			           | Neuer Saldo |        |        | 174,03 -`, `
			2024-07-04|Hotel|-23.08|
			2024-07-05|Taxi|-63.32|
			2024-07-06|Einzug|840.20|
			2024-07-07|Bahn|-87.63|`},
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

func TestWhatNoBalanceSettlesIsAProblem(t *testing.T) {
	const head, charges = "Date | Details | Amount\n=\n", `2024-03-01 | Ash | 4.10
		2024-03-02 | Elm | 16.25
		2024-03-03 | Oak | 71.38
		2024-03-04 | Yew | 9.99
		2024-03-05 | Fir | -3.00
		2024-03-06 | Box | 31.07`
	for name, c := range map[string]struct{ drawings, want string }{
		"the end is missing":       {head + " | Opening balance | 500.00\n2024-03-05 | Hotel | -40.00", "to no balance that was found"},
		"no amount opens it":       {"Vorig | 500.00\nClosing balance | 388.62\n\n" + head + "2024-03-05 | Hotel | -40.00", "from no amount that was found"},
		"a misread day":            {head + "2024-03-05 | Hotel | -40.00\nMARO6 | Fuel | -7.38\n2024-03-07 | Tea | -3.10", `date is "MARO6"`},
		"a card, in unknown words": {head + charges, "nearly all amounts would be money in"},
		"a row without a day":      {head + "2024-03-05 | Hotel | -40.00\n2024-03-06 | Fuel | -7.38\n | Yhteensä | -77.38", "a movement, or a sum"},
		"the first amount is lost": {`Date | Details | Out | In | Balance
			=
			2024-06-01 | Opening balance | | | 4,000.00
			2024-06-28 | Interest | | | 4,011.51
			2024-06-30 | Closing balance | | | 4,011.51`, "do not lead from the opening balance"},
	} {
		if got := mapDrawn(Schema{Of: Statement}, c.drawings); !strings.Contains(got, c.want) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	card := Schema{Of: Statement, Labels: map[string][]string{"card": {"Luottokortti"}}}
	if got := mapDrawn(card, "# Luottokortti\n"+head+charges); !strings.HasSuffix(got, "|Box|-31.07|") {
		t.Errorf("with a label for the card: got\n%s", got)
	}
}

func TestLabelsGiveADirection(t *testing.T) {
	s := Schema{Of: Statement, Labels: map[string][]string{"debit": {"Otot"}, "credit": {"Panot"}}}
	sameLines(t, mapDrawn(s, "Pvm | Selite | Otot | Panot\n=\n2024-03-05 | Vuokra | 40.00 |\n2024-03-06 | Palkka | | 71.38"),
		"2024-03-05|Vuokra|-40.00|\n2024-03-06|Palkka|71.38|")
}
