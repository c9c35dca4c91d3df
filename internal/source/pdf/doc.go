// Package pdf reads the text layer of a PDF page: its words, rules, fills,
// drawings and images, as a viewer shows them.
//
// A page goes through three stages. The interpreter runs the content stream and
// records each glyph and each painted area in the order of painting. Then the
// glyphs that nobody can see are set aside (visible.go), and the rest are joined
// into words (words.go).
//
// Glyphs are joined in the order they are shown, then by position, so a label that runs
// under the next cell's figure stays apart from it.
//
// Nothing is rendered: a glyph is held against the outlines and masks of what is painted
// later at five points. Where that cannot tell, the glyph is kept and listed as unsure.
// Damage that may have lost text is an error, never a shorter page.
package pdf
