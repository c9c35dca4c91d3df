# Polish. en.yaml explains the keys.
total: razem, ogółem, suma, łącznie, do zapłaty
final: suma całkowita, suma końcowa
subtotal: suma częściowa, podsuma, suma strony, razem strona
carried: do przeniesienia, z przeniesienia
opening: na początek, otwarcia
closing: na koniec, zamknięcia
opening_balance: saldo początkowe, saldo poprzednie
closing_balance: saldo końcowe
balance: saldo, narastająco
result: zysk, ~strata, wynik, różnica, zmiana
before: przed
part: w tym, z tego
tax: vat, podatek, ptu
discount: rabat
debit: winien, obciążenia, wypłaty, wydatki
credit: ~ma, uznania, wpłaty, wpływy
mean: średnia, średnio, przeciętnie
rate: stawka, wskaźnik
price: cena
share: procent, udział, odsetek
points: punkty procentowe
count: ilość, liczba, szt, głosy
id: numer, kod, poz, ~lp
year: rok
date: ~data, godzina
thousands: tys, tys., tysiącach, mln, milionach, mld
rounded: w zaokrągleniu
folio: strona 1, str. 1
folios: z 1
continued: ciąg dalszy, =cd., c.d., =dok., dokończenie
onward: na, ze
ending: koniec
account: rachunek, rachunku, konto, konta
statement: wyciąg, okres
caption: tabela, tablica, tabl
picture: rysunek, rys, wykres
contents: spis treści
source: źródło, uwaga, uwagi
scale: w tys. zł, w mln zł, w tysiącach, w milionach
currency: zł, złotych
counting: liczba, ilość
records: pozycji, pozycje, wierszy, rekordów, transakcji, operacji
as_at: na dzień, stan na
joining: oraz, lub, dla, przez
conjunction: i, lub, oraz
filler: kwota, wartość
months: styczeń stycznia sty, luty lutego lut, marzec marca, kwiecień kwietnia kwi, maj maja, czerwiec czerwca cze, lipiec lipca lip,
  sierpień sierpnia sie, wrzesień września wrz, październik października paź, listopad listopada lis, grudzień grudnia gru
weekdays: poniedziałek, wtorek, środa, czwartek, piątek, sobota, niedziela
date_words: r
missing: b.d., b/d
currency_signs: zł PLN
card: karta kredytowa, karty kredytowej, limit kredytowy
refund: zwrot
description: opis, nazwa
value_date: data waluty
invoice: faktura, faktury, paragon, data wystawienia
paid: zapłacono, gotówka, reszta
