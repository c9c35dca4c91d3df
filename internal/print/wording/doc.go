// Package wording knows the stock phrases printed around and inside tables:
// folios, "continued" notes, scales, units, captions, and row counts. Their words
// are the lexicon's. It also compares texts that a scanner may have misread.
//
// It sees text alone. Where a phrase stands, and so what it means for a table,
// is for its callers to judge. In other languages nothing is recognised, and
// the callers go by position and repetition only.
package wording
