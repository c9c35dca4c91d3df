// Package plaintext turns what is printed into what a program wants: a cell's lines
// as one, its value without dress, a heading without case and spacing, and text
// that is safe to show on a terminal. The formats and the record schemas share it.
//
// It has no dictionary. Whether a hyphen at the end of a line is real is judged
// from the document's own words and a short list of those that form compounds, so
// a rare compound that is printed only once, broken at its hyphen, loses it.
package plaintext
