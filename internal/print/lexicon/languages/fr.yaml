# French. en.yaml explains the keys.
total: total, totaux, totale, totales, somme, ensemble, à payer, net à payer
final: total général
subtotal: sous total
carried: à reporter, =report, solde reporté, report de la page, report page
opening: ouverture
closing: clôture
opening_balance: solde initial, ancien solde, solde précédent
closing_balance: solde final, nouveau solde
balance: solde, cumul
result: résultat, marge, bénéfice, écart
before: avant
part: dont
tax: tva, t v a, tps, tvq
discount: remise, escompte
debit: débit, retraits, sorties
credit: crédit, dépôts, entrées
mean: moyenne, moyen
rate: taux, par habitant, unitaire
price: prix
share: pourcentage
count: nombre de, quantité, voix
id: numéro, matricule, compte, ligne
year: année, exercice
date: date, heure
thousands: milliers, milliards
rounded: arrondi
folio: page 1, page n 1, feuille 1
folios: sur 1, de 1
continued: =suite, à suivre, suite et fin, suite au verso, suite page 1, suite de la page 1, suite page suivante, suite de la page précédente
ending: fin du, fin de, fin de la, fin de l'
account: compte
statement: relevé, période
caption: tableau
picture: graphique
contents: sommaire, table des matières
source: remarque, remarques
counting: nombre, numéro
records: enregistrements, lignes, articles, écritures, salariés
as_at: au
in: en
of: de, du, d'
joining: et, de, des, du, la
conjunction: et, ou
filler: générale, solde, de, facture, ht, ttc
hyphen_heads: sous, demi
months: janvier janv, février févr fév, mars, avril avr, mai, juin, juillet juil, août, septembre, octobre, novembre, décembre
weekdays: lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche
date_words: er
nil: néant
missing: s.o.
currency_signs: FF FRF
spent: débits, dépenses, prélèvements, chèques
earned: crédits, recettes, remises, versements, reçus
card: carte de crédit, limite de crédit, paiement minimum
refund: remboursement, merci
description: libellé, désignation, opération, détail
value_date: valeur, date de valeur, date valeur
invoice: facture, reçu, ticket
paid: payé, espèces, rendu, acompte
