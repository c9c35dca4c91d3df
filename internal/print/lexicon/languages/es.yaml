# Spanish. en.yaml explains the keys.
total: total, totales, suma, sumas, a pagar
final: total general
subtotal: subtotales, suma parcial
carried: =reporte, suma y sigue, suma anterior, sumas anteriores
opening_balance: saldo inicial, saldo anterior
closing_balance: saldo final, nuevo saldo
balance: saldo, acumulado
result: neto, resultado, margen, beneficio, diferencia
before: antes de
part: de los cuales, de las cuales, del cual
tax: iva, i v a, impuesto, igv, igic
discount: descuento
debit: debe, cargo, cargos, salidas
credit: haber, abono, abonos, entradas
mean: media, promedio
rate: tasa, unitario
price: precio
share: porcentaje
points: puntos
count: cantidad, número de, votos
id: número, código, cuenta, referencia, línea
note: nota, notas
year: año, ejercicio
date: fecha, hora
thousands: ~miles, millones
rounded: redondeado
folio: página 1, pág 1, hoja 1
folios: de 1
continued: continuación, continúa
onward: en
ending: fin del
account: cuenta
statement: extracto, estado de cuenta, periodo
caption: tabla, cuadro
picture: figura, gráfico
contents: índice
source: nota, notas, fuente, fuentes
scale: en miles, miles de, en miles de euros, en miles de pesos, miles de euros, miles de pesos
currency: pesos
counting: número
records: registros, filas, líneas, artículos, partidas, movimientos, empleados
as_at: al
in: en
of: de, del
joining: de, del, la, por, para
conjunction: y
filler: factura
months: enero ene, febrero, marzo, abril abr, mayo, junio, julio, agosto ago, septiembre setiembre, octubre, noviembre, diciembre dic
weekdays: lunes, martes, miércoles, jueves, viernes, sábado, domingo
date_words: de, del
missing: s/d
spent: retiros, gastos, compras
earned: ingresos
card: tarjeta de crédito, límite de crédito, pago mínimo
refund: devolución, su pago
description: concepto, descripción, detalle
value_date: valor, fecha valor, f valor
invoice: factura, recibo
paid: pagado, efectivo, entregado, cambio
