# Danish. en.yaml explains the keys.
total: i alt, ialt, tilsammen, at betale, til betaling
final: hovedsum
subtotal: mellemsum, delsum
carried: ~=transport, overført, at overføre
opening: primo
closing: ultimo
opening_balance: startsaldo, tidligere saldo, gammel saldo
closing_balance: slutsaldo, ny saldo
balance: saldo, beholdning, akkumuleret
result: -resultat, overskud, underskud, ændring, forskel
before: før
part: heraf, hvoraf, deraf
tax: ~moms, heraf moms, moms i alt
discount: rabat
debit: debet, hævet, udbetalinger
credit: kredit, indsat, indbetalinger
mean: gennemsnit, middel
rate: ~sats
price: -pris
share: procent, andel
points: procentpoint
count: antal, stemmer, mængde
id: bilag
year: ~år
date: dato
thousands: tusinde, millioner, mia
rounded: afrundet
folio: ~side 1
folios: af 1
continued: fortsat, fortsættes
onward: på, fra
account: konto, konto-
statement: kontoudtog, periode
caption: tabel
picture: figur
contents: indhold, indholdsfortegnelse
source: kilde, kilder
scale: tdkk, t.kr, mio. kr
currency: kroner
counting: antal
records: linjer, posteringer, transaktioner, ansatte
as_at: pr
of: af
joining: og, eller, fra
conjunction: og
filler: beløb
months: januar, februar, marts, april, maj, juni, juli, august, september, oktober, november, december
weekdays: mandag, tirsdag, onsdag, torsdag, fredag, lørdag, søndag
card: kreditkort
description: beskrivelse, tekst
value_date: rentedato
invoice: faktura, faktura-, kvittering
paid: betalt, kontant, byttepenge
