# Portuguese. en.yaml explains the keys.
total: total, totais, ~soma, a pagar
final: total geral
subtotal: subtotais, total parcial
carried: a transportar, ~=transporte, transportado
opening_balance: saldo inicial, saldo anterior
closing_balance: saldo final, saldo atual, saldo actual, novo saldo
balance: saldo, acumulado
result: líquido, lucro, prejuízo, margem, diferença, variação
before: antes de, antes dos
part: dos quais, das quais, do qual
tax: iva, imposto, icms
discount: desconto
debit: débito, débitos, saídas, levantamentos
credit: crédito, créditos, depósitos
mean: média, médio
rate: ~taxa, índice, unitário
price: preço
share: percentagem, porcentagem, percentual, por cento
points: pontos percentuais
count: quantidade, qtd, qtde, votos
id: conta, linha
year: ano, exercício
date: ~data, hora
thousands: milhares, milhões, bilhões
rounded: arredondado
folio: página 1, folha 1
folios: de 1
continued: continuação, continua, =conclusão
onward: na
ending: fim do, fim da
account: conta
statement: extrato, período
caption: tabela, quadro
picture: figura, gráfico
contents: sumário
source: fonte, fontes, observação
scale: r$ mil, em r$ mil
currency: reais, r$
counting: número
records: registos, linhas, itens, lançamentos, movimentos, funcionários
as_at: em
in: em
of: do, da
joining: dos, pelo, pela
conjunction: e, ou
filler: geral, fatura, valor
months: janeiro, fevereiro fev, março, abril, maio, junho, julho, agosto, setembro, outubro out, novembro, dezembro
weekdays: segunda, terça, quarta, quinta, sexta, sábado, domingo
date_words: de
currency_signs: R$ BRL
card: cartão de crédito, pagamento mínimo, limite de crédito
refund: estorno
description: descrição, histórico
value_date: data valor
invoice: fatura, nota fiscal
paid: dinheiro, troco
