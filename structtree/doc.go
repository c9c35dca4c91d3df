// Package structtree finds the tables that a tagged PDF declares in its structure
// tree, and says which words lie in which cell.
//
// It reports the tags as they are. Producers drop empty cells, omit spans and tag
// page layout as tables, so package geometry holds the cells against the places of
// their words before it believes them. A tree that is broken, loops or is nested
// past the limit yields fewer cells and never an error: the words are all still there.
//
// Its input comes from crossfoot's own PDF reader. Other programs get the result
// through package extract.
package structtree
