// Package reconcile gives a document's cells their values, finds each table's
// own arithmetic, and says which cells need a person's eye.
//
// It needs no set-up. Totals, balances, products, shares and means are found by
// search and believed on evidence; one that is believed and does not hold is a
// failed check. An exact check clears the readers' doubts about the figures in
// it, and a failed one flags its likely culprits. A doubtful scanned figure may
// be replaced by another of its readings, but never by a figure worked out to fit.
//
// Everything is derived from texts, doubts and what people have settled, so
// [Document] can run again on its own result or after an edit.
//
// A sum cannot see two errors that cancel, nor two figures that changed places
// within it. A table with no arithmetic is unverified, however right it is.
package reconcile
