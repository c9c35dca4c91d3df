// Package pdf reads the text layer of a PDF page: its words, rules, fills,
// drawings and images, as a viewer shows them.
//
// A page goes through three stages. The interpreter runs the content stream and
// records each glyph and each painted area in the order of painting. Then the
// glyphs that nobody can see are set aside (visible.go), and the rest are joined
// into words (words.go).
//
// Nothing is rendered, so a clipping path counts as its bounding box, and only
// opaque rectangles and images cover what lies under them. Text in doubt is kept.
// Damage that may have lost text is an error, never a shorter page.
package pdf
