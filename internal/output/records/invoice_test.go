package records

import "testing"

func TestInvoices(t *testing.T) {
	for name, c := range map[string]struct{ drawings, want string }{
		"a box of totals, with a discount and carriage": {`
			Invoice no. | Invoice date | Due date
			=
			A-1041      | 5 March 2024 | 4 April 2024

			A       | B     | C   | D
			=
			Rope    | 4.35  | 12  | 52.20
			tarred  |       |     |
			Shackle | 11.08 | 7   | 77.56

			Subtotal            | 129.76
			Discount            | 9.76
			Carriage            | 5.00
			VAT 20% on 125.00   | 25.00
			Total               | 150.00
			Paid                | 100.00
			Amount due          | 50.00`, `
			A-1041|2024-03-05|Rope tarred|12|4.35|52.20|125.00|25.00|150.00
			A-1041|2024-03-05|Shackle|7|11.08|77.56|125.00|25.00|150.00`},
		"a receipt with counts before its items": {`
			[section] 1 Lamp |
			[section] tall   |
			old       | 39.00
			(brass)   |
			2 Bulbs   | 7.98
			Tax       | 4.70
			Total     | 51.68
			Cash      | 60.00
			Change    | 8.32`, `
			||Lamp tall old (brass)|1||39.00|46.98|4.70|51.68
			||Bulbs|2||7.98|46.98|4.70|51.68`},
		"tax that the prices include": {`
			# Receipt #88213 Date 14.03.2024
			Milk 2 x 1.19  | 2.38
			Bread          | 3.57
			Total          | 5.95
			incl. VAT 19%  | 0.95`, `
			88213|2024-03-14|Milk 2 x 1.19|2|1.19|2.38|5.00|0.95|5.95
			88213|2024-03-14|Bread|||3.57|5.00|0.95|5.95`},
		"a line that is missing": {`
			Goods | Amount
			=
			Rope  | 52.20

			Subtotal | 129.76
			VAT      | 25.95
			Total    | 155.71`, `
			||Rope|||52.20|129.76|25.95|155.71
			page 1: the lines come to 52.20, and what is printed after them does not lead from there to the total of 155.71`},
		"no total": {"Goods | Amount\n=\nRope | 52.20", "||Rope|||52.20|||\npage 1: no total was found that could prove the lines"},
	} {
		t.Run(name, func(t *testing.T) { sameLines(t, mapDrawn(Schema{Of: Invoice}, c.drawings), c.want) })
	}
}
