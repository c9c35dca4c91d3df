package profile

import (
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/export"
	"github.com/crossfoot/crossfoot/internal/sample"
)

func TestBank(t *testing.T) {
	const movements = "date,description,amount,balance\n2024-01-05,Rent,-40.00,60.00\n2024-01-05,Pay,1500.00,1560.00\n"
	bank, err := Load("bank")
	if err != nil {
		t.Fatal(err)
	}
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
		"figures that no field takes": {`
			Date       | Details | Amount | Fee  | Balance
			=
			2024-01-05 | Rent    | -40.00 | 1.00 | 59.00`, `the header "Fee" maps to no field`},
	} {
		var out strings.Builder
		doc := sample.Document("a.pdf", sample.Table("Branch | Town\n=\nHigh Street | Ely"), sample.Table(test.drawing))
		outcome, err := export.Write(t.Context(), &out, doc, bank.Format, bank.Export, nil)
		if err == nil && (out.String() != test.want || outcome.Problems != nil) || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %v %v\n got %s\nwant %s", name, err, outcome.Problems, out.String(), test.want)
		}
	}
}
