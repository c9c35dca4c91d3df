package label

// builtIn lists wordings in folded form, with commas between them. A wording that
// starts with "-" is also the end of a compound, and one that ends so its start.
var builtIn = map[Role]string{
	Total: `total, totals, sum, sums, altogether, in all, summe, -summe, summen, gesamt, gesamt-, insgesamt, zusammen,
		summa, totaux, totale, totales, somme, ensemble, suma, sumas, amount due, balance due, amount payable,
		amount to pay, rechnungsbetrag, endbetrag, zahlbetrag, zu zahlen, a payer, net a payer, a pagar`,
	Subtotal: `subtotal, subtotals, sub total, sub totals, zwischensumme, teilsumme, sous total, subtotales, suma parcial`,
	Carried: `carried forward, carry forward, carried over, brought forward, brought over, balance forward, c f, b f, c fwd,
		b fwd, ubertrag, uebertrag, vortrag, a reporter, report, reporte, suma y sigue, suma anterior, sumas anteriores`,
	Opening: `opening, beginning, start of, starting balance, previous balance, old balance, anfangsbestand, anfangssaldo,
		alter saldo, alter kontostand, saldovortrag, solde initial, ancien solde, solde precedent, ouverture,
		saldo inicial, saldo anterior`,
	Closing: `closing, ending, end of, new balance, final balance, endbestand, endsaldo, schlusssaldo, neuer saldo,
		neuer kontostand, solde final, nouveau solde, cloture, saldo final, nuevo saldo`,
	Balance: `balance, balances, cumulative, running total, saldo, kontostand, bestand, kumuliert, solde, cumul, acumulado`,
	Result: `net, gross, brutto, profit, loss, income, earnings, result, surplus, deficit, margin, difference, variance, change,
		increase, decrease, all, overall, netto, -ergebnis, ergebnis, -gewinn, gewinn, -uberschuss, differenz, abweichung,
		resultat, marge, benefice, ecart, neto, resultado, margen, beneficio, diferencia`,
	Mean: `mean, means, average, averages, avg, ave, mittel, mittelwert, durchschnitt, durchschnitt-, moyenne, moyen, media, promedio`,
	Rate: `rate, rates, ratio, price, per, each, median, index, yield, min, max, minimum, maximum, age, density, unit cost,
		eps, error, se, std, deviation, preis, -preis, satz, -satz, quote, -quote, kurs, je, pro, taux, prix, par habitant, unitaire, tasa, precio, unitario`,
	Share: `percent, percentage, per cent, pct, share of, proportion, anteil, prozent, pourcentage, porcentaje`,
	Part:  `of which, thereof, including, incl, memo, davon, darunter, dont, de los cuales, de las cuales, del cual`,
	Tax: `vat, tax, gst, hst, pst, discount, mwst, ust, umsatzsteuer, mehrwertsteuer, rabatt, skonto, tva, remise, iva,
		impuesto, descuento`,
	Count: `count, number of, no of, qty, quantity, pcs, pieces, votes, ballots, voters, orders, headcount, freq, frequency,
		 anzahl, stuck, stuckzahl, menge, stimmen,
		nombre de, quantite, voix, cantidad, numero de, votos`,
	ID: `id, no, nr, number, num, ref, reference, code, acct, account, item, line, pos, position, note, notes, serial, zip,
		cheque, check, invoice, sku, phone, page, nummer, -nummer, konto, kennung, beleg, referenz, anhang, plz, n, numero,
		matricule, compte, ligne, codigo, cuenta, referencia, nota, linea`,
	Thousands: `thousand, thousands, million, millions, billion, billions, mn, bn, tsd, tausend, mio, millionen, mrd, milliers,
		milliards, miles de, millones`,
	Date:   `date, time, datum, buchungstag, zeit, uhrzeit, heure, fecha, hora`,
	Before: `before, vor, avant, antes de`,
	Price:  `price, preis, -preis, prix, precio`,
	Note:   `note, notes, anhang, nota, notas`,
	Debit: `debit, debits, out, withdrawal, withdrawals, payments, disbursements, disposals, issued, less, soll, belastung, belastungen,
		ausgang, ausgange, ausgaben, abgang, abgange, auszahlung, retraits, sorties, debe, cargo, cargos, salidas`,
	Credit: `credit, credits, in, deposit, deposits, receipts, received, additions, haben, gutschrift, gutschriften, eingang, eingange,
		einnahmen, zugang, zugange, einzahlung, depots, entrees, haber, abono, abonos, entradas`,
	Rounded: `rounded, approx, approximate, approximately, gerundet, arrondi, redondeado`,
	Year:    `year, years, fy, jahr, annee, exercice, ano, ejercicio`,
	Records: `records, record, rows, lines, items, entries, transactions, accounts, employees, positions, results, invoices, products, parts,
		customers, readings, datensatze, satze,
		zeilen, positionen, posten, eintrage, buchungen, mitarbeiter, artikel, enregistrements, lignes, articles, ecritures,
		salaries, registros, filas, lineas, articulos, partidas, movimientos, empleados`,
}

// roleNames are the roles that a profile can add wordings to.
var roleNames = map[string]Role{
	"total": Total, "subtotal": Subtotal, "carried": Carried, "opening": Opening, "closing": Closing,
	"balance": Balance, "mean": Mean, "rate": Rate, "share": Share, "part": Part, "tax": Tax, "count": Count,
	"id": ID, "records": Records,
}

// fillers add nothing to a label: "Grand total" says no more than "Total".
var fillers = map[string]bool{
	"grand": true, "general": true, "generale": true, "report": true, "page": true, "final": true, "the": true,
	"for": true, "of": true, "period": true, "due": true, "payable": true, "amount": true, "balance": true,
	"to": true, "from": true, "next": true, "previous": true, "saldo": true, "solde": true, "de": true, "seite": true,
	"von": true, "auf": true, "invoice": true, "rechnung": true, "facture": true, "factura": true, "ht": true, "ttc": true,
}
