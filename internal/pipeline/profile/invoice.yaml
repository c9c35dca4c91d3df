# Invoices and receipts: one row a line, each with the document's number, date and totals.
version: 1
name: invoice
format: csv
records: invoice
