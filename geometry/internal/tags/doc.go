// Package tags turns the tagged cells of a page into parts of tables.
//
// Tags are evidence, not truth. They are believed about which words make a cell
// and which cells a row, as long as the positions agree. What producers commonly
// get wrong is mended: empty cells left out, spans not declared, columns that
// only hold a currency sign or space, rules typed as dashes. A tagged table that
// lays out prose, contradicts the page, or is only a fragment of a printed table
// is set aside with the reason, and its words are left for package layout.
package tags
