// Package table is the result of an extraction, and its JSON.
//
// A [Document] has an outcome for every page that was asked for, and its tables
// in reading order. A [Table] lists each cell once, row by row: an empty cell
// has no text, and a position that a span covers is not listed. Rows and
// columns count from 0 and pages from 1. Boxes are in points from the top left
// of the page as a viewer shows it.
//
// Doubts are what the readers and the geometry could not be sure of. Values,
// checks, flags and statuses are derived from texts and doubts by package
// reconcile, which can therefore run again after an edit.
package table
