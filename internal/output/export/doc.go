// Package export writes a table.Document in the formats that people use.
//
// [Write] is the one way in for the command, the worker and the review page, so
// the same document and [Options] give the same bytes everywhere. It first takes
// the tables that the options choose and maps them onto the record schema, if
// there is one. The json, long and report formats stay true to the page: they take
// the choice of tables, and not the mapping.
//
// Text from a document is never trusted: each format keeps it from being taken
// for a formula, for markup or for a terminal's escape code.
package export
