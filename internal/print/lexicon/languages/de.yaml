# German. en.yaml explains the keys.
total: -summe, summen, gesamt-, insgesamt, zusammen, summa, rechnungsbetrag, endbetrag, zahlbetrag, zu zahlen
final: gesamtsumme, endsumme
subtotal: zwischensumme, teilsumme, seitensumme, zwischentotal
carried: -übertrag, uebertrag, vortrag
opening: anfangsbestand
closing: endbestand
opening_balance: anfangssaldo, alter saldo, alter kontostand, saldovortrag
closing_balance: endsaldo, schlusssaldo, neuer saldo, neuer kontostand
balance: saldo, kontostand, bestand, kumuliert, tagessaldo, zwischensaldo
result: brutto, netto, -ergebnis, -gewinn, -überschuss, differenz, abweichung, veränderung
before: vor
part: davon, darunter
tax: mwst, ust, umsatzsteuer, mehrwertsteuer, =steuer
discount: rabatt, skonto, nachlass
debit: soll, belastung, belastungen, ausgang, ausgänge, ausgaben, abgang, abgänge, auszahlung
credit: haben, gutschrift, gutschriften, eingang, eingänge, einnahmen, zugang, zugänge, einzahlung
mean: mittel, mittelwert, durchschnitt-
rate: -satz, -quote, kurs, je, pro
price: -preis
share: anteil, prozent
points: prozentpunkte, punkte
count: anzahl, stück, stückzahl, menge, stimmen
id: -nummer, konto, kennung, beleg, referenz, plz
code: nr
note: anhang
year: jahr
date: datum, buchungstag, zeit, uhrzeit
thousands: tsd, tsd., tausend, mio, mio., millionen, mrd, mrd., milliarden
rounded: gerundet
folio: seite 1, seite nr 1, s. 1, blatt 1, blatt nr 1
folios: von 1
continued: fortsetzung, fortgesetzt, forts.
onward: auf, von, folgt, nächste, siehe
ending: ende der, ende des, listenende
account: konto, konto-, -konto, kto
statement: auszug, -auszug, auszug-, kontoauszug-, -zeitraum
caption: tabelle, übersicht
picture: abbildung, abb, grafik
contents: inhalt, inhaltsverzeichnis
source: quelle, quellen, anmerkung, anmerkungen, hinweis
scale: teur, t€, tchf, tdm
unit: stk, stück
counting: anzahl
records: datensätze, sätze, zeilen, positionen, posten, einträge, buchungen, mitarbeiter, artikel
listed: gedruckt
as_at: am, zum
in: in
of: vom
joining: und, oder, der, für, von, mit
conjunction: und, oder, bzw
filler: saldo, seite, von, auf, rechnung
months: januar jänner, februar, märz mär mrz, april, mai, juni, juli, august, september, oktober okt, november, dezember dez
weekdays: montag mo, dienstag di, mittwoch mi, donnerstag do, freitag fr, samstag sa, sonntag so
missing: k.a.
currency_signs: DM DEM, Fr CHF, SFr CHF
spent: lastschrift, lastschriften, zu ihren lasten, auszahlungen
earned: zu ihren gunsten, einzahlungen
card: kreditkarte, kreditkarten-, verfügungsrahmen, mindestbetrag
refund: erstattung, rückerstattung
description: buchungstext, verwendungszweck, beschreibung, bezeichnung, vorgang, erläuterung
value_date: valuta, valutadatum, wertstellung, wert
invoice: rechnung, rechnungs-, quittung, beleg, bon
paid: gegeben, rückgeld, bezahlt, anzahlung, geg.
ditto: dito, dto.
