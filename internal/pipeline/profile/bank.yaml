# Statements of banks and cards: one row a movement. Money in is positive.
version: 1
name: bank
format: csv
records: statement
