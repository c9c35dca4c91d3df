package geometry

import (
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// Aside is print that is in no table.
type Aside struct {
	// Box lies in the frame of the page's words; see [page.Page.Shown].
	Box page.Box
	// Reason is "prose", "text", "no table" for aligned words that were judged to be none,
	// "leader or mark", or "left out" for print that may be a table, which flags the page.
	Reason string
	// Chance is that of the reason being right, where a model gave it, and else zero.
	Chance float64
}

// SetAside accounts for all print of a page that [Tables] puts in no cell.
func SetAside(p page.Page, opts Options) []Aside {
	leaves, found := leavesOf(packed.Pages([]page.Page{p}, nil), opts)
	leaves[0].Options.Account = true
	var asides []Aside
	for leaf := range found {
		for _, a := range leaf.Asides {
			asides = append(asides, Aside{a.Box, string(a.Reason), a.Chance})
		}
	}
	return asides
}
