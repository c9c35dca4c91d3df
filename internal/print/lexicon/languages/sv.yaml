# Swedish. en.yaml explains the keys.
total: -summa, summor, totalt, sammanlagt, tillsammans, tillhopa, inalles, s:a, s:ma, att betala
final: totalsumma, slutsumma
subtotal: delsumma, mellansumma
carried: ~=transport, trpt, överfört, att överföra
opening: ingående
closing: utgående
opening_balance: ingående saldo, ingående balans, föregående saldo
closing_balance: utgående saldo, utgående balans, nytt saldo
balance: saldo, behållning, ackumulerat
result: -resultat, vinst, förlust, förändring, skillnad, samtliga, hela
before: ~före
part: varav, därav, däraf, hvaraf
tax: ~moms, mervärdesskatt, =moms, moms 1, 1 moms, varav moms, total moms, moms totalt, summa moms
discount: rabatt
debit: debet, uttag, utbetalningar
credit: kredit, insättning, insättningar, inbetalningar
mean: medel, medeltal, medelvärde, genomsnitt
rate: kurs
price: -pris, à-pris
share: procent, andel
points: procentenheter
count: antal, röster
id: verifikation, fakturanr, fakturanummer
note: ~not
year: ~år
date: datum, tid, fakturadatum
thousands: tusen, tusental, miljoner, miljarder
rounded: avrundat
folio: sida 1, sid 1, sidan 1
folios: av 1
continued: fortsättning, forts
onward: på, från
ending: slut på
account: konto, konto-
statement: kontoutdrag, period
caption: tabell
picture: figur
contents: innehåll, innehållsförteckning
source: källa, källor, anm
scale: tkr, mkr, mnkr, ksek, tsek, msek
currency: kr, kronor
counting: antal
records: rader, poster, transaktioner, artiklar, anställda
as_at: per
of: av
joining: och, eller, från
conjunction: och, eller
filler: belopp, faktura
months: januari, februari, mars, april, maj, juni, juli, augusti, september, oktober, november, december
weekdays: måndag, tisdag, onsdag, torsdag, fredag, lördag, söndag
currency_signs: kr SEK, Kr SEK
card: kreditkort, kreditgräns
refund: återbetalning
description: beskrivning, benämning
value_date: valutadag, räntedag
invoice: faktura, faktura-, kvitto
paid: betalt, kontant, växel
