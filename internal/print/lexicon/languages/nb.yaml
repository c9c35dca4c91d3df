# Norwegian. en.yaml explains the keys.
total: sum, totalt, i alt, til sammen, tilsammen, å betale
final: totalsum, sluttsum
subtotal: delsum, mellomsum
carried: ~=transport, overført, til overføring
opening: inngående
closing: utgående
opening_balance: inngående saldo, inngående balanse, forrige saldo
closing_balance: utgående saldo, utgående balanse, ny saldo
balance: saldo, beholdning, akkumulert
result: -resultat, overskudd, underskudd, endring, differanse
before: før
part: herav, hvorav, derav, av dette
tax: ~mva, merverdiavgift
discount: rabatt
debit: debet, uttak, ut av konto, utbetalinger
credit: kredit, innskudd, inn på konto, innbetalinger
mean: gjennomsnitt
price: -pris
share: prosent, andel
points: prosentpoeng
count: antall, stemmer, mengde
id: bilag
year: ~år
date: dato
thousands: tusen, millioner, milliarder
rounded: avrundet
folio: ~side 1
folios: av 1
continued: fortsettelse, fortsetter
onward: på, fra
account: konto, konto-
statement: kontoutskrift, periode
caption: tabell
picture: figur
contents: innhold
source: kilde, merknad
scale: tnok, mnok, mill. kr
currency: kroner
counting: antall
records: linjer, transaksjoner, ansatte
as_at: pr
of: av
joining: og, eller, fra
conjunction: og
filler: beløp
months: januar, februar, mars, april, mai, juni, juli, august, september, oktober, november, desember des
weekdays: mandag, tirsdag, onsdag, torsdag, fredag, lørdag, søndag
card: kredittkort, kredittgrense
description: beskrivelse, forklaring
value_date: rentedato
invoice: faktura, faktura-, kvittering
paid: betalt, kontant, vekslepenger
