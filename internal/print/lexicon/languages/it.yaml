# Italian. en.yaml explains the keys.
total: totale, totali, somma, in complesso, complesso, da pagare
final: totale generale, totale complessivo
subtotal: subtotale, totale parziale, totale pagina
carried: riporto, a riportare, da riportare
opening_balance: saldo iniziale, saldo precedente
closing_balance: saldo finale, nuovo saldo
balance: saldo, progressivo, cumulato
result: utile, perdita, risultato, margine, differenza, variazione, lordo
before: prima delle, ante imposte
part: di cui
tax: iva, imposta
discount: sconto
debit: ~dare, addebiti, uscite
credit: avere, accrediti, entrate
mean: media, medio
rate: tasso, aliquota, indice
price: prezzo
share: percentuale, per cento
points: punti percentuali
count: quantità, qtà, numero di, voti
id: codice, matricola, conto, riga
note: nota
year: anno, esercizio
date: ~data, ora
thousands: migliaia, milioni, miliardi
rounded: arrotondato
folio: pagina 1, pag 1, foglio 1
folios: di 1
continued: =segue, continua, continuazione
onward: a pagina, da pagina
ending: fine del, fine della
account: conto
statement: estratto, periodo
caption: tabella, tavola, prospetto
picture: figura, grafico
contents: sommario
source: fonte, fonti
currency: lire
counting: numero
records: righe, movimenti, articoli, registrazioni, dipendenti
as_at: al
in: in
of: di, sul
joining: della, delle, dei, degli
conjunction: e, o
filler: generale, fattura, importo
months: gennaio gen, febbraio, marzo, aprile, maggio mag, giugno giu, luglio lug, agosto, settembre set, ottobre ott, novembre, dicembre
weekdays: lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica
spent: dare
card: carta di credito, pagamento minimo
refund: rimborso
description: descrizione, causale
value_date: valuta, data valuta
invoice: fattura, ricevuta, scontrino
paid: pagato, contanti, resto
