package profile

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

// banks gives the profile that goes by content, and one that goes by headings.
func banks(t *testing.T) []Profile {
	return []Profile{load(t, "bank"), load(t, "testdata/headings.yaml")}
}

func load(t *testing.T, name string) Profile {
	t.Helper()
	p, err := Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestBank(t *testing.T) {
	const header = "date,description,amount,balance\n"
	const movements = header + "2024-01-05,Rent,-40.00,60.00\n2024-01-05,Pay,1500.00,1560.00\n"
	for name, test := range map[string]struct{ drawing, want string }{
		"two columns, carried rows and totals": {`
			Date       | Details             | Cheque no. | Paid out (£) | Paid in (£) | Balance (£)
			=
			2024-01-01 | Opening balance     |            |              |             | 100.00
			2024-01-05 | Rent                | 1041       | 40.00        | –           | 60.00
			[carried]  | Carried forward     |            | 40.00        |             | 60.00
			           | Pay                 |            |              | 1,500.00    | 1,560.00
			[total]    | Totals              |            | 40.00        | 1,500.00    |
			           | Balance at year end |            |              |             | 1,560.00`, movements},
		"one signed column, and two dates": {`
			Wertstellung | Buchungstag | Verwendungszweck | Betrag in EUR | Saldo
			=
			             |             | Alter Saldo      | 100.00        |
			2024-01-06   | 2024-01-05  | Rent             | -40.00        | 60.00
			2024-01-07   |             | Pay              | 1,500.00      | 1,560.00`, movements},
		"debits printed with their minus": {`
			DATE       | LIBELLE | DEBIT  | CREDIT   | SOLDE
			=
			2024-01-05 | Rent    | -40.00 |          | 60.00
			^          | Pay     |        | 1,500.00 | 1,560.00`, movements},
		"a column of marks": {`
			Fecha      | Concepto | Importe  | D/C | Saldo
			=
			2024-01-05 | Rent     | 40.00    | D   | 60.00
			2024-01-05 | Pay      | 1,500.00 | C   | 1,560.00`, movements},
		"credits marked, and debits bare": {`
			Date       | Details | Amount      | Balance
			=
			2024-01-05 | Rent    | 40.00       | 60.00 CR
			2024-01-05 | Pay     | 1,500.00 CR | 1,560.00 CR`, movements},
		"no signs, but a balance": {`
			Date       | Details | Amount   | Balance
			=
			           | Opening |          | 100.00
			2024-01-05 | Rent    | 40.00    | 60.00
			2024-01-05 | Pay     | 1,500.00 | 1,560.00`, movements},
		"the newest first": {`
			Date       | Details | Amount   | Balance
			=
			2024-01-06 | Pay     | 1,500.00 | 1,560.00
			2024-01-05 | Rent    | -40.00   | 60.00`, header + "2024-01-06,Pay,1500.00,1560.00\n2024-01-05,Rent,-40.00,60.00\n"},
		"a reversal as the only debit": {`
			Date       | Details | Paid out | Paid in | Balance
			=
			           | Opening |          |         | 100.00
			2024-01-05 | Fee     | -12.50   |         | 112.50
			2024-01-06 | Pay     |          | 30.00   | 142.50`, header + "2024-01-05,Fee,12.50,112.50\n2024-01-06,Pay,30.00,142.50\n"},
		"a card, whose balance is a debt": {`
			Date       | Details | Debit | Credit | Balance
			=
			2024-01-05 | Shoes   | 80.00 |        | 80.00
			2024-01-06 | Paid    |       | 50.00  | 30.00`, header + "2024-01-05,Shoes,-80.00,80.00\n2024-01-06,Paid,50.00,30.00\n"},
		"money in and out in sections": {`
			Date                          | Details | Amount
			=
			[section] Deposits            | <       | <
			2024-01-06                    | Pay     | 1,500.00
			[section] ATM and withdrawals | <       | <
			2024-01-05                    | Rent    | 40.00`, header + "2024-01-06,Pay,1500.00,\n2024-01-05,Rent,-40.00,\n"},
		"an amount beside two rows": {`
			Date       | Details | Amount
			=
			2024-01-05 | Rent    | -40.00
			2024-01-06 |         | ^`, header + "2024-01-05,Rent,-40.00,\n"},
	} {
		for _, bank := range banks(t) {
			var out strings.Builder
			doc := sample.Document("a.pdf", sample.Table("Branch | Town\n=\nHigh Street | Ely"), sample.Table(test.drawing))
			outcome, err := export.Write(t.Context(), &out, doc, bank.Format, bank.Export, nil)
			if err != nil || out.String() != test.want || outcome.Problems != nil {
				t.Errorf("%s: %v %v\n got %s\nwant %s", name, err, outcome.Problems, out.String(), test.want)
			}
		}
	}
}

func TestBankDoesNotGuessASign(t *testing.T) {
	for want, drawing := range map[string]string{
		"row 1, page 1: nothing shows whether amount is positive or negative": `
			Date       | Details | Amount
			=
			2024-01-05 | Rent    | 40.00`,
		"row 3, page 1: balance does not follow from the one before and amount": `
			Date       | Details | Amount | Balance
			=
			2024-01-05 | Fee     | -5.00  | 100.00
			2024-01-06 | Gift    | 25.00  | 125.00
			2024-01-07 | Rent    | 40.00  | 85.00`,
		`"Fee"`: `
			Date       | Details | Amount | Fee  | Balance
			=
			2024-01-05 | Rent    | -40.00 | 1.00 | 59.00`,
		"row 1, page 1: nothing shows whether amount": `
			Date       | Details | Amount | Balance
			=
			2024-01-06 | Gift    | 25.00  | 125.00
			2024-01-07 | Rent    | 40.00  | 85.00`,
	} {
		for _, bank := range banks(t) {
			problems := export.Assess(sample.Document("a.pdf", sample.Table(drawing)), bank.Export).Problems
			if len(problems) != 1 || !strings.Contains(problems[0], want) {
				t.Errorf("got %q, want %s", problems, want)
			}
		}
	}
}
