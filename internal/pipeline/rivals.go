package pipeline

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

const chosenBySums = "Two ways to cut it were close, and its sums hold better this way."

// chooseGrids gives a checked table's place to a runner-up that passes more checks and fails no more.
// To fail fewer is not enough, since a grid can do that by hiding a total.
func chooseGrids(doc packed.Document, rivals []geometry.Rival, opts reconcile.Options) {
	changed := false
	for _, rival := range rivals {
		held := &doc.Frame.Tables[rival.Of]
		if held.Status == table.Verified {
			continue
		}
		alone := table.Document{Schema: doc.Frame.Schema, Lang: doc.Frame.Lang, Pages: slices.Clone(doc.Frame.Pages), Partial: true, Tables: []table.Table{rival.Table}}
		reconcile.Document(&alone, opts)
		if other := &alone.Tables[0]; checks(other, table.Passed) > checks(held, table.Passed) && checks(other, table.Failed) <= checks(held, table.Failed) {
			other.Remarks = append(other.Remarks, chosenBySums)
			*held, doc.Cells[rival.Of], changed = *other, packed.Of(other.Cells), true
		}
	}
	if changed {
		reconcile.Packed(doc, opts)
	}
}

func checks(t *table.Table, status table.CheckStatus) (n int) {
	for _, c := range t.Checks {
		if c.Status == status {
			n++
		}
	}
	return n
}
