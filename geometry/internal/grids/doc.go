// Package grids is the model that tags, stitching and meaning share.
//
// A [Leaf] is a page with the parts of tables found on it and the lines of text
// left outside them. A [Part] is a [Grid] on one page. A [Table] is the grid of
// one or more parts joined. Grids are dense: every row has a [Cell] for every
// column, and a position under a span holds the zero Cell. All boxes are in the
// frame of their page's words, not yet as shown.
package grids
