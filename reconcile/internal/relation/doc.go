// Package relation finds the arithmetic of a [Grid] of figures.
//
// A formula ties one line, a row or a column, to other lines. It is tried in
// every lane, that is every line that crosses them. Each lane in which it holds
// is worth as many bits as it would be unlikely to hold by chance. A formula is
// believed when its bits outweigh the cost of having tried so many like it, and
// a label, a rule or bold type lowers that cost. A believed formula gives one
// [Relation] for each lane that it applies to, whether or not it holds there.
//
// Figures are whole multiples of the grid's smallest step, so sums are exact.
// The search is bounded: only a labelled total looks back further than a window.
package relation
