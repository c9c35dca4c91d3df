# Dutch. en.yaml explains the keys.
total: totaal-, -totaal, totalen, tezamen, te betalen, factuurbedrag
final: eindtotaal, totaal generaal
subtotal: subtotaal, tussentotaal, paginatotaal
carried: ~=transport, transporteren, over te brengen, overgebracht
opening: beginstand, beginvoorraad
closing: eindstand, eindvoorraad
opening_balance: beginsaldo, vorig saldo, oud saldo
closing_balance: eindsaldo, nieuw saldo
balance: saldo, cumulatief
result: -resultaat, -winst, verlies, verschil, bruto
before: ~voor
part: waarvan, waaronder, w.v
tax: btw, b t w, omzetbelasting
discount: korting
debit: debet, ~af, afschrijving, uitgaven
credit: bij, bijschrijving, ontvangsten
mean: gemiddeld, gemiddelde
rate: -tarief, koers
price: -prijs
share: procent, aandeel
points: procentpunt
count: aantal, stuks, hoeveelheid, stemmen
id: rekening, artikelnr, kenmerk
note: toelichting
year: jaar, boekjaar
date: datum, tijd
thousands: duizend, duizenden, miljoen, miljoenen, miljard, mln, mld
rounded: afgerond
folio: pagina 1, blad 1, bladzijde 1, blz 1
folios: van 1
continued: vervolg, wordt vervolgd
onward: op, van
ending: einde van, einde van het, einde van de
account: rekening, rekening-, -rekening
statement: afschrift, -afschrift, periode
caption: tabel
picture: figuur, grafiek
contents: inhoud, inhoudsopgave
source: bron, bronnen, opmerking
currency: gulden
counting: aantal
records: regels, transacties, artikelen, mutaties, medewerkers
as_at: op, per
in: in
of: van
joining: het, voor, naar
conjunction: en
filler: bedrag, factuur, excl, incl, btw
months: januari, februari, maart mrt, april, mei, juni, juli, augustus, september, oktober, november, december
weekdays: maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag
nil: nihil
missing: n.v.t., nvt, n.b.
currency_signs: ƒ NLG, Hfl NLG
spent: =af
card: creditcard, bestedingslimiet
refund: terugbetaling
description: omschrijving
value_date: valutadatum, rentedatum
invoice: factuur, factuur-, kassabon
paid: betaald, contant, wisselgeld
