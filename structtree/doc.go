// Package structtree finds the tables that a tagged PDF declares in its structure
// tree, and says which words lie in which cell.
//
// It reports the tags as they are. Producers drop empty cells, omit spans and tag
// page layout as tables, so package geometry holds the cells against the places of
// their words before it believes them. A tree that is broken or loops yields fewer
// cells and no error: the words are all still there. One nested past the limit is refused.
//
// This is a stage of crossfoot, not a library: its input comes from an internal package, so
// another module cannot call it, and its names may change. Use package extract.
package structtree
