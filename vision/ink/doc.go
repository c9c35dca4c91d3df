// Package ink is what vision hands to ocr: a clean page as blobs of ink, grouped
// into pieces. It is pure Go.
//
// A [Blob] is connected ink. A [Piece] is the blobs of one line that have no gap
// much wider than a space between them: a cell's line, or a line of prose. Every
// blob ends in a piece, a rule, a leader or a drawing, or is too small to be type.
// Lengths are pixels of the straightened page, and tolerances are in digit heights.
package ink
