// Package layout turns one page into the grids of its tables.
//
// The rules of a scan are mended, and words become lines of phrases. Then:
//
//  1. Propose. Lattices, racks of equal rules or stripes, and aligned lines each offer regions,
//     which may overlap (propose.go, racks.go, grow.go, regrow.go).
//  2. Weigh. Each region is cut into a header, columns, rows and spans, and judged as
//     a whole. Every such choice is measured here and answered by package odds. Where drawn
//     boxes are the cells, they replace that cut (boxes.go).
//  3. Choose. The best regions that do not overlap are the tables (worth.go, choose.go).
//  4. Account. The other words get a reason, and close calls a doubt (account.go,
//     leftout.go, doubts.go).
//
// What makes a figure or a grid valid is not fitted: such rules come before a model's
// odds, or bound them. A change to a measure means running train/layout again.
//
// Lengths are in ems of the type at hand. Nothing here knows of other pages.
package layout
