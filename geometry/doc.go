// Package geometry finds the tables in pages of words, rules and fills, and says
// what their rows and columns mean. It is pure Go. Of a page's reader it asks only
// whether the words were scanned, so those from your own OCR engine will do.
//
// [Tables] works in four stages:
//
//  1. Tags. A tagged table is kept if the positions of its words agree with it,
//     and mended where its producer left out empty cells or spans.
//  2. Layout. The other words are searched for tables. Rules, fills, white space,
//     alignment and wording are evidence that small fitted models weigh. What is
//     in no cell gets a reason: see [SetAside].
//  3. Stitching. Parts of a table on consecutive or facing pages, or in a page's
//     panels and columns, are joined and given the same columns.
//  4. Meaning. Headings become the columns' names, and the text around a table
//     its title, scale, footnotes and context.
//
// Tolerances are in the page's own type size, so there is nothing to tune;
// [Options] is for the page that comes out wrong. The result does not depend on
// the order of the words. It holds texts and doubts: package reconcile adds the
// values, checks and flags.
//
// Known gaps: stock phrases such as "continued" are known only in the lexicon's
// languages, and columns are always numbered from the left.
package geometry
