// Package layout turns one page into the grids of its tables.
//
// The rules of a scan are mended, and its stray marks dropped. Words become lines
// of phrases, and typed rules and leaders are set apart. A region is proposed by a
// lattice of rules, or grown line by line from the best-aligned row that is left.
// Every region is then cut the same way: columns from rules and gutters, a header
// from what stands over the figures, rows from rules, leading and wording, spans
// from what crosses a boundary or lacks one. Last, the grid is judged, so that
// prose, lists and charts are dropped.
//
// Lengths are in ems of the type at hand. Nothing here knows of other pages.
package layout
