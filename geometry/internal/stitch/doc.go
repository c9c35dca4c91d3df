// Package stitch joins the parts of tables that run over several pages.
//
// Downwards, the last part of a page is linked to the first of the next if their
// columns fit and the evidence around the break favours it: a repeated header, a
// "continued" note or a carried sum speak for it; a closing total, running text
// or a new title against. The parts of a chain are then given the same columns,
// their repeated headers are dropped, and a row that the break cut is rejoined.
//
// Sideways, a table is joined to the one before it if it repeats its stub, or
// has no stub and the same rows. Facing pages are paired row by row first, and
// their spreads then go on downwards. On one page, panels under one header become
// one part, and a list may go on in the page's next column.
//
// Nothing is joined over a page that failed or is missing.
package stitch
