// Package stitch joins the parts of tables that run over several pages.
//
// Downwards, the last part of a page is linked to the first of the next if their
// columns fit and the evidence around the break favours it: a repeated header, a
// "continued" note or a carried sum speak for it; a closing total, running text
// or a new title against. The parts of a chain are then given the same columns,
// their repeated headers are dropped, and a row that the break cut is rejoined.
//
// Sideways, a table is joined to the one before it if it repeats its stub, or
// has no stub and the same rows.
//
// Nothing is joined over a page that failed or is missing. A table that goes on
// in a second column of the same page stays two.
package stitch
