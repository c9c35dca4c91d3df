package geometry

import (
	"cmp"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/geometry/internal/stitch"
	"github.com/crossfoot/crossfoot/internal/cores"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// Options override what geometry would decide. The zero value is the default.
type Options struct {
	// Area is where the table is on each page as shown. Zero means search for it.
	Area page.Box `json:"area,omitzero"`
	// Columns are the x positions of the boundaries between columns, as shown.
	Columns []float64 `json:"columns,omitempty"`
	// Template has the columns of a series, at which a page is cut whose own are not clear.
	Template []TemplateColumn `json:"template,omitempty"`
	// Strategy is "lines" to go by rules alone, "text" to ignore them, or "auto".
	Strategy string `json:"strategy,omitempty"`
	// NoStitch keeps each page's tables apart.
	NoStitch bool `json:"no_stitch,omitempty"`
	// Labels adds wordings by role, as in reconcile.Options, so that stitching knows them.
	Labels map[string][]string `json:"-"`

	// SnapTolerance is how far apart, in points, rules may lie and still be one.
	SnapTolerance float64 `json:"snap_tolerance,omitempty"`
	// TextXTolerance is the widest gap, in points, between words of one cell.
	TextXTolerance float64 `json:"text_x_tolerance,omitempty"`
	// TextYTolerance is how far, in points, words of one line may differ in height.
	TextYTolerance float64 `json:"text_y_tolerance,omitempty"`
	// MinWordsColumn is the least number of words that make a column.
	MinWordsColumn int `json:"min_words_column,omitempty"`
	// MinWordsRow is the least number of words that make a row.
	MinWordsRow int `json:"min_words_row,omitempty"`
}

// Tables finds the tables of one document's pages. Package reconcile gives them
// their values, checks, flags and status. The pages may come in any order, and
// are not changed.
func Tables(pages []page.Page, opts Options) table.Document {
	doc, _ := Packed(packed.Pages(pages, nil), opts)
	return *doc.Unpack()
}

// Packed is [Tables] for this module's pipeline. Its result holds nothing of the pages, and comes with its runners-up.
func Packed(pages []packed.Page, opts Options) (packed.Document, []Rival) {
	leaves, found := leavesOf(pages, opts)
	var tables []*grids.Table
	if opts.NoStitch {
		tables = stitch.Apart(found)
	} else {
		tables = stitch.Tables(found)
	}
	doc := table.Document{Schema: table.Schema, Pages: make([]table.Page, len(leaves)), Tables: make([]table.Table, len(tables))}
	for i, leaf := range leaves {
		doc.Pages[i], doc.Lang = outcome(leaf), cmp.Or(doc.Lang, leaf.Lang)
	}
	// Tables that share a page share its lines, so those are made first.
	cores.Each(len(leaves), grids.PagesPerCore, func(i int) {
		if len(leaves[i].Parts) > 0 {
			leaves[i].Lines()
		}
	})
	cores.Each(len(tables), grids.PagesPerCore, func(i int) { doc.Tables[i] = result(tables[i]) })
	out, rivals := packed.Document{Frame: &doc, Cells: make([]packed.Cells, len(tables))}, rivalsOf(tables)
	cores.Each(len(tables), grids.PagesPerCore, func(i int) { out.Cells[i] = takeCells(tables[i]) })
	numberShapes(out, rivals, pages)
	return out, rivals
}
