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
		"a table of taxes that adds up too": {`
			# Fattura n. 45/2024 del 19/09/2024
			Descrizione | Quantità | Prezzo | Importo | IVA
			=
			Cemento     | 2        | 40,35  | 80,70   | 22,00
			Sabbia      | 3        | 13,57  | 40,71   | 22,00

			Aliquota | Imponibile | Imposta
			=
			22%      | 121,41     | 26,71

			Totale | 148,12`, `
			45/2024|2024-09-19|Cemento|2|40.35|80.70|121.41|26.71|148.12
			45/2024|2024-09-19|Sabbia|3|13.57|40.71|121.41|26.71|148.12`},
		"tax on each line": {`
			Goods   | Qty | Price | Net    | VAT    | Gross
			=
			Hosting | 5   | 43.05 | 215.25 | 43.05  | 258.30
			Domain  | 12  | 59.94 | 719.28 | 143.86 | 863.14
			Total   |     |       | 934.53 | 186.91 | 1,121.44`, `
			||Hosting|5|43.05|215.25|934.53|186.91|1121.44
			||Domain|12|59.94|719.28|934.53|186.91|1121.44`},
		"two equal taxes, and a balance from before": {`
			Qty Item         | Amount
			=
			2 Steel brackets | 200.00
			1 Copper wire    | 141.00
			Subtotal         | 341.00
			CGST 9%          | 30.69
			SGST 9%          | 30.69
			Total            | 402.38
			Previous balance | 500.00
			Total due        | 902.38`, `
			||Steel brackets|2||200.00|341.00|61.38|402.38
			||Copper wire|1||141.00|341.00|61.38|402.38`},
		"a receipt whose first item has passed for its header": {`
			Milch 2 Stk x 1,19 | 2,38 B
			=
			Seife              | 1,45 A
			Summe              | 3,83
			Geg. Bar           | 5,00
			14.03.2024 18:22   |`, `
			||Milch 2 Stk x 1,19|2|1.19|2.38|||3.83
			||Seife|||1.45|||3.83`},
		"labels that mean something else in English": {`
			# Data: 2024-11-11
			Tekst | Beløp
			=
			Dekk  | 5 856,16

			Nettobeløp | 5 856,16
			Mva        | 1 464,04
			Å betale   | 7 320,20`, "|2024-11-11|Dekk|||5856.16|5856.16|1464.04|7320.20"},
		"a line that is missing": {`
			Goods | Amount
			=
			Rope  | 52.20

			Subtotal | 129.76
			VAT      | 25.95
			Total    | 155.71`, `
			||Rope|||52.20|129.76|25.95|155.71
			page 1: the lines come to 52.20, and what is printed after them does not lead from there to the total of 155.71`},
		"a table of taxes is not taken for lines that do not add up": {`
			Milch | 2,38
			Seife | 1,48

			Steuer % | Netto | Steuer | Brutto
			=
			A= 19,0% | 1,22  | 0,23   | 1,45
			B= 7,0%  | 2,22  | 0,16   | 2,38

			Summe | 3,83`, `
			||Milch|||2.38|||3.83
			||Seife|||1.48|||3.83
			page 1: the lines come to 3.86, and what is printed after them does not lead from there to the total of 3,83`},
		"no total": {"Goods | Amount\n=\nRope | 52.20", "||Rope|||52.20|||\npage 1: no total was found that could prove the lines"},
	} {
		t.Run(name, func(t *testing.T) { sameLines(t, mapDrawn(Schema{Of: Invoice}, c.drawings), c.want) })
	}
}
