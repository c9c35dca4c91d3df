# English. Each key has wordings with commas between them, and any key may be left out.
#
#   -summe, gesamt-   also as the end, or the start, of a longer word
#   =report           only with no other word beside it
#   ~transport        only in a document known to be in this language: it means something else in another
#   page 1            1 stands for any number
#   p. 1              the point must be printed

# Sums. A final total can only be a table's last.
total: total, totals, sum, sums, altogether, in all, in total, amount due, balance due, amount payable, amount to pay
final: grand total, report total, overall total, total payable, total due
subtotal: subtotal, subtotals, sub total, sub totals, page total, page totals, total page, total this page, total for page,
  total for this page, total for the page, total of page, total of this page, total on this page
carried: carried forward, carry forward, carried over, carry over, carried fwd, brought forward, brought over, brought fwd,
  balance forward, balance fwd, c/f, b/f, c/fwd, b/fwd
opening: opening, beginning, start of
closing: closing, ending, end of
opening_balance: starting balance, previous balance, old balance, last balance, prior balance, start balance, opening bal,
  previous closing balance, previous statement balance, last statement balance, last month's balance
closing_balance: new balance, final balance, end balance, closing bal
balance: balance, balances, cumulative, running total
# A figure that is often worked out from others, and the word which says that it is not the last.
result: net, gross, profit, loss, income, earnings, result, surplus, deficit, margin, difference, variance, change, increase,
  decrease, all, overall
before: before
# A line that is part of the one above it.
part: of which, thereof, including, incl, memo
tax: vat, v a t, tax, gst, hst, pst, cgst, sgst, igst, qst, sst
discount: discount, discounts, disc
# Money out and in.
debit: debit, debits, out, withdrawal, withdrawals, payments, disbursements, disposals, issued, less
credit: credit, credits, in, deposit, deposits, receipts, received, additions

# Figures that are not added up. Points are differences of percentages.
mean: mean, means, average, averages, avg, ave
rate: rate, rates, ratio, per, each, median, index, yield, min, max, minimum, maximum, age, density, unit cost, eps, error, se,
  std, deviation
price: price
share: percent, percentage, per cent, pct, share of, proportion
points: percentage point, percentage points, points, pts, pp, ppt, ppts, bps

# What a column holds. A code is an id whatever words go before it.
count: count, number of, no of, qty, quantity, pcs, pieces, votes, ballots, voters, orders, headcount, freq, frequency
id: no, number, num, n, reference, acct, account, item, line, pos, position, serial, zip, cheque, check, invoice, sku, phone, page
code: id, code, ref
note: note, notes
year: year, years, fy
date: date, time
thousands: thousand, thousands, million, millions, billion, billions, lakh, lakhs, crore, crores, mn, bn
rounded: rounded, approx, approximate, approximately

# Stock phrases.
folio: page 1, page no 1, pg 1, p. 1, sheet 1, sheet no 1
folios: of 1
continued: continued, continues, continuation, concluded, contd, cont'd, cont., table continued, statement continued, to be continued
# What may follow such a note, with more words after it.
onward: on, from, overleaf
ending: end of, end of the
# Before the number of an account, unless it is that of a statement.
account: account, acct, a/c, iban
statement: statement, period
caption: table, tab, exhibit, schedule, annex, appendix
picture: figure, fig, chart, graph, diagram
contents: contents, table of contents
source: note, notes, source, sources, n.b
# A whole note of scale, where it is not made of in, thousands and currency.
scale: usdm, gbpm, eurm
currency: euro, euros, dollars, us dollars, u.s. dollars, pounds
unit: per cent, percent, no, pcs, hrs, hr, hours, days, years, tonnes, tons
# A printed row count: "Number of employees 45", "45 records listed".
counting: number, no, num, n, count
records: records, record, rows, lines, items, entries, transactions, accounts, employees, positions, results, invoices, products,
  parts, customers, readings
listed: printed, listed, read, processed, written, shown, count, in all, in total
# Before the date of a stock: "Outstanding at 1 January".
as_at: at, as of, on, balance, balances

# Statements. More words for money out and in, which mean neither in other accounts; what only a card's statement says, and
# how it names the little that comes in; and headings.
spent: withdrawn, subtractions, purchase, purchases, fees, charges, checks, cheques, dr, paid out, money out, payments out, outgoings
earned: =in, paid in, money in, payments in, payments received, cr, refunds, incomings
card: credit card, card statement, credit limit, available credit, minimum payment, minimum due, minimum amount due, payment due date,
  cash advance, cash advances
refund: refund, rebate, cashback, thank you, payment received
description: description, details, particulars, narrative, narration, payee, merchant
value_date: value date, effective date
# Invoices. What follows the total is about its payment.
invoice: invoice, inv, receipt, bill, credit note, dated, issued, date of issue, issue date, date issued
paid: paid, cash, tendered, change, prepaid, payment, tend, you saved

# Small words. No label ends in a joining word, and a filler adds nothing to one.
in: in
of: of, as
joining: and, or, of, the, to, for, from, in, on, by, with, at, per, than
conjunction: and, or
filler: grand, general, report, page, final, the, for, of, period, due, payable, amount, balance, to, from, next, previous, invoice
# Words that keep a hyphen after or before them. Those that are also common syllables, such as "re", are left out.
hyphen_heads: non, self, well, long, short, high, low, full, half, cross, year, third, first, second, one, two, three, four, five,
  six, eight, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, semi, quasi, vice, tax, cost, risk, cash, right, left,
  fixed, heavy, stainless
hyphen_tails: term, based, related, owned, free, time, end, up, off, out, of, party, rate, year, month, day, week, scale, level,
  specific, adjusted, bearing, making, paid, backed, weighted, wide, only, old, income, profit, purpose, duty, grade, store, house,
  site, line, led, run, lived

# Dates. The names of each month stand between two commas.
months: january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sep sept, october oct,
  november nov, december dec
weekdays: monday, tuesday, wednesday, thursday, friday, saturday, sunday
date_words: st, nd, rd, th, of

# What stands for a figure, in lower case and without spaces.
nil: nil
missing: n/a, na, n.a., n.a, (na), n/d, n.d., n.d, nd, n/m, nm, n.m., (x)
ditto: do., ditto, idem, id., ", '', ”, “, „, 〃, »
# Signs and abbreviations as printed, each with its ISO 4217 code, and the codes that are also words.
currency_signs: £ GBP, US$ USD, ₹ INR, Rs INR, RM MYR, Rp IDR, Kč CZK, Ft HUF, lei RON, Euro EUR, euro EUR, euros EUR
not_currencies: ALL, AMD, BAM, BOB, CUP, GEL, MOP, SOS, STD, TOP
