# Statements by their headings, as a copy of the bank profile of 0.1.1 reads them.
version: 1
name: bank
format: csv

records:
  fields:
    date:
      type: date
      required: true
      fill_down: true
      headers: [
        Date, Transaction date, Trans date, Txn date, Booking date, Posting date, Post date, Date posted, Posted, Entry date,
        Datum, Buchungstag, Buchungsdatum, Buchung, Bu-Tag,
        Date d'opération, Date de l'opération, Date opération, Date comptable,
        Fecha, Fecha de operación, Fecha operación, F. operación, Fecha contable,
        Value date, Effective date, Valuta, Valutadatum, Wertstellung, Date de valeur, Date valeur, Fecha valor, F. valor,
        Date*, Datum*, Fecha*]
    description:
      headers: [
        Description, Details, Particulars, Narrative, Narration, Transaction, Transactions, Transaction details,
        Transaction description, Payment type and details, Payee, Merchant, Memo, Activity, Item, Text,
        Buchungstext, Verwendungszweck, Beschreibung, Bezeichnung, Vorgang, Erläuterung, Erläuterungen, Umsatztext,
        Libellé, Libellé de l'opération, Désignation, Opération, Opérations, Nature de l'opération, Détail,
        Concepto, Descripción, Detalle, Movimiento,
        Description*, Details*, Libellé*, Détail*, Concepto*]
      skip: [
        Opening balance*, Closing balance*, Previous balance*, New balance, Beginning balance*, Starting balance*, Ending balance*,
        Balance brought*, Balance carried*, Balance forward*, Balance b/f, Balance c/f, Brought forward*, Carried forward*,
        Alter Saldo*, Neuer Saldo*, Alter Kontostand*, Neuer Kontostand*, Anfangssaldo*, Endsaldo*, Kontostand am*, Übertrag,
        Ancien solde*, Nouveau solde*, Solde initial*, Solde final*, Solde précédent*, Solde au*, Report, À reporter,
        Saldo anterior*, Saldo inicial*, Saldo final*, Suma y sigue]
    amount:
      type: number
      skip_empty: true
      headers: [Amount, Transaction amount, Betrag, Umsatz, Montant, Importe, Monto, Value, Wert, Valeur, Valor]
      plus: [
        Credit, Credits, Credit amount, Cr, Deposit, Deposits*, Money in, Paid in, Payments in, In, Receipts, Additions,
        Haben, Gutschrift, Gutschriften, Eingang, Eingänge, Einnahmen, Einzahlung, Zu Ihren Gunsten,
        Recettes, Entrées, Haber, Abono, Abonos, Crédito, Ingresos, Depósitos]
      minus: [
        Debit, Debits, Debit amount, Dr, Withdrawal, Withdrawals*, Withdrawn, Money out, Paid out, Payments out, Out, Payments, Charges, Subtractions,
        Soll, Belastung, Belastungen, Lastschrift, Lastschriften, Ausgang, Ausgänge, Ausgaben, Auszahlung, Zu Ihren Lasten,
        Dépenses, Sorties, Debe, Cargo, Cargos, Débito, Gastos, Retiros]
      sign: [Dr/Cr, Cr/Dr, D/C, C/D, Debit/Credit, Credit/Debit, S/H, Soll/Haben, Sens]
      negative: [DR, D, Debit, Débit, S, Soll, "-"]
      positive: [CR, C, Credit, Crédit, H, Haben, "+"]
      # For statements that list money in and money out apart, with no signs.
      negative_under: [
        Withdrawal, Debit, Subtraction, Purchase, Fees, Charges, Checks, Cheques, Money out, Paid out, Payments out,
        Belastung, Lastschrift, Ausgänge, Ausgaben, Dépenses, Retraits, Prélèvements, Cargos, Retiros, Gastos]
      positive_under: [
        Deposit, Credits, Addition, Received, Refund, Money in, Paid in, Payments in,
        Gutschrift, Eingänge, Einnahmen, Recettes, Remises, Versements, Reçus, Abonos, Ingresos]
    balance:
      type: number
      running_total_of: amount
      negative: [DR, D, OD, S]
      positive: [CR, C, H]
      headers: [Balance, Running balance, Saldo, Kontostand, Solde, Balance*, Closing balance, Ending daily balance, Saldo*, Solde*]

  # A column of figures that is named nowhere is an error, since it may be money.
  other_columns: ignore_text
  ignore: [
    Ref*, No, Nr, N°, Nº, Number, Cheque*, Check*, Chq*, Serial*, Code, Transaction ID, Transaction no, Voucher*, Branch*,
    Beleg*, PN, PN-Nr, Primanota, Pièce, Numéro, Número, Documento, Oficina]
